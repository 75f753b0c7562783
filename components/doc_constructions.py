"""How constructions live in a `Doc`, and the getters that read them.

A run of the detector leaves one value in `doc.user_data`, under a key of an extension's form, as
the segmenter does. It holds the matches, and the hash, offset and length of each token. The getters
go by offset and check the hashes against the text, so they stay right when tokens are merged or
split, and in slices and joins of documents.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

_NAME = "spacy_morphs.constructions:"
_TOKEN_COLUMNS = 4
_MATCH_COLUMNS = 5  # as the finder gives them


class _Match(NamedTuple):
    """Offsets are in the characters of the document."""

    start: int
    end: int
    slot: tuple[int, int] | None
    pattern: str
    score: float


def store(
    doc: Doc,
    spans_key: str,
    tokens: bytes,
    matches: bytes,
    patterns: Sequence[str],
    scores: Sequence[float],
) -> None:
    """A row of `tokens` is a hash, a sentence mark, an offset and a length, in 64 bits each."""
    data: Any = doc.user_data
    name = _NAME + spans_key
    for key in [key for key in data if type(key) is tuple and key[:2] == ("._.", name)]:
        del data[key]
    data["._.", name, 0, None] = (tokens, matches, patterns, scores)


def get_constructions(doc: Doc) -> list[Span]:
    """Those that still start and end at the edges of tokens."""
    text = doc.text
    found = {match for run in _runs(doc) for match in run.matches(text, 0, exact=False)}
    ordered = sorted(found, key=lambda match: (match.start, -match.end, match.pattern))
    spans = (doc.char_span(match.start, match.end, match.pattern) for match in ordered)
    return [span for span in spans if span is not None]


def get_slot(span: Span) -> Token | Span | None:
    """The filler: a token, or a span if it has several."""
    match = _match_of(span)
    filler = span.doc.char_span(*match.slot) if match and match.slot else None
    return filler[0] if filler is not None and len(filler) == 1 else filler


def get_construction_score(span: Span) -> float | None:
    match = _match_of(span)
    return match.score if match else None


def register_extensions(force: bool) -> None:
    owners: list[tuple[Any, str, Any]] = [
        (Doc, "constructions", get_constructions),
        (Span, "slot", get_slot),
        (Span, "construction_score", get_construction_score),
    ]
    for owner, name, getter in owners:
        if force or not owner.has_extension(name):
            owner.set_extension(name, getter=getter, force=True)


class _Run:
    def __init__(self, shift: int, value: Sequence[Any]) -> None:
        tokens, matches, self.patterns, self.scores = value
        self.shift = shift
        self.tokens = np.frombuffer(tokens, np.int64).reshape(-1, _TOKEN_COLUMNS)
        self.rows = np.frombuffer(matches, np.int64).reshape(-1, _MATCH_COLUMNS)

    def matches(self, text: str, offset: int, exact: bool) -> Iterator[_Match]:
        """Those within `text`, which starts at `offset`; if `exact`, those that start with it."""
        first, stop = 0, len(self.rows)
        if exact:
            token = bisect_left(self.tokens[:, 2], offset - self.shift)
            first, stop = (bisect_left(self.rows[:, 0], each) for each in (token, token + 1))
        for i, (start, end, slot_start, slot_end, _) in enumerate(
            self.rows[first:stop].tolist(), first
        ):
            tokens = self.tokens[start:end].tolist()
            bounds = [(self.shift + at, self.shift + at + length) for _, _, at, length in tokens]
            if bounds[0][0] >= offset and all(
                get_string_id(text[left - offset : right - offset]) == key % 2**64
                for (left, right), (key, *_) in zip(bounds, tokens, strict=True)
            ):
                slot = None
                if slot_start >= 0:
                    slot = bounds[slot_start - start][0], bounds[slot_end - start - 1][1]
                yield _Match(bounds[0][0], bounds[-1][1], slot, self.patterns[i], self.scores[i])


def _runs(doc: Doc) -> Iterator[_Run]:
    data: Any = doc.user_data
    for key, value in data.items():
        is_ours = type(key) is tuple and len(key) == 4 and str(key[1]).startswith(_NAME)
        if is_ours:
            yield _Run(key[2], value)


def _match_of(span: Span) -> _Match | None:
    text, start, end, label = span.text, span.start_char, span.end_char, span.label_
    found = [
        match
        for run in _runs(span.doc)
        for match in run.matches(text, start, exact=True)
        if match[:2] == (start, end)
    ]
    # Overlapping patterns can have the same extent.
    return max(found, key=lambda match: match.pattern == label, default=None)
