"""The spelling changes that turn a base form into a morph, such as (y|i) in `tried`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .._core.edits import edit_text, shortest_edits
from ..errors import InputError, excerpt


class Edit(NamedTuple):
    """Changes the `nth` `old` letter to the left of the previous edit, or of the end, to `new`.

    With no `new` letter it deletes. With no `old` one it inserts, after passing `nth - 1` letters.
    """

    nth: int
    old: str
    new: str

    def __str__(self) -> str:
        nth = str(self.nth) if self.nth > 1 else ""
        if self.old and self.new:
            return f"{nth}{self.old}|{self.new}"
        return f"-{nth}{self.old}" if self.old else f"{nth}+{self.new}"


@dataclass(frozen=True, slots=True)
class Mutation:
    """False if it changes nothing."""

    edits: tuple[Edit, ...] = ()

    @classmethod
    def between(cls, base_form: str, morph: str, may_insert: bool = True) -> "Mutation":
        """The one with the fewest edits."""
        edits = [] if base_form == morph else shortest_edits(base_form, morph, may_insert)
        if edits is None:
            raise InputError(f"{excerpt(morph)} is longer than {excerpt(base_form)}")
        return shared_mutation(tuple(edits))

    def apply(self, base_form: str) -> str:
        """The base form must be folded, as by `Analyzer.fold`."""
        if (text := edit_text(self.edits, base_form)) is None:
            raise InputError(f"the mutation {self} does not fit {excerpt(base_form)}")
        return text

    def __bool__(self) -> bool:
        return bool(self.edits)

    def __str__(self) -> str:
        return f"({' '.join(map(str, self.edits))})"

    __repr__ = __str__


@lru_cache(1 << 12)
def shared_mutation(edits: tuple[tuple[int, str, str], ...]) -> Mutation:
    """A language has few, and each is then one object however many words have it."""
    return Mutation(tuple(map(Edit._make, edits)))
