"""The options of `train_classes`. See docs/word-classes.md."""

from dataclasses import dataclass

from ...checks import real_number, whole_number
from ..vocabulary import WordOptions

MAX_CLASSES = 1000


@dataclass(frozen=True)
class ClassOptions(WordOptions):
    n_classes: int | None = None
    min_count: int = 1
    max_epochs: int = 20
    tolerance: float = 0.001

    def __post_init__(self) -> None:
        super().__post_init__()
        self._check("n_classes", whole_number, 1, MAX_CLASSES, optional=True)
        self._check("min_count", whole_number, 1)
        self._check("max_epochs", whole_number, 1)
        self._check("tolerance", real_number, 0, 1)
