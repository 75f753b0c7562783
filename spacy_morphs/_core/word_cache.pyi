from collections.abc import Callable
from typing import Any, TypeVar, final

_T = TypeVar("_T")

@final
class WordCache:
    def __init__(self, limit: int = ...) -> None:
        """It is emptied when it has `limit` words, and when it is pickled."""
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
