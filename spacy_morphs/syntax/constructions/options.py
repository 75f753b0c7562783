"""The options of `train_constructions`. See docs/constructions.md."""

import dataclasses
from dataclasses import dataclass
from typing import Annotated, Literal

from ..._core.arrays import Flags, Float64s
from ...checks import real_number, whole_number
from ...errors import OptionError
from ...models.options import FoldingOptions, Range, TrainingOptions
from ...text._numbering import MAX_PATTERN_LENGTH
from ..classes.options import MAX_CLASSES
from .association import Measure

Punctuation = Literal["never", "fixed", "anywhere"]

# For constructions, and for fixed expressions.
_THRESHOLDS = {"npmi": (0.2, 0.3), "pmi": (2.0, 5.0), "llr": (20.0, 20.0)}
_LEXICON_WEIGHTS = (1.0, 0.5)
_LEAST_COUNTS = (3, 2)
_TOKENS_PER_COUNT = 1_000_000


@dataclass(frozen=True)
class ConstructionOptions(FoldingOptions, TrainingOptions):
    threshold: Annotated[float | None, Range(-1e12, 1e12)] = None
    association: Measure = "npmi"
    fixed_expressions: bool = False
    min_count: Annotated[int | None, Range(2)] = None  # type: ignore[assignment]
    lexicon_weight: Annotated[float | None, Range(0.01, 100)] = None
    max_length: Annotated[int, Range(2, MAX_PATTERN_LENGTH)] = 6
    min_fixed: Annotated[int, Range(1)] = 2
    punctuation: Punctuation = "never"
    cascade: bool = False
    n_classes: Annotated[int | None, Range(1, MAX_CLASSES)] = None
    max_epochs: Annotated[int, Range(1)] = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.association == "npmi" and self.threshold is not None:
            real_number("threshold", self.threshold, -1, 1)
        whole_number("min_fixed", self.min_fixed, 1, self.max_length)
        if self.fixed_expressions and self.cascade:
            raise OptionError("cascade needs slots, and fixed_expressions has none")

    def passes(self, scores: dict[str, Float64s]) -> Flags:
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
