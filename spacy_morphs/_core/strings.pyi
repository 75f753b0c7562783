from collections.abc import Collection
from typing import final

from .arrays import Int64s

@final
class StringTable:
    def __init__(self, strings: Collection[str] = ()) -> None: ...
    @staticmethod
    def unpack(text: str, lengths: Int64s) -> StringTable:
        """From strings that lie end to end."""
    def __len__(self) -> int: ...
    def index(self, text: str) -> int:
        """The string's number, or -1."""
    def texts(self) -> list[str]: ...
