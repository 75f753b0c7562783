"""How morphs live in a `Doc`, and the getters that read them.

A run of the segmenter leaves one value in `doc.user_data`: the tokens' character offsets, and a
record of each token. It is plain data, so it is saved with the `Doc`. Its key has the form of an
extension's, whose offset spaCy shifts in `Doc.from_docs` and `Span.as_doc`. The getters go by
offset and check the text, so they stay right when tokens are merged or split.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from spacy.tokens import Doc, Token

from spacy_morphs.compounds import compound_parts

Record = tuple[str, Sequence[int], Sequence[str]]
"""A token's text, where its morphs end, and their categories."""

_Piece = tuple[int, int, Any]

_NAME = "spacy_morphs.segments"
_SPACE_CATEGORY = "other"


def store(doc: Doc, starts: list[int], records: Sequence[Any], name: str = _NAME) -> None:
    if doc.user_data:
        for key in list(_keys(doc, name)):
            del doc.user_data[key]
    doc.user_data["._.", name, 0, None] = (starts, records)  # type: ignore[index]


def segmenter_records(doc: Doc, starts: list[int]) -> list[Record] | None:
    """What the segmenter left for exactly these tokens, if anything."""
    data: Any = doc.user_data
    run = data.get(("._.", _NAME, 0, None))
    return run[1] if run and run[0] == starts else None


def get_morphs(token: Token) -> list[str]:
    text = token.text
    return [text[start:end] for start, end, _ in find_pieces(token)]


def get_morph_offsets(token: Token) -> list[tuple[int, int]]:
    return [(start, end) for start, end, _ in find_pieces(token)]


def get_morph_categories(token: Token) -> list[str]:
    return [category for _, _, category in find_pieces(token)]


def get_compound_parts(token: Token) -> list[str]:
    pieces = find_pieces(token)
    return compound_parts(token.text, [end for _, end, _ in pieces], [each for *_, each in pieces])


def register_extensions(force: bool) -> None:
    for name, getter in [
        ("morphs", get_morphs),
        ("morph_offsets", get_morph_offsets),
        ("morph_categories", get_morph_categories),
        ("compound_parts", get_compound_parts),
    ]:
        if force or not Token.has_extension(name):
            Token.set_extension(name, getter=getter, force=True)


def _keys(doc: Doc, name: str) -> Iterator[Any]:
    keys: Any = doc.user_data
    return (key for key in keys if isinstance(key, tuple) and key[:2] == ("._.", name))


def find_record(token: Token, name: str) -> Any:
    """The record of this very token, or None."""
    data: Any = token.doc.user_data
    text, start, first = token.text, token.idx, ("._.", name, 0, None)
    for key in chain([first] if first in data else [], _keys(token.doc, name)):
        starts, records = data[key]
        index = bisect_right(starts, start - key[2]) - 1
        if index >= 0 and starts[index] == start - key[2] and records[index][0] == text:
            return records[index]
    return None


def find_pieces(token: Token, name: str = _NAME) -> list[_Piece]:
    """Start and end in the token, and category, of each morph. Empty if it was not analysed."""
    data: Any = token.doc.user_data
    text, start = token.text, token.idx
    # A slice keeps its whole run, which may lie over other text after `Doc.from_docs`. So a run
    # that saw this very token comes before one that only has the same characters there.
    if record := find_record(token, name):
        return list(zip([0, *record[1]], record[1], record[2], strict=False))
    pieces: list[_Piece] = []
    keys = sorted(_keys(token.doc, name), key=lambda key: -key[2])
    # A token that was merged after `Doc.from_docs` can reach over several runs.
    while (at := pieces[-1][1] if pieces else 0) < len(text):
        runs = (_read(data[key], text, start - key[2], at) for key in keys)
        if more := next(filter(None, runs), None):
            pieces += more
        elif pieces and text[at] == " ":
            pieces.append((at, at + 1, _SPACE_CATEGORY))
        else:
            return []
    return pieces


def _read(
    run: tuple[Sequence[int], Sequence[Record]],
    text: str,
    offset: int,
    at: int,
) -> list[_Piece]:
    """The pieces of `text[at:]` as far as it fits this run, in which it starts at `offset`."""
    starts, records = run
    pieces: list[_Piece] = []
    index = bisect_right(starts, offset + at) - 1
    while at < len(text) and 0 <= index < len(starts):
        word, ends, categories = records[index][:3]
        shift = starts[index] - offset
        if shift + len(word) > at:
            if not text.startswith(word[at - shift : len(text) - shift], at):
                break
            for end, category in zip(ends, categories, strict=True):
                if (end := min(shift + end, len(text))) > at:
                    pieces.append((at, end, category))
                    at = end
        index += 1
        if at < len(text) and index < len(starts) and starts[index] - offset > at:
            if text[at] != " ":
                break
            pieces.append((at, at + 1, _SPACE_CATEGORY))
            at += 1
    return pieces
