from typing import final

from .strings import StringTable

@final
class TokenIndex:
    def __init__(self, strings: StringTable) -> None:
        """From now on, only the vocabulary may add to them."""
    @property
    def strings(self) -> StringTable: ...
