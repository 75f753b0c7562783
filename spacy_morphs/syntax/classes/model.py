"""Word classes, and `train_classes`."""

import copy
import warnings
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from ...checks import Sentences, require_text, whole_number
from ...errors import InputError, MorphsWarning
from ...io.model_file import ModelFile
from ...models.base import Model
from ...progress import Progress
from ...text._normalizer import MAX_WORD_LENGTH
from ...text.privacy import can_spare
from ..vocabulary import index_words, read_words, write_words
from .options import MAX_CLASSES, ClassOptions
from .tree import merge_paths


class WordClasses(Model):
    """Puts words that occur in like contexts into one class. Classes are numbered from 0."""

    kind = "classes"
    method = "exchange"

    def __init__(
        self,
        options: ClassOptions,
        summary: dict[str, Any],
        words: list[str],
        table: StringTable,
        counts: NDArray[np.int64],
        classes: NDArray[np.int64],
        pairs: NDArray[np.int64],
    ) -> None:
        """`counts` and `classes` start at word 1. `pairs` has the sentence end before class 0."""
        self.options = options
        self._summary = summary
        self._words, self._table = words, table
        self._counts, self._classes, self._pairs = counts, classes, pairs

    def __len__(self) -> int:
        return len(self._pairs) - 1

    def class_of(self, word: str) -> int | None:
        """None for a word that was seen once or never, or was rarer than `min_count`."""
        require_text(word, "a word")
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            return None
        number = self._table.index(self.options.normalizer.fold(word))
        return int(self._classes[number - 1]) if number > 0 else None

    def members(self, number: int) -> dict[str, int]:
        """The words of a class with their counts, commonest first."""
        places = np.flatnonzero(self._classes == whole_number("a class", number, 0, len(self) - 1))
        return {self._words[place + 1]: int(self._counts[place]) for place in places.tolist()}

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """Of each class in a binary tree, as in Brown clusters. Like classes share a prefix."""
        return merge_paths(self._pairs)

    def _facts(self) -> dict[str, Any]:
        return {
            **copy.deepcopy(self._summary),
            "classes": len(self),
            "options": self.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self.options.as_dict(), "summary": self._summary}
        write_words(file, self._words)
        file.put_integers("counts", self._counts)
        file.put_integers("classes", self._classes)
        file.put_integers("pairs", self._pairs.ravel())

    @classmethod
    def from_file(cls, file: ModelFile) -> "WordClasses":
        options = ClassOptions.checked(file.value("options", dict), "this version's word classes")
        words, table = read_words(file, options.normalizer)
        pairs = file.integers("pairs", most=2**31)
        side = round(len(pairs) ** 0.5)
        file.require(side**2 == len(pairs) and 1 < side <= MAX_CLASSES + 1, "'pairs' is misshapen")
        return cls(
            options,
            file.value("summary", dict),
            words,
            table,
            file.integers("counts", size=len(words) - 1, least=1),
            file.integers("classes", size=len(words) - 1, most=side - 2),
            pairs.reshape(side, side),
        )

    def __repr__(self) -> str:
        return f"<{len(self)} word classes of {len(self._counts)} words>"


def train_classes(
    sentences: Sentences, *, progress: Progress | None = None, **options: Any
) -> WordClasses:
    """Learn from lists of tokens, which are read once. See docs/word-classes.md for the options."""
    from ..numbered_text import number_text
    from .search import default_class_count, exchange_words

    settings = ClassOptions.checked(options, "train_classes")
    corpus = number_text(
        sentences,
        settings.normalizer,
        min_count=settings.min_count,
        seed=settings.seed,
        keep_private=settings.keep_private,
        progress=progress,
    )
    n_words = corpus.unknown - 1
    if not n_words:
        raise InputError(f"no word occurs {settings.min_count:,} times. Lower min_count")
    n_classes = min(settings.n_classes or default_class_count(n_words, 100), n_words)
    if n_classes < (settings.n_classes or 0):
        message = f"there are only {n_words:,} words, and so only as many classes"
        warnings.warn(message, MorphsWarning, stacklevel=2)
    exchange, curve = exchange_words(
        corpus.text,
        corpus.unknown + bool(corpus.counts[-1]),
        n_classes,
        settings.max_epochs,
        settings.tolerance,
        progress,
    )
    # Words seen once come last. They have helped to place the others, and are not stored.
    n_once = int(np.count_nonzero(corpus.counts[1:-1] == 1))
    drops = not settings.keep_private and can_spare(n_once, int(corpus.counts[1:-1].sum()))
    words = corpus.words[: corpus.unknown - n_once * drops]
    return WordClasses(
        settings,
        corpus.summary() | {"curve": curve},
        words,
        index_words(words, settings.normalizer),
        corpus.counts[1 : len(words)],
        exchange.word_classes()[1 : len(words)].astype(np.int64) - 1,
        exchange.class_pairs().astype(np.int64),
    )
