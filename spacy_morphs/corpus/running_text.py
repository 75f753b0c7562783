"""Counting the words of running text."""

import warnings
from collections.abc import Iterable, Iterator

from .._core.running import WordCounter
from .._core.shaping import MAX_WORD_LENGTH, Shaper
from ..characters import Characters
from ..errors import InputError, MorphsWarning

_BATCH_CHARACTERS = 1 << 16


def count_words(lines: Iterable[str] | str) -> dict[str, int]:
    """Count words as they are spelled, leaving out punctuation, numbers and addresses."""
    if not isinstance(lines, Iterable):
        raise InputError(f"expected text or lines of text, not {type(lines).__name__}")
    counter = WordCounter(Shaper(Characters()))
    for batch in _batches([lines] if isinstance(lines, str) else lines):
        counter.add(batch)
    counts = counter.counts()
    warn_too_long(counter.too_long)
    return counts


def warn_too_long(skipped: int) -> None:
    if skipped:
        message = f"skipped {skipped:,} token(s) of more than {MAX_WORD_LENGTH} characters"
        warnings.warn(message, MorphsWarning, stacklevel=3)


def _batches(lines: Iterable[str]) -> Iterator[str]:
    batch, size = [], 0
    for line in lines:
        if not isinstance(line, str):
            raise InputError(f"lines of text must be strings, not {type(line).__name__}")
        batch.append(line.removeprefix("\ufeff"))
        size += len(line) + 1
        if size >= _BATCH_CHARACTERS:
            yield "\n".join(batch)
            batch, size = [], 0
    yield "\n".join(batch)
