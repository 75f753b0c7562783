"""Working something out once for each distinct word."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from spacy.attrs import ORTH
from spacy.tokens import Doc

CACHED_WORDS = 1 << 17

RecordT = TypeVar("RecordT")


class WordCache(Generic[RecordT]):
    """Goes by hash. Records hold strings of their own, so they outlive a memory zone."""

    def __init__(self) -> None:
        self._known: dict[int, RecordT] = {}

    def __len__(self) -> int:
        return len(self._known)

    def records(self, doc: Doc, make: Callable[[str], RecordT]) -> list[RecordT]:
        """One for each token. `make` gives that of a new word, and is never empty."""
        strings: Any = doc.vocab.strings
        return self.look_up(doc.to_array(ORTH).tolist(), strings, make)

    def look_up(
        self, orths: list[int], strings: Mapping[int, str], make: Callable[[str], RecordT]
    ) -> list[RecordT]:
        known = self._known
        records: list[Any] = list(map(known.get, orths))
        if not all(records):
            if len(known) > CACHED_WORDS:
                known.clear()
            for i in [i for i, record in enumerate(records) if record is None]:
                orth = orths[i]
                records[i] = known[orth] = known.get(orth) or make(strings[orth])
        return records

    def replace(self, orth: int, record: RecordT) -> None:
        self._known[orth] = record
