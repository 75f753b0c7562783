from collections.abc import Collection
from typing import final

@final
class StringTable:
    def __init__(self, strings: Collection[str] = ()) -> None: ...
    def __len__(self) -> int: ...
    def index(self, text: str) -> int:
        """The string's number, or -1."""
    def texts(self) -> list[str]: ...
