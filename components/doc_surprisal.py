"""How surprisal lives in a `Doc`, and the getters that read it.

As with morphs, a run leaves one value in `doc.user_data`, under a key whose offset spaCy shifts:
here the bytes of arrays. The getters go by character offset and check the text. A merged token has
the sum of its parts. A part of a split token was never scored, and has NaN.
"""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, Token

_NAME = "spacy_morphs.surprisal"
_COLUMNS = [ORTH, IDX, LENGTH]


class _Run(NamedTuple):
    """The tokens as they were scored. In the `Doc`, they are now `shift` characters later."""

    orths: NDArray[np.int64]
    starts: NDArray[np.int64]
    lengths: NDArray[np.int64]
    bits: NDArray[np.float32]
    shift: int


def token_table(doc: Doc) -> NDArray[np.uint64]:
    """Three rows: each token's hash, offset and length."""
    return np.asarray(doc.to_array(_COLUMNS)).reshape(-1, len(_COLUMNS)).T


def store(doc: Doc, table: NDArray[np.uint64], bits: NDArray[np.float32]) -> None:
    data: Any = doc.user_data
    for key in list(_keys(doc)):
        del data[key]
    data["._.", _NAME, 0, None] = table.astype("<u8").tobytes() + bits.astype("<f4").tobytes()


def get_surprisals(doc: Doc) -> NDArray[np.float64]:
    """The bits of every token, far faster than through `token._`."""
    orths, starts, _ = token_table(doc).astype(np.int64)
    found, streaks = np.full(len(doc), math.nan), np.zeros(len(doc), np.int64)
    runs = list(_runs(doc))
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
            found[i] = _sum_of_parts(doc[i], runs)
    return found


def get_surprisal(token: Token) -> float:
    runs = list(_runs(token.doc))
    found = [part[0] for run in runs if (part := _part(run, token, 0)) and part[1] == len(token)]
    if len(found) > 1:
        return float(get_surprisals(token.doc)[token.i])
    return found[0] if found else _sum_of_parts(token, runs)


def get_span_surprisal(span: Span) -> float:
    return math.fsum(map(get_surprisal, span))


def register_extensions(force: bool) -> None:
    extensions: list[tuple[Any, str, Any]] = [
        (Token, "surprisal", get_surprisal),
        (Span, "surprisal", get_span_surprisal),
        (Doc, "surprisals", get_surprisals),
    ]
    for owner, name, getter in extensions:
        if force or not owner.has_extension(name):
            owner.set_extension(name, getter=getter, force=True)


def _keys(doc: Doc) -> Iterator[Any]:
    keys: Any = doc.user_data
    return (key for key in keys if isinstance(key, tuple) and key[:2] == ("._.", _NAME))


def _runs(doc: Doc) -> Iterator[_Run]:
    for key in _keys(doc):
        packed = doc.user_data[key]
        if n := len(packed) // (8 * len(_COLUMNS) + 4):
            table = np.frombuffer(packed, "<i8", len(_COLUMNS) * n)
            bits = np.frombuffer(packed, "<f4", n, table.nbytes)
            yield _Run(table[:n], table[n : 2 * n], table[2 * n :], bits, key[2])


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
    runs = sorted(runs, key=lambda run: -run.shift)
    while at < len(token):
        if part := next(filter(None, (_part(run, token, at) for run in runs)), None):
            total, at = total + part[0], part[1]
        elif at and token.text[at] == " ":
            at += 1
        else:
            return math.nan
    return total
