"""Learning one level of constructions: classes, candidates, and rounds of trials."""

from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Int32s, Int64s, UInt8s, UInt32s, count_numbers, renumber
from ...progress import Progress, chunks
from ..classes.search import default_class_count, exchange_words
from ._gapped_ngrams import GappedNgrams
from ._search import ConstructionSearch
from .association import associate
from .candidates import Candidates, choose_candidates, pause_rates
from .level import Level
from .options import ConstructionOptions
from .weights import weigh

_MOST_CLASSES = 64
_LEAST_CLASSED = 4  # uses. A rarer word would be classed by the very slot that is to be judged
_MOST_CLASSED = 30_000
_CLASS_EPOCHS = 4
_CLASS_TOLERANCE = 0.02
_TOLERANCE = 0.002  # of the cost


@dataclass(frozen=True)
class LevelJob:
    text: UInt32s
    roles: UInt8s
    unknown: int
    options: ConstructionOptions
    progress: Progress | None = None
    needs_slot: bool = False


def learn_level(job: LevelJob) -> tuple[Level, list[float]]:
    """The constructions, and the cost in nats at the start and after each round."""
    counts = count_numbers(job.text[1:], len(job.roles))
    groups = classify(job, counts)
    search, candidates = prepare(job, counts, groups)
    curve = run_rounds(search, job)
    uses, fillers, alone = search.uses(), search.filler_counts(), search.word_counts()
    del search
    parts = _complete_parts(candidates, uses, fillers, counts)
    kept = np.flatnonzero(uses)
    scores = associate(parts[kept], int(counts.sum()))
    fillers[:, 0] = np.searchsorted(kept, fillers[:, 0])
    patterns, lengths = candidates.patterns[kept], candidates.lengths[kept]
    at_edge = candidates.definitions[kept, 1] != 0
    weights = weigh(patterns, at_edge, uses[kept], fillers, alone, job.roles, groups, job.unknown)
    level = Level(patterns, lengths, parts[kept], int(counts.sum()), job.roles, groups, *weights)
    return level.select(np.flatnonzero(job.options.passes(scores))), curve


def classify(job: LevelJob, counts: Int64s) -> Int32s:
    """The class of each word. Rare words share one."""
    common = np.flatnonzero(counts >= _LEAST_CLASSED)
    common = common[(common != 0) & (common != job.unknown)]
    common = common[np.argsort(-counts[common], kind="stable")[:_MOST_CLASSED]]
    ranks = np.full(len(counts), len(common) + 1, np.uint32)
    ranks[0], ranks[common] = 0, np.arange(1, len(common) + 1)
    ranked = job.text.copy()
    renumber(ranked, ranks)
    n_classes = job.options.n_classes or default_class_count(len(common), _MOST_CLASSES)
    exchange, _ = exchange_words(
        ranked, len(common) + 2, n_classes, _CLASS_EPOCHS, _CLASS_TOLERANCE, job.progress
    )
    return exchange.word_classes()[ranks]


def prepare(job: LevelJob, counts: Int64s, groups: Int32s) -> tuple[ConstructionSearch, Candidates]:
    options = job.options
    assert options.min_count is not None and options.lexicon_weight is not None
    if job.progress:
        job.progress("indexing", 0, 0)
    rates = pause_rates(job.text, job.roles, counts, groups)
    ngrams = GappedNgrams(
        job.text, job.roles, options.min_count, options.max_length, not options.fixed_expressions
    )
    candidates = choose_candidates(
        ngrams, job.text, job.roles, counts, rates, options, job.needs_slot
    )
    search = ConstructionSearch(
        ngrams,
        job.unknown,
        counts,
        groups,
        rates,
        candidates.definitions,
        candidates.least_selections,
        options.lexicon_weight,
    )
    return search, candidates


def run_rounds(search: ConstructionSearch, job: LevelJob) -> list[float]:
    curve = [search.cost]
    uses = search.uses()
    hopeful = np.arange(len(uses))
    for number in range(1, job.options.max_epochs + 1):
        waiting = hopeful[uses[hopeful] == 0]
        gains = search.estimate(waiting)
        order = waiting[np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > 0)]]
        if number == 1:  # one that gains nothing from bare words gains nothing later
            hopeful = np.sort(order)
        for start, stop in chunks(len(order), f"round {number}", job.progress):
            search.try_adding(order[start:stop])
        # Later constructions take uses from earlier ones, which may then not pay for themselves.
        search.try_removing(np.flatnonzero(search.uses()))
        uses = search.uses()
        curve.append(search.cost)
        if curve[-2] - curve[-1] < _TOLERANCE * curve[-1]:
            break
    return curve


def _complete_parts(
    candidates: Candidates, uses: Int64s, fillers: Int64s, counts: Int64s
) -> Int64s:
    """With one fixed word, the parts are that word and the set of its fillers."""
    takers = np.bincount(fillers[:, 0], counts[fillers[:, 1]], len(uses)).astype(np.int64)
    lone = np.column_stack([uses, counts[candidates.patterns.max(axis=1, initial=0)], takers])
    is_lone = np.count_nonzero(candidates.patterns, axis=1) == 1
    return np.where(is_lone[:, None], lone, candidates.parts)
