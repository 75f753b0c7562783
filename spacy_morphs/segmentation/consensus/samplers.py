"""Bayesian models of prefixes, stems and suffixes, which vote in the consensus."""

import math
from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Float32s, Float64s, count_numbers, examples_of, offsets_of, ranges
from ..._core.strings import StringTable
from ...progress import Progress, chunks
from ..categories._hmm import HmmModel
from ..word_arrays import WordArrays, with_few_giants
from ._sampler import Sampler

SAMPLED_WORDS = 30_000

_SWEEPS, _AVERAGED_SWEEPS = 20, 5
# About one use is taken off each count, so that a sampled word does not vote for itself.
_OWN_USE = 0.9
_SHORTEST_STEM, _SHORTEST_PRIOR_WORD, _LONGEST_STEM = 2, 3, 16
_LONGEST_WORD = 40  # the weights of a much longer one would underflow


@dataclass(frozen=True)
class SamplerPriors:
    """The priors of one sampler. Concentrations are for a list of `SAMPLED_WORDS` words."""

    prefix_states: int = 2
    suffix_states: int = 3
    stem_concentration: float = 20_000.0
    affix_concentration: float = 500.0
    mean_stem: float = 5.0
    second_stem: float = 1.0
    """A factor on the chance of going on to another stem or prefix."""
    longest_affix: int = 5
    affix_decay: float = 0.5
    word_prior: float = 0.0
    """How many uses as a stem a listed word starts with, per unit of its log inverse rank."""

    @property
    def stem(self) -> int:
        """The stem's state. Those of prefixes come before it."""
        return self.prefix_states

    @property
    def n_states(self) -> int:
        return self.prefix_states + 1 + self.suffix_states

    def concentrations(self, n_words: int) -> Float64s:
        is_stem = np.arange(self.n_states) == self.stem
        scale = math.sqrt(max(n_words, 1) / SAMPLED_WORDS)
        return np.where(is_stem, self.stem_concentration, self.affix_concentration) * scale

    def length_priors(self) -> Float64s:
        """By length and state: its prior probability."""
        lengths = np.arange(_LONGEST_STEM + 1)
        affix = self.affix_decay**lengths * ((lengths > 0) & (lengths <= self.longest_affix))
        weights = np.repeat(affix[:, None], self.n_states, axis=1)
        poisson = [self.mean_stem**n / math.factorial(n) for n in lengths.tolist()]
        weights[:, self.stem] = poisson * np.where(lengths < _SHORTEST_STEM, 1e-12, 1)
        return np.asarray(weights / weights.sum(axis=0))

    def transition_factors(self) -> Float64s:
        stem, edge = self.stem, self.n_states
        factors = np.ones((edge + 1, edge + 1))
        factors[:stem, stem + 1 :] = factors[edge, stem + 1 :] = 0
        factors[stem:edge, : stem + 1] = self.second_stem
        return factors


class SamplerData:
    """The commonest words with all their substrings numbered, shared by several samplers."""

    def __init__(self, words: WordArrays, log_inverse_rank: Float32s) -> None:
        words = words.first(SAMPLED_WORDS)
        kept = with_few_giants(words.lengths)
        words = words.take(kept)
        letter_counts = np.append(count_numbers(words.atoms), 0)
        self._letters = np.maximum(letter_counts, 1) / letter_counts.sum()
        log_inverse_rank = words.by_atom(log_inverse_rank[kept] * (words.lengths <= _LONGEST_WORD))
        words = words.chopped(_LONGEST_WORD)
        log_inverse_rank = log_inverse_rank[words.offsets[:-1]]
        chosen = np.flatnonzero(words.lengths <= _LONGEST_WORD)
        self._words = words = words.take(chosen)
        # For each atom, the strings that end with it, shortest first.
        stops = np.arange(1, len(words.atoms) + 1)
        sizes = np.minimum(stops - words.by_atom(words.offsets[:-1]), _LONGEST_STEM)
        self._first_strings = offsets_of(sizes)
        stops = np.repeat(stops, sizes)
        starts = stops - ranges(np.ones_like(sizes), sizes)
        numbers = words.number(StringTable(), starts, stops)
        shared = np.bincount(numbers) > 1
        self._strings = (np.cumsum(shared) * shared).astype(np.int32)[numbers]
        example = examples_of(self._strings, int(shared.sum()) + 1)
        self._starts, self._stops = starts[example[1:]], stops[example[1:]]
        fits = (words.lengths >= _SHORTEST_PRIOR_WORD) & (words.lengths <= _LONGEST_STEM)
        whole = self._first_strings[words.offsets[1:] - 1] + words.lengths - 1
        self._log_inverse_rank = np.zeros(len(example), np.float32)
        self._log_inverse_rank[self._strings[whole[fits]]] = log_inverse_rank[chosen[fits]]
        self._log_inverse_rank[0] = 0

    def learn(self, settings: SamplerPriors, seed: int, progress: Progress) -> HmmModel:
        """Sample, and return the model that the last few sweeps agree on."""
        words = self._words
        concentrations = settings.concentrations(len(words))
        priors = settings.length_priors() * concentrations
        counts = np.zeros((len(self._log_inverse_rank), settings.n_states), np.float32)
        counts[:, settings.stem] = settings.word_prior * self._log_inverse_rank
        sampler = Sampler(
            self._letters[words.atoms],
            words.constraints,
            words.offsets,
            self._strings,
            self._first_strings,
            counts,
            priors,
            concentrations,
            settings.transition_factors(),
            seed,
        )
        mean = np.zeros_like(counts)
        for sweep in range(_SWEEPS):
            for start, stop in chunks(len(words), "sampling", progress):
                sampler.sweep(start, stop)
            if sweep >= _SWEEPS - _AVERAGED_SWEEPS:
                mean += counts / _AVERAGED_SWEEPS
        mean = np.maximum(mean[1:] - _OWN_USE, 0)
        used = np.flatnonzero(mean.any(axis=1))
        morphs = StringTable()
        words.number(morphs, self._starts[used], self._stops[used])
        totals = sampler.state_counts() + concentrations
        with np.errstate(divide="ignore"):
            return HmmModel(
                morphs,
                -np.log(mean[used] / totals).astype(np.float32),
                -np.log(priors / totals),
                -np.log(self._letters),
                -np.log(sampler.transitions()),
            )
