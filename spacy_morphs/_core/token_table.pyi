from typing import Any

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
