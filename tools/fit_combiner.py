"""Fit the consensus combiner again: python -m tools.fit_combiner DATA"""

import argparse
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

import spacy_morphs as sm
from spacy_morphs.annotations import Annotations
from spacy_morphs.models.network import Network
from spacy_morphs.models.options import TextOptions
from spacy_morphs.segmentation._word_list import WordList
from spacy_morphs.segmentation.consensus import combiner
from spacy_morphs.segmentation.consensus.evidence import Evidence
from spacy_morphs.segmentation.labelled_words import LabelledWords
from spacy_morphs.segmentation.text_rules import TextRules
from spacy_morphs.segmentation.word_arrays import FREE, WordArrays

from .gold_sets import LANGUAGES, common_words, fitting_words, word_counts
from .made_up_languages import make_language
from .networks import train_network

FITTED_LANGUAGES = [*LANGUAGES, "hu"]
MADE_UP_LANGUAGES, MADE_UP_WEIGHT = 60, 0.3
COMMON_WORDS_WEIGHT = 0.9
TRAINING = {"units": 32, "steps": 12_000, "decay": 3e-3, "dropout": 0.2}


@dataclass
class TrainingSet:
    """The evidence for one language's labelled words under one word list, and the right cuts."""

    lang: str | None
    weight: float
    evidence: Evidence
    cuts: np.ndarray


def gather_training_sets(data):
    """Users' lists are long and short, with and without counts, so the combiner sees all kinds."""
    for lang in FITTED_LANGUAGES:
        counts, gold = word_counts(data, lang), fitting_words(data, lang)
        yield _training_set(lang, 2.0, counts, gold)
        yield _training_set(lang, 1.0, dict.fromkeys(counts, 1), gold)
        for weight, size, n_labelled in [(1.0, 30_000, None), (1.0, 4_000, None), (0.5, 700, 300)]:
            few = dict(islice(gold.items(), n_labelled))
            yield _training_set(lang, weight, dict(islice(counts.items(), size)), few)
        # Few of the languages have many prefixes, but all do when they are read backwards.
        yield _training_set(lang, 2.5, *_backwards(dict(islice(counts.items(), 20_000)), gold))
    for lang, gold in common_words().items():
        counts = sm.wordfreq_counts(lang)
        for size in (150_000, 8_000):
            yield _training_set(lang, COMMON_WORDS_WEIGHT, dict(islice(counts.items(), size)), gold)
    for seed in range(MADE_UP_LANGUAGES):
        counts, gold = make_language(seed)
        yield _training_set(None, MADE_UP_WEIGHT, counts, dict(islice(gold.items(), 300)))


def _backwards(counts, gold):
    return {word[::-1]: count for word, count in counts.items()}, {
        word[::-1]: [[morph[::-1] for morph in reversed(morphs)] for morphs in analyses]
        for word, analyses in gold.items()
    }


def _training_set(lang, weight, counts, gold):
    rules = TextRules(TextOptions(lang=lang))
    # Only listed words are ever classified, so the labelled ones join the list.
    words = WordList(rules.normalizer, counts.items(), 1, 0, gold)
    labelled = LabelledWords.of(WordArrays.of(words), Annotations(gold), rules.normalizer)
    return TrainingSet(
        lang, weight, Evidence.gather(words, labelled.indices, 0), labelled.mean_cuts()
    )


def fit(training_sets):
    means, deviations = np.array(
        [training_set.evidence.moments() for training_set in training_sets]
    ).swapaxes(0, 1)
    scales = np.sqrt((deviations**2).mean(axis=0) + means.var(axis=0)) + 1e-3
    means = means.mean(axis=0)
    features, targets, chances = [], [], []
    for training_set in training_sets:
        free = training_set.evidence.words.constraints == FREE
        features.append(training_set.evidence.features(len(free), means, scales)[free])
        targets.append(training_set.cuts[free])
        chances.append(np.full(free.sum(), training_set.weight / free.sum()))
    weights = train_network(
        np.vstack(features), np.concatenate(targets), np.concatenate(chances), **TRAINING
    )
    return Network(list(training_sets[0].evidence.columns), means, scales, *weights)


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.fit_combiner", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    target = Path(combiner.__file__).with_suffix(".json")
    parser.add_argument("-o", "--output", type=Path, default=target)
    arguments = parser.parse_args()
    arguments.output.write_text(fit(list(gather_training_sets(arguments.data))).to_json())


if __name__ == "__main__":
    main()
