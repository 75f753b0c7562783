from collections.abc import Iterable

NO_LETTER_ATOM: int

def shortest_edits(source: str, target: str, may_insert: bool) -> list[tuple[int, str, str]] | None:
    """As edits.pxd describes them, with "" for no letter."""

def edit_text(edits: Iterable[tuple[int, str, str]], text: str) -> str | None:
    """None if the edits do not fit."""
