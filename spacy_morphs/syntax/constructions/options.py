"""The options of `train_constructions`. See docs/constructions.md."""

import dataclasses
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...checks import real_number, require_choice, whole_number
from ...errors import OptionError
from ...text._numbering import MAX_PATTERN_LENGTH
from ..classes.options import MAX_CLASSES
from ..vocabulary import WordOptions
from .association import MEASURES

PUNCTUATION = ("never", "fixed", "anywhere")

# For constructions, and for fixed expressions.
_THRESHOLDS = {"npmi": (0.2, 0.3), "pmi": (2.0, 5.0), "llr": (20.0, 20.0)}
_LEXICON_WEIGHTS = (1.0, 0.5)
_LEAST_COUNTS = (3, 2)
_TOKENS_PER_COUNT = 1_000_000


@dataclass(frozen=True)
class ConstructionOptions(WordOptions):
    threshold: float | None = None
    association: str = "npmi"
    fixed_expressions: bool = False
    min_count: int | None = None
    lexicon_weight: float | None = None
    max_length: int = 6
    min_fixed: int = 2
    punctuation: str = "never"
    cascade: bool = False
    n_classes: int | None = None
    max_epochs: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choice("association", self.association, MEASURES)
        require_choice("punctuation", self.punctuation, PUNCTUATION)
        most = 1 if self.association == "npmi" else 1e12
        self._check("threshold", real_number, -most, most, optional=True)
        self._check_type(bool, "fixed_expressions", "cascade")
        self._check("min_count", whole_number, 2, optional=True)
        self._check("lexicon_weight", real_number, 0.01, 100, optional=True)
        self._check("max_length", whole_number, 2, MAX_PATTERN_LENGTH)
        self._check("min_fixed", whole_number, 1, self.max_length)
        self._check("n_classes", whole_number, 1, MAX_CLASSES, optional=True)
        self._check("max_epochs", whole_number, 1)
        if self.fixed_expressions and self.cascade:
            raise OptionError("cascade needs slots, and fixed_expressions has none")

    def passes(self, scores: dict[str, NDArray[np.float64]]) -> NDArray[np.bool_]:
        assert self.threshold is not None
        return scores[self.association] >= self.threshold

    def added_npmi(self) -> float:
        """How far a threshold on NPMI is above its default."""
        if self.association != "npmi" or self.threshold is None:
            return 0
        return self.threshold - _THRESHOLDS["npmi"][self.fixed_expressions]

    @property
    def least_word_count(self) -> int:
        """A rarer word is not stored."""
        return max(self.min_count or 2, 2)

    @property
    def names_rare_fillers(self) -> bool:
        """A `min_count` that was asked for holds in any case."""
        return self.keep_private and (self.min_count or 1) == 1

    def resolved(self, n_tokens: int) -> "ConstructionOptions":
        """With the defaults that depend on the text, or on other options, filled in."""
        default = _THRESHOLDS[self.association][self.fixed_expressions]
        least_count = _LEAST_COUNTS[self.fixed_expressions] + n_tokens // _TOKENS_PER_COUNT
        return dataclasses.replace(
            self,
            threshold=default if self.threshold is None else self.threshold,
            lexicon_weight=self.lexicon_weight or _LEXICON_WEIGHTS[self.fixed_expressions],
            min_count=self.min_count or least_count,
        )
