from collections.abc import Callable
from typing import Any, TypeVar, final

_T = TypeVar("_T")

def runs_named(data: dict[Any, Any], start: str) -> list[tuple[int, Any]]:
    """Under the keys `(_, name, shift, _)` whose name has this start; the latest first."""

def row_at(table: bytes, offset: int) -> int:
    """The last token that starts here or before, or -1."""

def find_row(table: bytes, start: int, key: int) -> int:
    """This very token, or -1."""

def align(table: bytes, runs: list[tuple[int, Any]]) -> list[Any]:
    """For each token, its value in the first run that has it, or None.

    The value of a run is its own table, and a value for each row of that.
    """

@final
class WordCache:
    def __init__(self, limit: int = ...) -> None:
        """It is emptied when it has `limit` words, and when it is copied."""
    def __len__(self) -> int: ...
    def look_up(
        self,
        table: bytes,
        strings: Any,
        make: Callable[..., _T],
        hints: list[bytes | None] | None = None,
    ) -> list[_T]:
        """A value for each token. That of a new word is `make(strings[key])`.

        With a hint for each token, it is `make(word, hint)`, and is made again if the hint changes.
        """
