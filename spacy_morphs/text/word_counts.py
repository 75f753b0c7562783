"""Counting the words of running text."""

import warnings
from collections.abc import Iterable, Iterator, Mapping

from ..errors import InputError, MorphsWarning
from ..exports import public
from ._normalizer import MAX_WORD_LENGTH
from ._word_counter import WordCounter
from .tokenizer import tokenizer_for

_BATCH_CHARACTERS = 1 << 16


@public
class WordCounts(dict[str, int]):
    """A dictionary of words and their counts, which knows where they are from.

    A model drops the words that it saw once in running text, and keeps all those of a word list.

    Parameters
    ----------
    counts : mapping, optional
        The counts to start with.
    """

    _lang: str | None = None
    """What a model's `lang` is by default, as the words were folded by that language's rules."""

    def __init__(self, counts: Mapping[str, int] | None = None) -> None:
        super().__init__(counts or {})
        self._has_text = False
        self._listed_once: set[str] = set()

    @classmethod
    def _of_text(cls, counts: Mapping[str, int]) -> "WordCounts":
        counted = cls(counts)
        counted._has_text = True
        return counted

    @classmethod
    def _of_tokens(cls, counts: Mapping[str, int]) -> "WordCounts":
        """Counts of something that is running text if most of it repeats, and otherwise a list."""
        if 2 * sum(count == 1 for count in counts.values()) < sum(counts.values()):
            return cls._of_text(counts)
        listed = cls()
        listed.add(counts)
        return listed

    def copy(self) -> "WordCounts":
        """Make a copy that knows the same.

        Returns
        -------
        WordCounts
            The copy.
        """
        twin = WordCounts()
        twin.add(self)
        return twin

    def add(self, counts: Mapping[str, int]) -> None:
        """Add more counts, in place.

        Parameters
        ----------
        counts : mapping
            A mapping of any other class is taken for a word list.
        """
        if isinstance(counts, WordCounts):
            self._has_text |= counts._has_text
            self._lang = self._lang or counts._lang
            self._listed_once |= counts._listed_once
        else:
            self._listed_once.update(word for word, count in counts.items() if count == 1)
        self.update({word: self.get(word, 0) + n for word, n in counts.items()} if self else counts)


def count_words(lines: Iterable[str] | str) -> WordCounts:
    """Count the words of running text.

    Parameters
    ----------
    lines : iterable of str or str
        A text, or its lines.

    Returns
    -------
    WordCounts
        Words as they are spelled, without punctuation, numbers and addresses.

    Raises
    ------
    InputError
        If a line is not a string.
    """
    if not isinstance(lines, Iterable):
        raise InputError(f"expected text or lines of text, not {type(lines).__name__}")
    counter = WordCounter(tokenizer_for())
    for batch in _batches([lines] if isinstance(lines, str) else lines):
        counter.add(batch)
    counts = WordCounts._of_text(counter.counts())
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
