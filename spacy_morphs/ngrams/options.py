"""The options of `train_ngrams`."""

from dataclasses import dataclass

from ..checks import real_number, require_choice, whole_number
from ..errors import OptionError
from ..models.options import Options

MAX_ORDER = 64
UNITS = ("words", "letters", "morphs")
SMOOTHINGS = ("modified", "interpolated")

_GROWN_ORDER = 20


@dataclass(frozen=True)
class NgramOptions(Options):
    """Which n-grams a model gets, and how they are smoothed. See docs/ngrams.md."""

    order: int | None = None
    size: int | None = None
    grow: bool | None = None
    grow_threshold: float | None = None
    prune_threshold: float | None = None
    cluster: bool = False
    smoothing: str = "modified"
    min_count: int = 1
    spell_unknown: bool | None = None
    keep_private: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        self._check("order", whole_number, 1, MAX_ORDER, optional=True)
        self._check("size", whole_number, 8, optional=True)
        self._check("grow_threshold", real_number, 0, 1e6, optional=True)
        self._check("prune_threshold", real_number, 0, 1e9, optional=True)
        self._check("min_count", whole_number, 1)
        self._check("seed", whole_number, 0)
        self._check_type(bool, "grow", "spell_unknown", optional=True)
        self._check_type(bool, "cluster", "keep_private")
        require_choice("smoothing", self.smoothing, SMOOTHINGS)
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
