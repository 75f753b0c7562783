"""How results live in a `Doc`.

A run of a component leaves one value of plain data in `doc.user_data`, so it is saved with the
`Doc`. Its key has the form of an extension's, whose offset spaCy shifts in `Doc.from_docs` and
`Span.as_doc`. Getters go by character offset and check the text, so they stay right when tokens are
merged or split. They keep no state of a pipeline's, so pipelines in one process keep apart.
"""

from bisect import bisect_left
from itertools import accumulate, islice
from struct import Struct
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import IDX, LENGTH, ORTH
from spacy.tokens import Doc

from .. import _kernels

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

Run = tuple[int, Any]
"""How many characters later the text now lies, and the value that was stored."""

_COLUMNS = [ORTH, IDX, LENGTH]
_ROW = Struct("Qqq")
_NAMESPACE = "spacy_morphs."
_FEW_KEYS = 12  # up to which going through them all is quicker than an index


def token_table(doc: Doc) -> bytes:
    """The hash, offset and length of each token, in 64 bits each."""
    table: Any = doc.to_array(_COLUMNS)
    return table.tobytes()  # type: ignore[no-any-return]


def table_columns(table: bytes) -> "NDArray[np.int64]":
    return np.frombuffer(table, np.int64).reshape(-1, len(_COLUMNS)).T.copy()


def table_row(table: bytes, index: int) -> tuple[int, int, int]:
    return _ROW.unpack_from(table, index * _ROW.size)


def sole_value(runs: list[Run], table: bytes) -> Any:
    """That of the only run, if it saw exactly the tokens of this table, as is usual. Else None."""
    return runs[0][1] if len(runs) == 1 and runs[0][0] == 0 and runs[0][1][0] == table else None


class Store:
    """The runs of one kind. A value starts with a table whose rows end in offset and length."""

    def __init__(self, name: str) -> None:
        self._name = _NAMESPACE + name

    def write(self, doc: Doc, prefix: str, value: Any, part: str = "") -> None:
        """Replaces the earlier runs of this `prefix` and `part`."""
        data: Any = doc.user_data
        name = f"{self._name}:{prefix}:{part}"
        if data and (earlier := _kernels.token_table.runs_named(data, name)):
            for shift, _ in earlier:
                data.pop(("._.", name, shift, None), None)
            _indexes.pop(doc, None)
        data["._.", name, 0, None] = value

    def runs(self, doc: Doc, prefix: str) -> list[Run]:
        """The latest in the text comes first."""
        return _kernels.token_table.runs_named(doc.user_data, f"{self._name}:{prefix}:")

    def runs_over(self, doc: Doc, prefix: str, start: int, end: int) -> list[Run]:
        """At least those that lie over any of these characters, in the order of `runs`."""
        data = doc.user_data
        if len(data) <= _FEW_KEYS:
            return self.runs(doc, prefix)
        if (index := _indexes.get(doc)) is None or not index.catch_up(data):
            index = _indexes[doc] = _Index(data)
        if (self, prefix) not in index.shelves:
            index.shelves[self, prefix] = _Shelf(self.runs(doc, prefix))
        return index.shelves[self, prefix].over(start, end)


class _Shelf:
    """Runs by their place in the text."""

    def __init__(self, runs: list[Run]) -> None:
        self._runs = runs[::-1]
        self._shifts = [shift for shift, _ in self._runs]
        ends = (shift + sum(memoryview(value[0]).cast("q")[-2:]) for shift, value in self._runs)
        self._reaches = list(accumulate(ends, max))

    def over(self, start: int, end: int) -> list[Run]:
        first = bisect_left(self._reaches, start + 1)
        return self._runs[first : bisect_left(self._shifts, end)][::-1]


class _Index:
    """For a `user_data` with many keys, as long as no run comes or goes."""

    def __init__(self, data: dict[Any, Any]) -> None:
        self.shelves: dict[tuple[Store, str], _Shelf] = {}
        self._size, self._last = len(data), next(reversed(data))

    def catch_up(self, data: dict[Any, Any]) -> bool:
        """Whether it still holds. A loop that reads ours may add its own key for each token."""
        last = next(reversed(data))
        if len(data) <= self._size:
            return len(data) == self._size and last is self._last
        *added, before = islice(reversed(data), len(data) - self._size + 1)
        if before is not self._last:
            return False
        self._size, self._last = len(data), last
        return not _kernels.token_table.runs_named(dict.fromkeys(added), _NAMESPACE)


_indexes: "WeakKeyDictionary[Doc, _Index]" = WeakKeyDictionary()
