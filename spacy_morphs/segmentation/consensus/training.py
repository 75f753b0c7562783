"""Consensus training: classify the cuts of some words slowly, then distil a quick model."""

import dataclasses

import numpy as np

from ..._core.arrays import Float32s, Int64s, logistic
from ..labelled_words import LabelledWords
from ..training_words import TrainingJob
from ..word_arrays import FREE, LETTERS_PER_WORD, WordArrays, affordable, with_few_giants
from . import combiner
from .distillation_data import DistillationData
from .evidence import MOST_WORDS, Evidence
from .semi_crf import SemiCrf
from .semi_crf_training import Schedule, learn_semi_crf

_CLASSIFIED_WORDS, _ALWAYS_CLASSIFIED = 60_000, 10_000
# Words up to about this rank are equally likely to be classified, and rarer ones less so.
_COMMON_RANK = 30_000
# A missed cut and a false one cost alike, which is best met by cutting a little below even odds.
_LOG_ODDS_SHIFT = 0.55
# A short list shows few of the language's affixes, so it gets this much more per factor of ten.
_SHORT_LIST_SHIFT, _MOST_SHORT_LIST_SHIFT = 0.22, 0.35
_TRUST_WITH_LABELS = 0.3
# Dense evidence takes 1.2 kB a letter, and so many labels need little help from it.
_MOST_TAGGER_LETTERS = 200_000
_TAGGER = Schedule(4, 1, 1, epochs=25, rate=0.2, feature_rate=0.045, caution=1.0)
_STUDENT = Schedule(4, 4, 1, epochs=3, rate=0.1)
_FEWEST_STUDENT_STEPS = 30_000
_WATCHED_WORDS = 2000


def train_decoder(job: TrainingJob, seed: int) -> tuple[SemiCrf, list[float]]:
    """With the curve: by epoch, the cross-entropy to the consensus in bits per possible cut."""
    labelled = LabelledWords.of(WordArrays.of(job.words), job.annotations, job.rules.normalizer)
    classified = _choose_words(job.lengths, labelled.indices, seed)
    evidence = Evidence.gather(job.words, classified, seed, job.progress)
    log_odds = combiner.log_odds(evidence)
    gold, n_labelled = labelled.mean_cuts(), len(labelled.indices)
    shortfall = max(np.log10(_COMMON_RANK / len(job.words)), 0)
    shift = _LOG_ODDS_SHIFT + min(_SHORT_LIST_SHIFT * shortfall, _MOST_SHORT_LIST_SHIFT)
    if (evidence.words.constraints[: len(gold)] == FREE).any():
        log_odds = _adapt_to_labels(evidence, log_odds, gold, n_labelled, seed, job)
        shift = _LOG_ODDS_SHIFT
    targets = logistic(log_odds + shift).astype(np.float32)
    targets[: len(gold)] = gold
    data = DistillationData.of(
        evidence.words, targets, classified, n_labelled, seed, job.rare.is_rare[classified]
    )
    # A step takes time by the length of its word, so very long words get fewer.
    letters = int(data.words.lengths[data.order].sum())
    steps = max(len(data.order), letters // LETTERS_PER_WORD)
    rounds = min(_FEWEST_STUDENT_STEPS // steps + 1, 30)
    data = dataclasses.replace(data, order=np.tile(data.order, rounds))
    # In a short list, a string that is seen once is already common.
    schedule = dataclasses.replace(
        _STUDENT, least_count=min(_STUDENT.least_count, len(classified) // 2000 + 1)
    )
    sample = np.arange(len(classified))[:: len(classified) // _WATCHED_WORDS + 1]
    watched, curve = evidence.words.take(sample), []
    free = np.flatnonzero(watched.constraints == FREE)
    wanted = targets[evidence.words.positions(sample)[free]]

    def watch(crf: SemiCrf) -> None:
        chances = watched.cut_probabilities(crf.model())[free].clip(1e-6, 1 - 1e-6)
        bits = -wanted * np.log2(chances) - (1 - wanted) * np.log2(1 - chances)
        curve.append(round(float(bits.sum()) / max(len(bits), 1), 4))

    crf, _ = learn_semi_crf(data, schedule, seed, job.progress, watch=watch)
    crf.round_for_saving()
    return crf, curve


def _choose_words(lengths: Int64s, labelled: Int64s, seed: int) -> Int64s:
    """The labelled words first, then a sample of the others that leans to common ones."""
    ranks = np.setdiff1d(with_few_giants(lengths[: affordable(lengths, MOST_WORDS)]), labelled)
    lots = np.random.PCG64(seed).random_raw(len(ranks)) * np.sqrt(ranks + _COMMON_RANK)
    lots[ranks < _ALWAYS_CLASSIFIED] = 0
    ranks = ranks[np.argsort(lots, kind="stable")]
    return np.append(labelled, np.sort(ranks[: affordable(lengths[ranks], _CLASSIFIED_WORDS)]))


def _adapt_to_labels(
    evidence: Evidence,
    log_odds: Float32s,
    gold: Float32s,
    n_labelled: int,
    seed: int,
    job: TrainingJob,
) -> Float32s:
    """The log-odds of a tagger that has learned the labelled words on top of the same evidence."""
    words = evidence.words
    columns = dict(evidence.columns)
    columns["combiner"], columns["free"] = log_odds[:-1], np.ones(len(words.atoms), np.float32)
    evidence = Evidence(words, columns)
    means, deviations = evidence.moments()
    scales = deviations + 0.01
    # These two matter most, and a feature learns faster for being larger.
    means[-2:], scales[-2:] = 0, (1, 1 / 3)
    chosen = np.arange(n_labelled)[:: len(gold) // _MOST_TAGGER_LETTERS + 1]
    at = words.positions(chosen)
    at[-1] = 0
    taught = Evidence(words.take(chosen), {name: row[at[:-1]] for name, row in columns.items()})
    base = _TRUST_WITH_LABELS * log_odds
    tagger, weights = learn_semi_crf(
        DistillationData(taught.words, gold[at], np.arange(len(chosen)), chosen[:0]),
        _TAGGER,
        seed,
        job.progress,
        base[at],
        taught.features(len(at), means, scales),
    )
    extra = base + np.hstack(list(evidence.project(weights, means, scales)))[0]
    chances = tagger.model().cut_probabilities(words.atoms, words.constraints, words.offsets, extra)
    chances = chances.clip(1e-6, 1 - 1e-6)
    return np.log(chances / (1 - chances)).astype(np.float32)
