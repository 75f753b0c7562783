from collections.abc import Sequence

def pack(*fields: Sequence[str]) -> bytes: ...
def unpack(record: bytes) -> list[list[str]]: ...
def field(record: bytes, index: int) -> list[str]: ...
def column(records: list[bytes], index: int) -> list[list[str]]:
    """That field of each."""

def joined_column(records: list[bytes], index: int) -> list[str]:
    """That field of each, as one string."""

def spread(records: list[bytes], index: int, flags: list[int]) -> tuple[list[str], list[bool]]:
    """The strings of that field of each, end to end. A record's flag goes to its last string."""
