"""The getters of morphs. A run holds the tokens' character offsets, and a record of each."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from spacy.attrs import IDX, ORTH
from spacy.tokens import Doc, Token

from spacy_morphs.compounds import compound_parts

from .doc_store import Extension, Store

Record = tuple[str, Sequence[int], Sequence[str]]
"""A token's text, where its morphs end, and their categories."""

_Piece = tuple[int, int, Any]

_SPACE_CATEGORY = "other"


def offsets(packed: bytes) -> Sequence[int]:
    return memoryview(packed).cast("q")


def token_offsets(doc: Doc) -> bytes:
    return bytes(doc.to_array(IDX).tobytes())


def record_extent(run: Any) -> int:
    return offsets(run[0])[-1] + len(run[1][-1][0]) if run[1] else 0


MORPHS = Store("segments", record_extent)


def current_records(doc: Doc, prefix: str, store: Store = MORPHS) -> Sequence[Any] | None:
    """What one run left for exactly these tokens, if anything."""
    run = store.unshifted(doc, prefix)
    if run is None or run[0] != token_offsets(doc):
        return None
    words = map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist())
    return run[1] if list(words) == list(map(itemgetter(0), run[1])) else None


def morphs(doc: Doc, prefix: str = "") -> list[list[str]]:
    """Those of each token, much sooner than through `token._`."""
    if (records := current_records(doc, prefix)) is None:
        return [get_morphs(token, prefix) for token in doc]
    return [
        [word[start:end] for start, end in pairwise((0, *ends))] if len(ends) > 1 else [word]
        for word, ends, _ in records
    ]


def categories(doc: Doc, prefix: str = "") -> list[list[str]]:
    if (records := current_records(doc, prefix)) is None:
        return [get_morph_categories(token, prefix) for token in doc]
    return [list(record[2]) for record in records]


def get_morphs(token: Token, prefix: str = "") -> list[str]:
    text = token.text
    return [text[start:end] for start, end, _ in find_pieces(token, prefix)]


def get_morph_offsets(token: Token, prefix: str = "") -> list[tuple[int, int]]:
    return [(start, end) for start, end, _ in find_pieces(token, prefix)]


def get_morph_categories(token: Token, prefix: str = "") -> list[str]:
    return [category for _, _, category in find_pieces(token, prefix)]


def get_compound_parts(token: Token, prefix: str = "") -> list[str]:
    pieces = find_pieces(token, prefix)
    return compound_parts(token.text, [end for _, end, _ in pieces], [each for *_, each in pieces])


EXTENSIONS: list[Extension] = [
    (Token, "morphs", get_morphs),
    (Token, "morph_offsets", get_morph_offsets),
    (Token, "morph_categories", get_morph_categories),
    (Token, "compound_parts", get_compound_parts),
    (Doc, "morphs", morphs),
    (Doc, "morph_categories", categories),
]


def find_record(token: Token, prefix: str, store: Store) -> Any:
    """The record of this very token, or None."""
    text, start = token.text, token.idx
    for shift, (packed, records) in store.runs_over(token.doc, prefix, start, start + len(text)):
        starts = offsets(packed)
        index = bisect_right(starts, start - shift) - 1
        if index >= 0 and starts[index] == start - shift and records[index][0] == text:
            return records[index]
    return None


def find_pieces(token: Token, prefix: str, store: Store = MORPHS) -> list[_Piece]:
    """Start and end in the token, and category, of each morph. Empty if it was not analysed."""
    text, start = token.text, token.idx
    # A slice keeps its whole run, which may lie over other text after `Doc.from_docs`. So a run
    # that saw this very token comes before one that only has the same characters there.
    if record := find_record(token, prefix, store):
        return list(zip([0, *record[1]], record[1], record[2], strict=False))
    pieces: list[_Piece] = []
    near = list(store.runs_over(token.doc, prefix, start, start + len(text)))
    # A token that was merged after `Doc.from_docs` can reach over several runs.
    while (at := pieces[-1][1] if pieces else 0) < len(text):
        runs = (_read(run, text, start - shift, at) for shift, run in near)
        if more := next(filter(None, runs), None):
            pieces += more
        elif pieces and text[at] == " ":
            pieces.append((at, at + 1, _SPACE_CATEGORY))
        else:
            return []
    return pieces


def _read(
    run: tuple[bytes, Sequence[Record]],
    text: str,
    offset: int,
    at: int,
) -> list[_Piece]:
    """The pieces of `text[at:]` as far as it fits this run, in which it starts at `offset`."""
    starts, records = offsets(run[0]), run[1]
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
