"""Word classes, and `train_classes`."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from ..._core.arrays import Int64s
from ..._core.strings import StringTable
from ...checks import Sentences, checks_keywords, require_text, whole_number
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
    """Puts words that occur in like contexts into one class. Its length is the class count."""

    kind = "classes"
    method = "exchange"

    def __init__(
        self,
        options: ClassOptions,
        summary: dict[str, Any],
        words: list[str],
        table: StringTable,
        counts: Int64s,
        classes: Int64s,
        pairs: Int64s,
    ) -> None:
        """`counts` and `classes` start at word 1. `pairs` has the sentence end before class 0."""
        self._options = options
        self._summary = summary
        self._words, self._table = words, table
        self._counts, self._classes, self._pairs = counts, classes, pairs

    def __len__(self) -> int:
        return len(self._pairs) - 1

    def class_of(self, word: str) -> int | None:
        """Look up the class of a word.

        Parameters
        ----------
        word : str
            One token, as it is written.

        Returns
        -------
        int or None
            From 0. None for a word that was seen once or never, or was rarer than `min_count`.

        Raises
        ------
        InputError
            If `word` is not a string.
        """
        require_text(word, "a word")
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            return None
        number = self._table.index(self._options.normalizer.fold(word))
        return int(self._classes[number - 1]) if number > 0 else None

    def members(self, number: int) -> dict[str, int]:
        """List the words of a class.

        Parameters
        ----------
        number : int
            The class.

        Returns
        -------
        dict
            With their counts, commonest first.

        Raises
        ------
        OptionError
            If there is no such class.
        """
        places = np.flatnonzero(self._classes == whole_number("a class", number, 0, len(self) - 1))
        return {self._words[place + 1]: int(self._counts[place]) for place in places.tolist()}

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """Of each class in a binary tree, as in Brown clusters. Like classes share a prefix."""
        return merge_paths(self._pairs)

    def _facts(self) -> dict[str, Any]:
        return {
            **self._summary,
            "classes": len(self),
            "text_rules": self._options.text_rules,
            "options": self._options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header["summary"] = self._summary
        self._options.write(file, "options")
        write_words(file, self._words)
        file.put_integers("counts", self._counts)
        file.put_integers("classes", self._classes)
        file.put_integers("pairs", self._pairs.ravel())

    @classmethod
    def _unpack(cls, file: ModelFile) -> "WordClasses":
        options = ClassOptions.read(file, "options")
        words, table = read_words(file, options)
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


@checks_keywords
def train_classes(
    sentences: Sentences,
    *,
    progress: Progress | None = None,
    n_classes: int | None = ClassOptions.n_classes,
    max_epochs: int = ClassOptions.max_epochs,
    tolerance: float = ClassOptions.tolerance,
    seed: int = ClassOptions.seed,
    min_count: int = ClassOptions.min_count,
    keep_private: bool = ClassOptions.keep_private,
    lang: str | None = ClassOptions.lang,
    fold_case: bool = ClassOptions.fold_case,
    normalize: bool = ClassOptions.normalize,
) -> WordClasses:
    """Group words by their contexts, with the exchange algorithm.

    Parameters
    ----------
    sentences : iterable
        Lists of tokens, or what `read_sentences` returns. They are read once.
    progress : callable, optional
        Called with the name of a stage, its steps done, and all its steps (0 if unknown).
    n_classes : int, optional
        Make this many classes. By default there are 100, or fewer for a small text.
    max_epochs : int, optional
        Stop after this many passes over the words. The default is 20.
    tolerance : float, optional
        Stop once no more than this share of the words moves. The default is 0.001.
    seed : int, optional
        Seed everything random with this number. The default is 0.
    min_count : int, optional
        Leave out words that are seen fewer times than this. The default is 1.
    keep_private : bool, optional
        Also store rare addresses and codes, and words seen once. The default is no.
    lang : str, optional
        Follow the spelling rules of this language, given as a code such as tr.
    fold_case : bool, optional
        Treat capital and small letters alike. The default is yes.
    normalize : bool, optional
        Treat the spelling variants of a word alike. The default is yes.

    Returns
    -------
    WordClasses
        The trained model.

    Raises
    ------
    InputError
        If the input is not running text, or has no words.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    from ...io.corpus.sentences import lang_of
    from ..numbered_text import number_text
    from .search import default_class_count, exchange_words

    settings = ClassOptions.pick(locals() | {"lang": lang or lang_of(sentences)})
    corpus = number_text(
        sentences,
        settings,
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
        warnings.warn(message, MorphsWarning, stacklevel=3)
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
        index_words(words, settings),
        corpus.counts[1 : len(words)],
        exchange.word_classes()[1 : len(words)].astype(np.int64) - 1,
        exchange.class_pairs().astype(np.int64),
    )
