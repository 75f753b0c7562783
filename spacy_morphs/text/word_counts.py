"""Counting the words of running text."""

import warnings
from collections.abc import Iterable, Iterator, Mapping

from ..errors import InputError, MorphsWarning
from ._normalizer import MAX_WORD_LENGTH, Normalizer
from ._word_counter import WordCounter
from .characters import Characters

_BATCH_CHARACTERS = 1 << 16


class WordCounts(dict[str, int]):
    """Counts that know where they are from.

    A model drops the words that it saw once in running text, and keeps all those of a word list.
    """

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        super().__init__(counts or {})
        self.has_text = False
        self.listed_once: set[str] = set()

    @classmethod
    def of_text(cls, counts: Mapping[str, int]) -> "WordCounts":
        counted = cls(counts)
        counted.has_text = True
        return counted

    @classmethod
    def of_tokens(cls, counts: Mapping[str, int]) -> "WordCounts":
        """Counts of something that is running text if most of it repeats, and otherwise a list."""
        if 2 * sum(count == 1 for count in counts.values()) < sum(counts.values()):
            return cls.of_text(counts)
        listed = cls()
        listed.add(counts)
        return listed

    def copy(self) -> "WordCounts":
        twin = WordCounts()
        twin.add(self)
        return twin

    def add(self, counts: Mapping[str, int]) -> None:
        """A mapping of any other class is a word list."""
        if isinstance(counts, WordCounts):
            self.has_text |= counts.has_text
            self.listed_once |= counts.listed_once
        else:
            self.listed_once.update(word for word, count in counts.items() if count == 1)
        self.update({word: self.get(word, 0) + n for word, n in counts.items()} if self else counts)


def count_words(lines: Iterable[str] | str) -> dict[str, int]:
    """Count words as they are spelled, leaving out punctuation, numbers and addresses."""
    if not isinstance(lines, Iterable):
        raise InputError(f"expected text or lines of text, not {type(lines).__name__}")
    counter = WordCounter(Normalizer(Characters()))
    for batch in _batches([lines] if isinstance(lines, str) else lines):
        counter.add(batch)
    counts = WordCounts.of_text(counter.counts())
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
