"""What the results of all batch calls share."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TypeVar, overload

ItemT = TypeVar("ItemT")


class Batch(Sequence[ItemT]):
    """A sequence whose items are made only when they are read."""

    @abstractmethod
    def _item(self, index: int) -> ItemT: ...

    @overload
    def __getitem__(self, index: int) -> ItemT: ...
    @overload
    def __getitem__(self, index: slice) -> list[ItemT]: ...
    def __getitem__(self, index: int | slice) -> ItemT | list[ItemT]:
        chosen = range(len(self))[index]
        return list(map(self._item, chosen)) if isinstance(chosen, range) else self._item(chosen)

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Sequence) else NotImplemented
