"""The getters of surprisal. A run holds a token table, and the bytes of a float for each token.

A merged token has the sum of its parts. A part of a split token was never scored, and has NaN.
"""

import math
from collections.abc import Iterator
from numbers import Real
from struct import Struct
from typing import TYPE_CHECKING

import numpy as np
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

from .. import _kernels
from .attributes import Attribute, Extension, TokenAttribute, is_assigned
from .store import Run, Store, sole_value, table_columns, table_row, token_table

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

SURPRISAL = Store("surprisal")

_BITS = Struct("f")


def get_surprisals(doc: Doc, prefix: str = "") -> "NDArray[np.float64]":
    """The bits of every token, far faster than through `token._`."""
    own, runs = token_table(doc), SURPRISAL.runs(doc, prefix)
    if value := sole_value(runs, own):
        return np.frombuffer(value[1], np.float32).astype(np.float64)
    orths, starts, _ = table_columns(own)
    found, streaks = np.full(len(doc), math.nan), np.zeros(len(doc), np.int64)
    for shift, (table, packed) in reversed(runs):
        if not table:
            continue
        seen, moved, _ = table_columns(table)
        moved, bits = moved + shift, np.frombuffer(packed, np.float32)
        tokens = np.arange(*np.searchsorted(starts, [moved[0], moved[-1] + 1]))
        places = np.searchsorted(moved, starts[tokens])
        fits = (moved[places] == starts[tokens]) & (seen[places] == orths[tokens])
        # A slice keeps its whole run, which may lie over other text after `Doc.from_docs`. Where
        # two runs fit a token, its own is one that fits as a whole, or else more of its neighbours.
        groups = np.cumsum(~fits)
        streak = np.bincount(groups, fits)[groups] * fits
        streak += len(doc) * (streak == len(moved))
        better = streak > streaks[tokens]
        found[tokens[better]], streaks[tokens[better]] = bits[places[better]], streak[better]
    if runs:
        for i in np.flatnonzero(streaks == 0).tolist():
            found[i] = get_surprisal(doc[i], prefix)
    return found


def get_surprisal(token: Token, prefix: str = "") -> float:
    start, found = token.idx, None
    runs = SURPRISAL.runs_over(token.doc, prefix, start, start + len(token))
    for shift, (table, packed) in runs:
        if (row := _kernels.token_table.find_row(table, start - shift, token.orth)) >= 0:
            if found is not None:
                return float(get_surprisals(token.doc, prefix)[token.i])
            (found,) = _BITS.unpack_from(packed, row * _BITS.size)
    return _sum_of_parts(token.text, start, runs) if found is None else found


class _Surprisal(TokenAttribute):
    """`doc._.surprisals` is an array. For JSON, `doc._.surprisal` is a list with None for NaN."""

    def get_array(self, doc: Doc, prefix: str = "") -> "NDArray[np.float64]":
        if is_assigned(doc, prefix, self.name):
            return np.array(self.get_all(doc, prefix), np.float64)
        return get_surprisals(doc, prefix)

    def get_list(self, doc: Doc, prefix: str = "") -> list[float | None]:
        return [None if math.isnan(bits) else bits for bits in self.get_array(doc, prefix).tolist()]

    def extensions(self) -> Iterator[Extension]:
        yield Extension(Token, self.name, self.get, self.set)
        yield Extension(Doc, self.plural, self.get_array, self.set_all)
        yield Extension(Doc, self.name, self.get_list, self.set_all, is_needed=False)


def _need_number(_: object, value: object) -> str | None:
    return None if isinstance(value, Real) else "a number"


_surprisal = _Surprisal(Token, "surprisal", get_surprisal, _need_number, plural="surprisals")


def get_span_surprisal(span: Span, prefix: str = "") -> float:
    return math.fsum(_surprisal.get(token, prefix) for token in span)


ATTRIBUTES = [_surprisal, Attribute(Span, "surprisal", get_span_surprisal, _need_number)]


def _part(run: Run, text: str, start: int) -> tuple[float, int] | None:
    """The bits and the length of the scored token that `text`, which is at `start`, starts with."""
    shift, (table, packed) = run
    if (row := _kernels.token_table.row_at(table, start - shift)) < 0:
        return None
    key, first, length = table_row(table, row)
    if first != start - shift or key != get_string_id(text[:length]):
        return None
    return _BITS.unpack_from(packed, row * _BITS.size)[0], length


def _sum_of_parts(text: str, start: int, runs: list[Run]) -> float:
    total, at = 0.0, 0
    while at < len(text):
        if part := next(filter(None, (_part(run, text[at:], start + at) for run in runs)), None):
            total, at = total + part[0], at + part[1]
        elif at and text[at] == " ":
            at += 1
        else:
            return math.nan
    return total
