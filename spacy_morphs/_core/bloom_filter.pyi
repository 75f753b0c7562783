from typing import final

from .strings import StringTable

@final
class BloomFilter:
    def __init__(self, table: StringTable) -> None: ...
