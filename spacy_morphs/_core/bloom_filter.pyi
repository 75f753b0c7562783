from typing import final

from .strings import StringTable

@final
class Sieve:
    def __init__(self, table: StringTable) -> None: ...
