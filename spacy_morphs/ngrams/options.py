"""The options of `train_ngrams`."""

from dataclasses import dataclass
from typing import Annotated, Literal

from ..errors import OptionError
from ..models.options import Range, TrainingOptions

MAX_ORDER = 64
Unit = Literal["words", "letters", "morphs"]
Smoothing = Literal["modified", "interpolated"]

_GROWN_ORDER = 20


@dataclass(frozen=True)
class NgramOptions(TrainingOptions):
    """Which n-grams a model gets, and how they are smoothed. See docs/ngrams.md."""

    order: Annotated[int | None, Range(1, MAX_ORDER)] = None
    size: Annotated[int | None, Range(8)] = None
    grow: bool | None = None
    grow_threshold: Annotated[float | None, Range(0, 1e6)] = None
    prune_threshold: Annotated[float | None, Range(0, 1e9)] = None
    cluster: bool = False
    smoothing: Smoothing = "modified"
    spell_unknown: bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.size is not None and self.prune_threshold is not None:
            raise OptionError("give size or prune_threshold, not both")
        if self.cluster and self.size is None:
            raise OptionError("cluster needs a size")
        if self.grow is False and (self.order is None or self.grow_threshold is not None):
            raise OptionError("a model that is not grown needs an order, and no grow_threshold")

    @property
    def grows(self) -> bool:
        """An order alone asks for every n-gram up to it."""
        if self.grow is not None:
            return self.grow
        return self.order is None or self.size is not None or self.grow_threshold is not None

    @property
    def top_order(self) -> int:
        return self.order or _GROWN_ORDER

    @property
    def modified(self) -> bool:
        return self.smoothing == "modified"
