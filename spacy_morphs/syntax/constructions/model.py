"""A trained set of constructions."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from ...checks import (
    Sentences,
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
    """Finds phrases such as `once upon a time` and `as _ as`."""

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
        joins_codes: bool = True,
    ) -> None:
        self.options = options
        self.joins_codes = joins_codes
        """Whether its running text has a code such as `ab_12345` as one token."""
        self._summary, self._words, self._levels, self._statistics = (
            summary,
            words,
            levels,
            statistics,
        )
        self._pattern_words = [each for level in levels for each in pattern_words(level, words)]
        self.patterns = tuple(map(label, self._pattern_words))
        scored = [associate(level.parts, level.size) for level in levels]
        self._scores = {name: np.concatenate([each[name] for each in scored]) for name in MEASURES}
        self.scores: tuple[float, ...] = tuple(self._scores[options.association].tolist())
        self.finder = Finder(
            options.normalizer,
            table,
            levels[0].layer(),
            levels[1].layer() if options.cascade else None,
            self.patterns,
            self.scores,
            Match,
            joins_codes,
        )

    def __len__(self) -> int:
        return len(self.patterns)

    def __bool__(self) -> bool:
        return True

    def find(self, tokens: Iterable[str], *, overlapping: bool = False) -> list[Match]:
        """The best cover of one sentence, or with `overlapping` every match, from left to right."""
        return self.finder.find(tokens, overlapping)

    def find_batch(self, sentences: Sentences, *, overlapping: bool = False) -> Matches:
        require_sentences(sentences)
        return Matches(self.finder, *self.finder.find_batch(sentences, overlapping))

    def find_text(
        self, text: str, *, tokenized: bool = False, overlapping: bool = False
    ) -> list[TextMatch]:
        """Find them in running text, which is tokenized as `split_sentences` does."""
        require_text(text)
        patterns, scores = self.patterns, self.scores
        rows = self.finder.find_text(text, tokenized, overlapping).tolist()
        return [
            TextMatch(start, end, patterns[i], scores[i], text[start:end], text[at:stop] or None)
            for start, end, at, stop, i in rows
        ]

    def join(self, tokens: Iterable[str], delimiter: str = "_") -> list[str]:
        """The sentence with each slot-free match as one token, such as new_york."""
        return self.finder.join(tokens, delimiter)

    def table(
        self,
        sort: str = "salience",
        *,
        top: int | None = None,
        fillers: int | None = 5,
        slots: bool | None = None,
        **least: float,
    ) -> list[Construction]:
        """What was learned, best first. Filter by `slots`, or by `min_count`, `min_npmi` and so on.

        Each row has that many of the commonest `fillers`, or with None all of them.
        """
        require_choice("sort", sort, SORT_KEYS)
        top = None if top is None else whole_number("top", top, 0)
        most = 2**31 if fillers is None else whole_number("fillers", fillers, 0)
        statistics, columns = self._statistics, self._columns
        kept = np.full(len(self), True) if slots is None else (statistics.filler_types > 0) == slots
        for name, value in least.items():
            require_choice("a filter", name, [f"min_{key}" for key in SORT_KEYS])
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
        """Each match of one pattern in lines of text or lists of tokens, with its context."""
        width = whole_number("width", width, 0)
        return concordance(self.finder, self.indices(pattern), lines, width, tokenized, overlapping)

    def indices(self, pattern: str) -> list[int]:
        """Where a pattern, in any case that folds alike, is in `patterns`: once for each level."""
        if not isinstance(pattern, str) or not pattern.strip():
            raise OptionError(f"a pattern must be a string such as 'as _ as', not {pattern!r}")
        fold = self.options.normalizer.fold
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

    def accepted_fillers(self, index: int) -> list[str]:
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
        """The cost of the best cover by the first level, with sentence ends, over the tokens.

        All the words that training saw once or never count as one word. Those under a given
        `min_count` are not held either, so they and that one word each pay the mean of their costs.
        """
        require_sentences(sentences)
        nats, n_tokens = self.finder.measure(sentences, self._levels[0].costs)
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
            **copy.deepcopy(self._summary),
            "constructions": len(self),
            "with_slots": sum(None in words for words in self._pattern_words),
            "options": self.options.as_dict(),
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"options": self.options.as_dict(), "summary": self._summary}
        file.header["joins_codes"] = self.joins_codes
        write_words(file, self._words)
        file.put_part("census", self._statistics.to_file())
        for number, level in enumerate(self._levels, 1):
            file.put_part(f"level{number}", level.to_file())

    @classmethod
    def from_file(cls, file: ModelFile) -> "Constructions":
        given = file.value("options", dict)
        options = ConstructionOptions.checked(given, "this version's constructions")
        words, table = read_words(file, options.normalizer)
        levels: list[Level] = []
        for name in ["level1", "level2"][: 1 + options.cascade]:
            n_words = len(words) + 1 + sum(map(len, levels))
            levels.append(Level.from_file(_part(file, name), n_words, len(words)))
        statistics = CorpusStatistics.from_file(_part(file, "census"), sum(map(len, levels)))
        summary = file.value("summary", dict)
        try:
            return cls(
                options, summary, words, table, levels, statistics, file.value("joins_codes", bool)
            )
        except ValueError as error:
            raise file.damaged(str(error)) from None

    def __repr__(self) -> str:
        return f"<{len(self)} constructions, trained on {self._summary.get('word_tokens')} tokens>"


def _part(file: ModelFile, name: str) -> ModelFile:
    part = file.part(name)
    if part is None:
        raise file.damaged(f"it has no {name!r}")
    return part
