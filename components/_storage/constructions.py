"""The getters of constructions.

A run holds the hash, sentence mark, offset and length of each token, in 64 bits each; the matches;
and their patterns and scores. The getters check the hashes against the text.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from .attributes import Attribute
from .store import Store

_TOKEN_COLUMNS = 4


class _Match(NamedTuple):
    """Offsets are in the characters of the document."""

    start: int
    end: int
    slot: tuple[int, int] | None
    pattern: str
    score: float


CONSTRUCTIONS = Store("constructions")


def get_constructions(doc: Doc, prefix: str = "") -> list[Span]:
    """Those that still start and end at the edges of tokens."""
    text = doc.text
    runs = starmap(_Run, CONSTRUCTIONS.runs(doc, prefix))
    found = {match for run in runs for match in run.matches(text, 0, exact=False)}
    ordered = sorted(found, key=lambda match: (match.start, -match.end, match.pattern))
    spans = (doc.char_span(match.start, match.end, match.pattern) for match in ordered)
    return [span for span in spans if span is not None]


def get_slot(span: Span, prefix: str = "") -> Token | Span | None:
    """The filler: a token, or a span if it has several."""
    match = _match_of(span, prefix)
    filler = span.doc.char_span(*match.slot) if match and match.slot else None
    return filler[0] if filler is not None and len(filler) == 1 else filler


def get_construction_score(span: Span, prefix: str = "") -> float | None:
    match = _match_of(span, prefix)
    return match.score if match else None


ATTRIBUTES = [
    Attribute(Doc, "constructions", get_constructions),
    Attribute(Span, "slot", get_slot),
    Attribute(Span, "construction_score", get_construction_score),
]


class _Run:
    def __init__(self, shift: int, value: Sequence[Any]) -> None:
        from spacy_morphs.syntax.constructions._matching import MATCH

        tokens, matches, self.patterns, self.scores = value
        self.shift = shift
        self.tokens = np.frombuffer(tokens, np.int64).reshape(-1, _TOKEN_COLUMNS)
        self.rows = np.frombuffer(matches, MATCH)

    def matches(self, text: str, offset: int, exact: bool) -> Iterator[_Match]:
        """Those within `text`, which starts at `offset`; if `exact`, those that start with it."""
        first, stop = 0, len(self.rows)
        if exact:
            token = bisect_left(self.tokens[:, 2], offset - self.shift)
            first, stop = (bisect_left(self.rows["start"], each) for each in (token, token + 1))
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


def _match_of(span: Span, prefix: str) -> _Match | None:
    text, start, end, label = span.text, span.start_char, span.end_char, span.label_
    found = [
        match
        for run in starmap(_Run, CONSTRUCTIONS.runs_over(span.doc, prefix, start, end))
        for match in run.matches(text, start, exact=True)
        if match[:2] == (start, end)
    ]
    # Overlapping patterns can have the same extent.
    return max(found, key=lambda match: match.pattern == label, default=None)
