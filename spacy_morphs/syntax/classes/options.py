"""The options of `train_classes`. See docs/word-classes.md."""

from dataclasses import dataclass
from typing import Annotated

from ...models.options import FoldingOptions, Range, TrainingOptions

MAX_CLASSES = 1000


@dataclass(frozen=True)
class ClassOptions(FoldingOptions, TrainingOptions):
    n_classes: Annotated[int | None, Range(1, MAX_CLASSES)] = None
    max_epochs: Annotated[int, Range(1)] = 20
    tolerance: Annotated[float, Range(0, 1)] = 0.001
