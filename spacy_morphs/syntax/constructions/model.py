"""A trained set of constructions."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from ...checks import (
    Sentences,
    checks_keywords,
    given_options,
    real_number,
    require_choice,
    require_sentences,
    require_text,
    whole_number,
)
from ...errors import InputError, OptionError, excerpt
from ...io.model_file import ModelFile
from ...models.base import Model
from ...text._numbering import Role
from ..vocabulary import read_words, write_words
from ._matching import Finder
from .association import MEASURES, associate
from .concordance import concordance
from .corpus_statistics import CorpusStatistics
from .labels import label, pattern_words
from .level import Level
from .options import ConstructionOptions
from .results import ConcordanceLine, Construction, Match, Matches, TextMatch

SORT_KEYS = ("salience", "count", *MEASURES, "spread")


class Constructions(Model):
    """Finds phrases such as ``once upon a time`` and ``as _ as``. Its length is their number.

    Attributes
    ----------
    patterns : tuple of str
        Each construction, with ``_`` for its slot.
    scores : tuple of float
        The association of each.
    """

    kind = "constructions"
    method = "description-length"

    def __init__(
        self,
        options: ConstructionOptions,
        summary: dict[str, Any],
        words: list[str],
        table: StringTable,
        levels: list[Level],
        statistics: CorpusStatistics,
    ) -> None:
        self._options = options
        """Whether its running text has a code such as `ab_12345` as one token."""
        self._summary, self._words = summary, words
        self._levels, self._statistics = levels, statistics
        self._pattern_words = [each for level in levels for each in pattern_words(level, words)]
        self.patterns = tuple(map(label, self._pattern_words))
        scored = [associate(level.parts, level.size) for level in levels]
        self._scores = {name: np.concatenate([each[name] for each in scored]) for name in MEASURES}
        self.scores: tuple[float, ...] = tuple(self._scores[options.association].tolist())
        self._finder = Finder(
            options.normalizer,
            table,
            levels[0].layer(),
            levels[1].layer() if options.cascade else None,
            self.patterns,
            self.scores,
            Match,
            options.tokenizer,
        )

    def __len__(self) -> int:
        return len(self.patterns)

    def __bool__(self) -> bool:
        return True

    def find(self, tokens: Iterable[str], *, overlapping: bool = False) -> list[Match]:
        """Find the constructions of one sentence.

        Parameters
        ----------
        tokens : iterable of str
            The tokens of one sentence.
        overlapping : bool, default False
            Give every match, and not only those of the best cover.

        Returns
        -------
        list of Match
            From left to right.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        return self._finder.find(tokens, overlapping)

    def find_batch(self, sentences: Sentences, *, overlapping: bool = False) -> Matches:
        """Find the constructions of many sentences, sooner than one by one.

        Parameters
        ----------
        sentences : iterable
            Each is a list of tokens.
        overlapping : bool, default False
            Give every match, and not only those of the best cover.

        Returns
        -------
        Matches
            Those of each sentence.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        require_sentences(sentences)
        return Matches(self._finder, *self._finder.find_batch(sentences, overlapping))

    def find_text(
        self, text: str, *, tokenized: bool = False, overlapping: bool = False
    ) -> list[TextMatch]:
        """Find constructions in running text, which is tokenized as `split_sentences` does.

        Parameters
        ----------
        text : str
            Running text.
        tokenized : bool, default False
            Take only white space as separating tokens.
        overlapping : bool, default False
            Give every match, and not only those of the best cover.

        Returns
        -------
        list of TextMatch
            From left to right.

        Raises
        ------
        InputError
            If `text` is not a string.
        """
        require_text(text)
        patterns, scores = self.patterns, self.scores
        rows = self._finder.find_text(text, bool(tokenized), overlapping).tolist()
        return [
            TextMatch(start, end, patterns[i], scores[i], text[start:end], text[at:stop] or None)
            for start, end, at, stop, i in rows
        ]

    def join(self, tokens: Iterable[str], delimiter: str = "_") -> list[str]:
        """Make one token of each match that has no slot, such as new_york.

        Parameters
        ----------
        tokens : iterable of str
            The tokens of one sentence.
        delimiter : str, default "_"
            Goes between the words of a match.

        Returns
        -------
        list of str
            The sentence.

        Raises
        ------
        InputError
            If a sentence is not a list of strings.
        """
        return self._finder.join(tokens, delimiter)

    @checks_keywords
    def table(
        self,
        sort: str = "salience",
        *,
        top: int | None = None,
        fillers: int | None = 5,
        slots: bool | None = None,
        min_salience: float | None = None,
        min_count: int | None = None,
        min_npmi: float | None = None,
        min_pmi: float | None = None,
        min_llr: float | None = None,
        min_spread: float | None = None,
    ) -> list[Construction]:
        """List what was learned.

        Parameters
        ----------
        sort : str, default "salience"
            "salience", "count", "npmi", "pmi", "llr" or "spread".
        top : int, optional
            How many rows at most.
        fillers : int, default 5
            How many of its commonest fillers a row has. None gives all.
        slots : bool, optional
            Give only those with a slot, or only those without.
        min_salience : float, optional
            The least salience.
        min_count : int, optional
            The fewest uses.
        min_npmi : float, optional
            The least normalised PMI.
        min_pmi : float, optional
            The least PMI, in bits.
        min_llr : float, optional
            The least likelihood ratio.
        min_spread : float, optional
            The least share of the documents.

        Returns
        -------
        list of Construction
            The best comes first.

        Raises
        ------
        OptionError
            If an option is unknown, or has a value that it cannot take.
        """
        least = given_options(locals(), [f"min_{key}" for key in SORT_KEYS])
        require_choice("sort", sort, SORT_KEYS)
        top = None if top is None else whole_number("top", top, 0)
        most = 2**31 if fillers is None else whole_number("fillers", fillers, 0)
        statistics, columns = self._statistics, self._columns
        kept = np.full(len(self), True) if slots is None else (statistics.filler_types > 0) == slots
        for name, value in least.items():
            kept &= columns[name.removeprefix("min_")] >= real_number(name, value, -1e18, 1e18)
        order = np.lexsort((-statistics.counts, -columns[sort]))
        firsts = np.cumsum(statistics.n_fillers) - statistics.n_fillers
        rows = []
        for i in order[kept[order]][:top].tolist():
            shown = slice(firsts[i], firsts[i] + min(most, int(statistics.n_fillers[i])))
            names = [statistics.names[word] for word in statistics.fillers[shown].tolist()]
            rows.append(
                Construction(
                    pattern=self.patterns[i],
                    documents=int(statistics.documents[i]),
                    level=1 + (i >= len(self._levels[0])),
                    filler_types=int(statistics.filler_types[i]),
                    fillers=tuple(
                        zip(names, statistics.filler_counts[shown].tolist(), strict=True)
                    ),
                    words=self._pattern_words[i],
                    **{name: column[i].item() for name, column in columns.items()},
                )
            )
        return rows

    def concordance(
        self,
        pattern: str,
        lines: Iterable[str | Sequence[str]],
        *,
        width: int = 40,
        tokenized: bool = False,
        overlapping: bool = False,
    ) -> Iterator[ConcordanceLine]:
        """Show each match of one construction in its context.

        Parameters
        ----------
        pattern : str
            Such as "as _ as", in any case that folds alike.
        lines : iterable
            Lines of text, or lists of tokens.
        width : int, default 40
            How many characters to show on each side.
        tokenized : bool, default False
            Take only white space as separating tokens.
        overlapping : bool, default False
            Give every match, and not only those of the best cover.

        Returns
        -------
        iterator of ConcordanceLine
            The lines are read as it is.

        Raises
        ------
        OptionError
            If the model has no such construction.
        """
        width = whole_number("width", width, 0)
        return concordance(
            self._finder, self._indices(pattern), lines, width, tokenized, overlapping
        )

    def _indices(self, pattern: str) -> list[int]:
        """Where a pattern, in any case that folds alike, is in `patterns`: once for each level."""
        if not isinstance(pattern, str) or not pattern.strip():
            raise OptionError(f"a pattern must be a string such as 'as _ as', not {pattern!r}")
        fold = self._options.normalizer.fold
        key = list(map(fold, pattern.split()))
        found = [i for i, each in enumerate(self.patterns) if each == pattern] or [
            i for i, each in enumerate(self.patterns) if list(map(fold, each.split())) == key
        ]
        if not found:
            from difflib import get_close_matches

            near = get_close_matches(pattern[:200], self.patterns, 3)
            hint = f" The nearest: {', '.join(map(repr, near))}" if near else ""
            raise OptionError(f"the model has no construction {excerpt(pattern)}.{hint}")
        return found

    def _accepted_fillers(self, index: int) -> list[str]:
        """All the known words that the slot of `patterns[index]` takes, by class or as seen."""
        level = self._levels[0]
        if whole_number("index", index, 0, len(self) - 1) >= len(level):
            return []
        rows = level.pairs[:, 0] == index
        weights = np.full(len(level.roles) + int(level.groups.max()) + 1, -np.inf)
        keys = level.pairs[rows, 1]
        weights[keys[keys < len(weights)]] = level.pair_weights[rows][keys < len(weights)]
        own, by_class = weights[: len(level.roles)], weights[len(level.roles) + level.groups]
        saves = level.weights[index] + np.where(own > -np.inf, own, by_class) > 0
        chosen = np.flatnonzero((saves & (level.roles & Role.FILLER > 0))[:-1])
        return [self._words[word] for word in chosen.tolist()]

    def bits_per_word(self, sentences: Sentences) -> float:
        """Measure how well the first level's best cover describes a text.

        All the words that training saw once or never count as one word. Those under a given
        `min_count` are not held either, so they and that one word each pay the mean of their costs.

        Parameters
        ----------
        sentences : iterable
            Each is a list of tokens.

        Returns
        -------
        float
            The cost, with sentence ends, over the number of tokens.

        Raises
        ------
        InputError
            If there are no words.
        """
        require_sentences(sentences)
        nats, n_tokens = self._finder.measure(sentences, self._levels[0].costs)
        if not n_tokens:
            raise InputError("there are no words to measure")
        return nats / n_tokens / math.log(2)

    @cached_property
    def _columns(self) -> dict[str, NDArray[Any]]:
        statistics = self._statistics
        # The scores say nothing of a slot at an edge, so it counts against the pattern's extent.
        extents = np.array(
            [len(words) - 1.5 * (None in (words[0], words[-1])) for words in self._pattern_words]
        )
        return {
            "salience": self._scores["npmi"] * np.log2(1 + statistics.even_counts) * extents**0.7,
            "count": statistics.counts,
            **self._scores,
            "spread": statistics.documents / statistics.n_documents,
        }

    def _facts(self) -> dict[str, Any]:
        return {
            **self._summary,
            "constructions": len(self),
            "with_slots": sum(None in words for words in self._pattern_words),
            "text_rules": self._options.text_rules,
            "options": self._options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header["summary"] = self._summary
        self._options.write(file, "options")
        write_words(file, self._words)
        file.put_part("census", self._statistics.pack())
        for number, level in enumerate(self._levels, 1):
            file.put_part(f"level{number}", level.pack())

    @classmethod
    def _unpack(cls, file: ModelFile) -> "Constructions":
        options = ConstructionOptions.read(file, "options")
        words, table = read_words(file, options)
        levels: list[Level] = []
        for name in ["level1", "level2"][: 1 + options.cascade]:
            n_words = len(words) + 1 + sum(map(len, levels))
            levels.append(Level.unpack(file.needed_part(name), n_words, len(words)))
        statistics = CorpusStatistics.unpack(file.needed_part("census"), sum(map(len, levels)))
        summary = file.value("summary", dict)
        return cls(options, summary, words, table, levels, statistics)

    def __repr__(self) -> str:
        return f"<{len(self)} constructions, trained on {self._summary.get('word_tokens')} tokens>"
