"""Bayesian models of prefixes, stems and suffixes, which vote in the consensus."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .._core.hmm import HmmModel
from .._core.sampler import Sampler
from .._core.strings import StringTable
from ..progress import chunks
from .training_words import count_atoms
from .word_arrays import WordArrays, offsets_of, ranges

_LONGEST_STEM = 16
_LONGEST_WORD = 40  # the weights of a much longer one would underflow


@dataclass(frozen=True)
class Grammar:
    prefix_states: int = 1
    suffix_states: int = 1
    uniform_letters: bool = False
    shortest_stem: int = 2
    mean_stem: float = 5.0
    second_stem: float = 1.0
    longest_affix: int = 5
    affix_decay: float = 0.5
    stem_concentration: float = 1000.0
    affix_concentration: float = 0.1
    word_prior: float = 0.0

    @property
    def stem(self) -> int:
        """The stem's state. Those of prefixes come before it."""
        return self.prefix_states

    @property
    def n_states(self) -> int:
        return self.prefix_states + 1 + self.suffix_states

    def concentrations(self) -> NDArray[np.float64]:
        is_stem = np.arange(self.n_states) == self.stem
        return np.where(is_stem, float(self.stem_concentration), self.affix_concentration)

    def length_weights(self) -> NDArray[np.float64]:
        """By length and state: its prior probability, times the state's concentration."""
        lengths = np.arange(_LONGEST_STEM + 1)
        affix = self.affix_decay**lengths * ((lengths > 0) & (lengths <= self.longest_affix))
        weights = np.repeat(affix[:, None], self.n_states, axis=1)
        poisson = [self.mean_stem**n / math.factorial(n) for n in lengths.tolist()]
        weights[:, self.stem] = poisson * np.where(lengths < self.shortest_stem, 1e-12, 1)
        return weights / weights.sum(axis=0) * self.concentrations()

    def transition_factors(self) -> NDArray[np.float64]:
        stem, edge = self.stem, self.n_states
        factors = np.ones((edge + 1, edge + 1))
        factors[:stem, stem + 1 :] = factors[edge, stem + 1 :] = 0
        factors[stem:edge, : stem + 1] = self.second_stem
        return factors


class SamplerData:
    """Words with all their substrings numbered, to be shared by several samplers."""

    def __init__(self, words: WordArrays) -> None:
        self.letter_counts = count_atoms(words.atoms)
        self.words = words = words.take(np.flatnonzero(words.lengths <= _LONGEST_WORD))
        stops = np.arange(1, len(words.atoms) + 1)
        sizes = np.minimum(stops - words.by_atom(words.offsets[:-1]), _LONGEST_STEM)
        self.first_strings = offsets_of(sizes)
        stops = np.repeat(stops, sizes)
        starts = stops - ranges(np.ones_like(sizes), sizes)
        numbers = words.number(StringTable(), starts, stops)
        shared = np.bincount(numbers) > 1
        self.strings = (np.cumsum(shared) * shared).astype(np.int32)[numbers]
        self.n_strings = int(shared.sum()) + 1
        whole = self.first_strings[words.offsets[1:] - 1] + words.lengths - 1
        ok = (words.lengths <= _LONGEST_STEM) & (words.lengths >= 3)
        self.fame = np.zeros(self.n_strings, np.float32)
        self.fame[self.strings[whole[ok]]] = np.log(2*len(words)/(np.flatnonzero(ok)+1))
        self.fame[0] = 0
        example = np.zeros(self.n_strings, np.int64)
        example[self.strings] = np.arange(len(starts))
        self.starts, self.stops = starts[example[1:]], stops[example[1:]]

    def learn(
        self, grammar: Grammar, sweeps: int, seed: int, check: Callable[[], None], discount=0.9
    ) -> HmmModel:
        """Sample, and return the model that the last few sweeps agree on."""
        words = self.words
        seen = np.minimum(self.letter_counts, 1) if grammar.uniform_letters else self.letter_counts
        letters = np.append(np.maximum(seen, 1), 1) / seen.sum()
        priors, concentrations = grammar.length_weights(), grammar.concentrations()
        sampler = Sampler(
            letters[words.atoms],
            words.gaps,
            words.offsets,
            self.strings,
            self.first_strings,
            self.n_strings,
            priors,
            concentrations,
            grammar.transition_factors(),
            seed,
        )
        np.asarray(sampler.counts)[:, grammar.stem] += grammar.word_prior * self.fame
        np.asarray(sampler.state_counts)[grammar.stem] += grammar.word_prior * self.fame.sum()
        kept = max(sweeps // 4, 1)
        counts = np.zeros((self.n_strings, grammar.n_states), np.float32)
        for sweep in range(sweeps):
            for start, stop in chunks(len(words), "", None):
                sampler.sweep(start, stop)
                check()
            if sweep >= sweeps - kept:
                counts += sampler.counts
        # Less about one use, so that a word that was sampled does not vote for itself.
        counts = np.maximum(counts[1:] / kept - discount, 0)
        used = np.flatnonzero(counts.any(axis=1))
        morphs = StringTable()
        words.number(morphs, self.starts[used], self.stops[used])
        totals = np.asarray(sampler.state_counts) + concentrations
        with np.errstate(divide="ignore"):
            return HmmModel(
                morphs,
                -np.log(counts[used] / totals).astype(np.float32),
                -np.log(priors / totals),
                -np.log(letters),
                -np.log(sampler.transitions()),
            )
