"""How results live in a `Doc`, and how their getters are registered.

A run of a component leaves one value of plain data in `doc.user_data`, so it is saved with the
`Doc`. Its key has the form of an extension's, whose offset spaCy shifts in `Doc.from_docs` and
`Span.as_doc`. Getters go by character offset and check the text, so they stay right when tokens are
merged or split. They keep no state of a pipeline's, so pipelines in one process keep apart.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from spacy.tokens import Doc

from spacy_morphs.errors import OptionError

Run = tuple[int, Any]
"""How many characters later the text now lies, and the value that was stored."""
Extension = tuple[Any, str, Callable[..., Any]]
"""`Doc`, `Span` or `Token`, a name, and a getter that takes `prefix`."""

_FEW_KEYS = 8  # up to which going through them all is quicker than an index


class _Index(NamedTuple):
    keys: list[Any]
    shifts: list[int]
    reaches: list[int]
    """The furthest character of this run and all before it."""


_indexes: "WeakKeyDictionary[Doc, tuple[tuple[int, Any], dict[str, _Index]]]" = WeakKeyDictionary()


class Store:
    """The runs of one kind. `extent` gives how many characters a value covers, or more."""

    def __init__(self, name: str, extent: Callable[[Any], int]) -> None:
        self._name, self._extent = f"spacy_morphs.{name}", extent

    def write(self, doc: Doc, prefix: str, value: Any, part: str = "") -> None:
        """Replaces the earlier runs of this `prefix` and `part`."""
        data: Any = doc.user_data
        name = f"{self._name}:{prefix}:{part}"
        for key in [key for key in data if type(key) is tuple and key[1:2] == (name,)]:
            del data[key]
            _indexes.pop(doc, None)
        data["._.", name, 0, None] = value

    def unshifted(self, doc: Doc, prefix: str) -> Any:
        """The value that starts where `doc` does, or None."""
        data: Any = doc.user_data
        return data.get(("._.", f"{self._name}:{prefix}:", 0, None))

    def runs(self, doc: Doc, prefix: str) -> list[Run]:
        data: Any = doc.user_data
        return [(key[2], data[key]) for key in self._keys(data, prefix)]

    def runs_over(self, doc: Doc, prefix: str, start: int, end: int) -> Iterator[Run]:
        """At least those that lie over any of these characters, the latest first."""
        data: Any = doc.user_data
        if len(data) <= _FEW_KEYS:
            yield from reversed(self.runs(doc, prefix))
            return
        keys, shifts, reaches = self._index(doc, prefix)
        at = bisect_left(shifts, end) - 1
        while at >= 0 and reaches[at] > start:
            if keys[at] in data:
                yield shifts[at], data[keys[at]]
            at -= 1

    def _keys(self, data: Iterable[Any], prefix: str) -> list[Any]:
        start = f"{self._name}:{prefix}:"
        keys = [k for k in data if type(k) is tuple and len(k) == 4 and str(k[1]).startswith(start)]
        return sorted(keys, key=lambda key: key[2])

    def _index(self, doc: Doc, prefix: str) -> _Index:
        data: Any = doc.user_data
        state, name = (len(data), next(reversed(data))), f"{self._name}:{prefix}"
        if (known := _indexes.get(doc)) is None or known[0] != state:
            known = _indexes[doc] = state, {}
        if name not in known[1]:
            keys = self._keys(data, prefix)
            reaches = accumulate((key[2] + self._extent(data[key]) for key in keys), max)
            known[1][name] = _Index(keys, [key[2] for key in keys], list(reaches))
        return known[1][name]


def register(extensions: Iterable[Extension], prefix: str = "", force: bool = True) -> None:
    if prefix and not prefix.isidentifier():
        raise OptionError(f"extension_prefix must be able to start a Python name, not {prefix!r}")
    for owner, name, getter in extensions:
        if force or not owner.has_extension(prefix + name):
            # Unlike a lambda, a partial can be pickled for a spawned process.
            owner.set_extension(prefix + name, getter=partial(getter, prefix=prefix), force=True)
