"""The getters of surprisal. A run holds the bytes of arrays.

A merged token has the sum of its parts. A part of a split token was never scored, and has NaN.
"""

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from .doc_store import Extension, Run, Store

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

_COLUMNS = [ORTH, IDX, LENGTH]


class _Run(NamedTuple):
    """The tokens as they were scored. In the `Doc`, they are now `shift` characters later."""

    orths: "NDArray[np.int64]"
    starts: "NDArray[np.int64]"
    lengths: "NDArray[np.int64]"
    bits: "NDArray[np.float32]"
    shift: int


def token_table(doc: Doc) -> "NDArray[np.uint64]":
    """Three rows: each token's hash, offset and length."""
    return np.asarray(doc.to_array(_COLUMNS)).reshape(-1, len(_COLUMNS)).T


def _extent(packed: bytes) -> int:
    return sum(int(run.starts[-1] + run.lengths[-1]) for run in _unpacked([(0, packed)]))


_SURPRISAL = Store("surprisal", _extent)


def store(doc: Doc, prefix: str, table: "NDArray[np.uint64]", bits: "NDArray[np.float32]") -> None:
    _SURPRISAL.write(doc, prefix, table.astype("<u8").tobytes() + bits.astype("<f4").tobytes())


def get_surprisals(doc: Doc, prefix: str = "") -> "NDArray[np.float64]":
    """The bits of every token, far faster than through `token._`."""
    orths, starts, _ = token_table(doc).astype(np.int64)
    found, streaks = np.full(len(doc), math.nan), np.zeros(len(doc), np.int64)
    runs = list(_unpacked(_SURPRISAL.runs(doc, prefix)))
    for run in runs:
        moved = run.starts + run.shift
        tokens = np.arange(*np.searchsorted(starts, [moved[0], moved[-1] + 1]))
        places = np.searchsorted(moved, starts[tokens])
        fits = (moved[places] == starts[tokens]) & (run.orths[places] == orths[tokens])
        # A slice keeps its whole run, which may lie over other text after `Doc.from_docs`. Where
        # two runs fit a token, its own is one that fits as a whole, or else more of its neighbours.
        groups = np.cumsum(~fits)
        streak = np.bincount(groups, fits)[groups] * fits
        streak += len(doc) * (streak == len(moved))
        better = streak > streaks[tokens]
        found[tokens[better]], streaks[tokens[better]] = run.bits[places[better]], streak[better]
    if runs:
        for i in np.flatnonzero(streaks == 0).tolist():
            found[i] = _sum_of_parts(doc[i], _runs_over(doc[i], prefix))
    return found


def get_surprisal(token: Token, prefix: str = "") -> float:
    runs = _runs_over(token, prefix)
    found = [part[0] for run in runs if (part := _part(run, token, 0)) and part[1] == len(token)]
    if len(found) > 1:
        return float(get_surprisals(token.doc, prefix)[token.i])
    return found[0] if found else _sum_of_parts(token, runs)


def get_span_surprisal(span: Span, prefix: str = "") -> float:
    return math.fsum(get_surprisal(token, prefix) for token in span)


EXTENSIONS: list[Extension] = [
    (Token, "surprisal", get_surprisal),
    (Span, "surprisal", get_span_surprisal),
    (Doc, "surprisals", get_surprisals),
]


def _runs_over(token: Token, prefix: str) -> list[_Run]:
    runs = _SURPRISAL.runs_over(token.doc, prefix, token.idx, token.idx + len(token))
    return list(_unpacked(runs))


def _unpacked(runs: Iterable[Run]) -> Iterator[_Run]:
    for shift, packed in runs:
        if n := len(packed) // (8 * len(_COLUMNS) + 4):
            table = np.frombuffer(packed, "<i8", len(_COLUMNS) * n)
            bits = np.frombuffer(packed, "<f4", n, table.nbytes)
            yield _Run(table[:n], table[n : 2 * n], table[2 * n :], bits, shift)


def _part(run: _Run, token: Token, at: int) -> tuple[float, int] | None:
    """The bits and the end of the scored token that starts at `token.text[at]`, if there is one."""
    start = token.idx + at - run.shift
    place = run.starts.searchsorted(start)
    if place == len(run.starts) or run.starts[place] != start:
        return None
    end = at + run.lengths.item(place)
    orth = token.orth if end - at == len(token) and not at else get_string_id(token.text[at:end])
    fits = end <= len(token) and orth == run.orths.item(place) % 2**64
    return (run.bits.item(place), end) if fits else None


def _sum_of_parts(token: Token, runs: list[_Run]) -> float:
    total, at = 0.0, 0
    while at < len(token):
        if part := next(filter(None, (_part(run, token, at) for run in runs)), None):
            total, at = total + part[0], part[1]
        elif at and token.text[at] == " ":
            at += 1
        else:
            return math.nan
    return total
