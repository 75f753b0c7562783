from typing import final

from .strings import StringTable

@final
class Trie:
    def __init__(self, strings: StringTable) -> None: ...
    @property
    def n_strings(self) -> int: ...
    def search(self, text: str) -> list[tuple[int, int, int]]:
        """Start, end and number of every occurrence of every string, shortest first."""
