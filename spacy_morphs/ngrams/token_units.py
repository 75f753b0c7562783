"""Scoring tokens by the units that they are cut into."""

import math
import struct

import numpy as np

from .._core.arrays import Flags, Float32s
from .._core.strings import StringTable
from ._scorer import NgramScorer
from ._token_reader import CharacterModel, expand
from .tokens import BOUNDARY, END, FORGET, RESERVED, START, UNKNOWN, TokenNumbers
from .units import UnitSplitter

_CACHED_TOKENS = 1 << 17
_LONGEST_CACHED = 100


def _entry(numbers: list[int], spelling: float = 0.0) -> bytes:
    """A token's units, after the log probability of spelling the unknown ones.

    That has its sign bit set if any is unknown. As bytes, many entries are joined in one call.
    """
    return struct.pack(f"=f{len(numbers)}i", spelling, *numbers)


class TokenScorer:
    """Remembers the units of recent tokens."""

    def __init__(
        self,
        units: UnitSplitter,
        vocabulary: StringTable,
        scorer: NgramScorer,
        character_model: CharacterModel,
    ) -> None:
        self._units, self._vocabulary = units, vocabulary
        self._scorer, self._character_model = scorer, character_model
        self._entries: dict[str, bytes] = {}  # with `lru_cache`, new words take a tenth longer
        boundary = max(vocabulary.index(BOUNDARY), UNKNOWN)
        opening = [boundary] * len(units.opening)
        before_word = [boundary] if units.options.marker == "boundary" else opening
        unknown, end = _entry([UNKNOWN, *opening], -0.0), _entry([END])
        # The entries of <unk>, <s> and </s>: in a sentence, and around an isolated word.
        self._reserved = [
            [unknown, _entry(start), end] for start in ([START, *opening], [FORGET, *before_word])
        ]

    def log_probs(
        self, text: TokenNumbers, names: list[str], spell: bool, isolated: bool
    ) -> tuple[Float32s, Flags]:
        cached, tokens = self._entries.get, names[len(RESERVED) :]
        entries = self._reserved[isolated] + [cached(t) or self._look_up(t) for t in tokens]
        packed = np.frombuffer(b"".join(entries), np.int32)
        stops = np.cumsum(np.fromiter(map(len, entries), np.int64, len(entries)) // 4)
        firsts = np.append(0, stops[:-1]) + 1
        spellings = packed.view(np.float32)[firsts - 1][text]
        sizes = (stops - firsts)[text]
        units = expand(text, firsts, stops, packed)
        log_probs = np.add.reduceat(self._scorer.log_probs(units), sizes.cumsum() - sizes)
        if spell:
            log_probs += spellings
        # The <w> that opens a sentence is paid for with what follows it.
        starts = np.flatnonzero(text == START)
        if not isolated:
            log_probs[starts + 1] += log_probs[starts]
        log_probs[starts] = 0
        return log_probs, np.signbit(spellings)

    def _look_up(self, token: str) -> bytes:
        units = self._units.of_token(token)
        numbers = list(map(self._vocabulary.index, units))
        spelling = 0.0
        if min(numbers) <= END:
            new = (unit for unit, number in zip(units, numbers, strict=True) if number < 0)
            spelling = -abs(math.fsum(map(self._character_model.log_prob, new)))
            numbers = [number if number > END else UNKNOWN for number in numbers]
        entry = _entry(numbers, spelling)
        if len(token) <= _LONGEST_CACHED:
            if len(self._entries) >= _CACHED_TOKENS:
                self._entries.clear()
            self._entries[token] = entry
        return entry
