"""One level of constructions, as the arrays that matching needs."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Flags, Float32s, Float64s, Int32s, Int64s, UInt8s, UInt32s
from ...io.model_file import ModelFile
from ...text._numbering import MAX_PATTERN_LENGTH, Role
from ..classes.options import MAX_CLASSES
from ._matching import Layer


@dataclass(frozen=True)
class Level:
    """In a cascade, the second level numbers the first one's constructions after the words."""

    patterns: UInt32s
    """Padded with 0, which within the length is the slot."""
    lengths: Int64s
    parts: Int64s
    """The counts that association is scored from, out of `size` places."""
    size: int
    roles: UInt8s
    groups: Int32s
    costs: Float64s
    """These three are by word."""
    weights: Float64s
    pairs: UInt32s
    """A construction, and a filler or else the number of words plus a class of fillers."""
    pair_weights: Float32s

    def __len__(self) -> int:
        return len(self.lengths)

    def layer(self) -> Layer:
        return Layer(
            self._atoms(),
            self.lengths,
            self.weights,
            self.pairs,
            self.pair_weights,
            self.roles,
            self.groups,
        )

    def select(self, chosen: Int64s) -> "Level":
        """Only these constructions, in this order."""
        numbers = np.full(len(self), -1)
        numbers[chosen] = np.arange(len(chosen))
        owners = numbers[self.pairs[:, 0]]
        kept = np.flatnonzero(owners >= 0)
        return dataclasses.replace(
            self,
            patterns=self.patterns[chosen],
            lengths=self.lengths[chosen],
            parts=self.parts[chosen],
            weights=self.weights[chosen],
            pairs=np.column_stack([owners[kept], self.pairs[kept, 1]]).astype(np.uint32),
            pair_weights=self.pair_weights[kept],
        )

    def pack(self) -> ModelFile:
        file = ModelFile({"size": self.size})
        file.put_integers("atoms", self._atoms())
        for name in ("lengths", "parts", "roles", "groups", "pairs"):
            file.put_integers(name, getattr(self, name).ravel())
        file.arrays |= {name: getattr(self, name) for name in ("costs", "weights", "pair_weights")}
        return file

    @classmethod
    def unpack(cls, file: ModelFile, n_words: int, unknown: int) -> "Level":
        lengths = file.integers("lengths", least=2, most=MAX_PATTERN_LENGTH)
        n = len(lengths)
        patterns = np.zeros((n, MAX_PATTERN_LENGTH), np.uint32)
        patterns[_within(lengths, MAX_PATTERN_LENGTH)] = file.integers(
            "atoms", size=int(lengths.sum()), most=unknown - 1
        )
        n_slots = lengths - np.count_nonzero(patterns, axis=1)
        file.require((n_slots <= 1).all(), "a construction has several slots")
        size = file.value("size", int)
        file.require(0 < size < 2**40, "its size is out of range")
        parts = file.integers("parts", size=3 * n, least=1, most=size - 1).reshape(n, 3)
        file.require((parts[:, :1] <= parts).all(), "a phrase is commoner than its parts")
        roles = file.integers("roles", size=n_words, most=sum(Role))
        file.require(roles[0] == Role.PAUSE, "a phrase may hold the end of a sentence")
        pair_weights = file.reals("pair_weights")
        pairs = file.integers("pairs", size=2 * len(pair_weights), most=2**31).reshape(-1, 2)
        file.require((pairs[:, 0] < n).all(), "a filler has no construction")
        file.require((pairs[:, 1] <= n_words + MAX_CLASSES).all(), "a filler is out of range")
        return cls(
            patterns,
            lengths,
            parts,
            size,
            roles.astype(np.uint8),
            file.integers("groups", size=n_words, most=MAX_CLASSES).astype(np.int32),
            file.reals("costs", size=n_words).astype(np.float64),
            file.reals("weights", size=n).astype(np.float64),
            pairs.astype(np.uint32),
            pair_weights.astype(np.float32),
        )

    def _atoms(self) -> UInt32s:
        return self.patterns[_within(self.lengths, self.patterns.shape[1])]


def _within(lengths: Int64s, width: int) -> Flags:
    return np.arange(width) < lengths[:, None]
