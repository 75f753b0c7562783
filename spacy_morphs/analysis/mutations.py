"""The spelling changes that turn a base form into a morph, such as (y|i) in `tried`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from .._core.edits import edit_text, shortest_edits
from ..errors import InputError, excerpt
from ..exports import public


@public
class Edit(NamedTuple):
    """The change of one letter.

    Attributes
    ----------
    nth : int
        Which `old` letter it changes, counting leftwards from the previous edit or the end.
    old : str
        If it is empty, the edit inserts, after passing ``nth - 1`` letters.
    new : str
        If it is empty, the edit deletes.
    """

    nth: int
    old: str
    new: str

    def __str__(self) -> str:
        nth = str(self.nth) if self.nth > 1 else ""
        if self.old and self.new:
            return f"{nth}{self.old}|{self.new}"
        return f"-{nth}{self.old}" if self.old else f"{nth}+{self.new}"


@public
@dataclass(frozen=True, slots=True)
class Mutation:
    """What turns a base form into a morph, such as (y|i) in tried.

    It is false if it changes nothing.

    Attributes
    ----------
    edits : tuple of Edit
        From the end of the base form to its start.
    """

    edits: tuple[Edit, ...] = ()

    @classmethod
    def between(cls, base_form: str, morph: str, may_insert: bool = True) -> "Mutation":
        """Find the mutation with the fewest edits.

        Parameters
        ----------
        base_form : str
            Folded.
        morph : str
            Folded.
        may_insert : bool, default True
            Whether it may add letters.

        Returns
        -------
        Mutation
            It turns the one into the other.

        Raises
        ------
        InputError
            If that needs a letter to be added, and none may be.
        """
        edits = [] if base_form == morph else shortest_edits(base_form, morph, may_insert)
        if edits is None:
            raise InputError(f"{excerpt(morph)} is longer than {excerpt(base_form)}")
        return shared_mutation(tuple(edits))

    def apply(self, base_form: str) -> str:
        """Change a base form.

        Parameters
        ----------
        base_form : str
            Folded, as by `Analyzer.fold`.

        Returns
        -------
        str
            The folded morph.

        Raises
        ------
        InputError
            If it lacks the letters to change.
        """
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
