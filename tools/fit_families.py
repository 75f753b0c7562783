"""Fit the networks that group inflected forms again: python -m tools.fit_families DATA"""

import argparse
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

import spacy_morphs as sm
from spacy_morphs.analysis.families import clustering as families
from spacy_morphs.analysis.families.cluster_merging import ClusterMerging
from spacy_morphs.analysis.families.lemmas import best_members, lemma_features
from spacy_morphs.analysis.families.pair_features import PairFeatures
from spacy_morphs.analysis.families.studied_words import StudiedWords
from spacy_morphs.models.network import Network, standardize
from spacy_morphs.segmentation._word_list import WordList

from .gold_sets import dictionary_lemmas, treebank_lemmas, word_counts
from .networks import train_network

# The Turkish treebank is for non-commercial use only, so no weight may learn from it.
TREEBANKS = ["en", "fi"]
DICTIONARIES = "bg cs da de el es fr hi hu is lt lv nb nl pl ro ru sv tr".split()  # noqa: SIM905
REPORTED = ["de", "tr"]  # the words of their dev files are left out
# These have long word lists in the data folder, and count double.
MAIN_LANGUAGES, MAIN_WEIGHT = ["en", "fi", "tr"], 2
# Users' lists are long and short, with and without counts: weight, words, and whether counted.
LISTS = [(2.0, 200_000, True), (0.7, 15_000, True), (0.4, 3_000, True), (0.7, 50_000, False)]
EXAMPLES = 20_000
TRAINING = {"steps": 50_000, "decay": 5e-5, "dropout": 0.03}


@dataclass
class Examples:
    names: list[str]
    features: np.ndarray
    targets: np.ndarray


@dataclass
class TrainingSet:
    """A word list. Lemmas are numbers, negative where there is none."""

    weight: float
    words: StudiedWords
    lemma: np.ndarray
    as_lemma: np.ndarray

    def are_kin(self, a, b):
        # A form that is listed under another lemma may still be the lemma of its partner.
        lemma, itself = self.lemma, self.as_lemma
        return (lemma[a] == lemma[b]) | (itself[a] == lemma[b]) | (lemma[a] == itself[b])

    def are_known(self, a, b):
        return (self.lemma[a] >= 0) & (self.lemma[b] >= 0)


def gather_training_sets(data):
    for lang in TREEBANKS + DICTIONARIES:
        listed = word_counts(data, lang) if lang in MAIN_LANGUAGES else sm.wordfreq_counts(lang)
        counts = dict(islice(listed.items(), LISTS[0][1]))
        if lang in TREEBANKS:
            lemmas = treebank_lemmas(data, lang, "train")
        else:
            reported = treebank_lemmas(data, lang, "dev") if lang in REPORTED else {}
            lemmas = dictionary_lemmas(lang, (word for word in counts if word not in reported))
        for weight, size, counted in LISTS:
            some = {word: count if counted else 1 for word, count in islice(counts.items(), size)}
            yield _training_set(
                lang, weight * (MAIN_WEIGHT if lang in MAIN_LANGUAGES else 1), some, lemmas
            )


def _training_set(lang, weight, counts, lemmas):
    segmenter = sm.train_segmenter(counts, lang=lang)
    normalizer = segmenter._rules.normalizer
    words = StudiedWords.choose(WordList(normalizer, counts.items(), 1, 0), segmenter)
    folded = {
        normalizer.fold(word): normalizer.fold(lemmas[word]) for word in counts if word in lemmas
    }
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys(folded.values()))}
    lemma = np.array([numbers.get(folded.get(word), -1) for word in words.texts])
    return TrainingSet(
        weight, words, lemma, np.array([numbers.get(word, -2) for word in words.texts])
    )


def _pair_examples(training_set):
    pair_features = PairFeatures(training_set.words)
    a, b = pair_features.pairs.sides
    chosen = _draw(training_set.are_known(a, b), a)
    return _examples(pair_features.features(chosen), training_set.are_kin(a, b)[chosen])


def _lemma_examples(training_set):
    pairs = PairFeatures(training_set.words).pairs
    kin = training_set.are_kin(*pairs.sides) & training_set.are_known(*pairs.sides)
    founders = families.group(training_set.words, pairs.both, kin.astype("f4"), 0.3)
    is_lemma = training_set.as_lemma == training_set.lemma[founders]
    has_choice = (np.bincount(founders) > 1) & (np.bincount(founders, is_lemma) > 0)
    chosen = _draw(has_choice[founders], founders)
    features = lemma_features(training_set.words, founders)
    return _examples({name: row[chosen] for name, row in features.items()}, is_lemma[chosen])


def _merging_examples(training_set, pair_network, lemma_network):
    words, pair_features = training_set.words, PairFeatures(training_set.words)
    chances = families.classify_pairs(pair_features, pair_network)
    founders = families.group(words, pair_features.pairs.both, chances)
    cluster_merging = ClusterMerging(words, pair_features.pairs, chances, founders, lemma_network)
    # A family has the lemma of its commonest word that has one.
    a, b = best_members(founders, (training_set.lemma >= 0).astype(int))[cluster_merging.founders.T]
    chosen = _draw(training_set.are_known(a, b), cluster_merging.founders[:, 0])
    features = {name: row[chosen] for name, row in cluster_merging.features().items()}
    return _examples(features, training_set.are_kin(a, b)[chosen])


def _draw(allowed, ranks):
    """Common words count for more, as they do in any text."""
    chances = allowed / (ranks + 200) ** 0.75
    return np.random.default_rng(0).choice(len(ranks), EXAMPLES, p=chances / chances.sum())


def _examples(features, targets):
    return Examples(list(features), np.array(list(features.values()), "f2"), targets.astype("f4"))


def fit(training_sets):
    chances = np.repeat([training_set.weight for training_set in training_sets], EXAMPLES)
    pair_features = _fit(list(map(_pair_examples, training_sets)), chances, units=48)
    lemmas = _fit(list(map(_lemma_examples, training_sets)), chances, units=16)
    examples = [
        _merging_examples(training_set, pair_features, lemmas) for training_set in training_sets
    ]
    return families.Classifiers(pair_features, lemmas, _fit(examples, chances, units=24))


def _fit(examples, chances, units):
    features = np.hstack([each.features for each in examples]).astype("f4")
    means, scales = features.mean(axis=1), features.std(axis=1) + 1e-3
    rows = np.ascontiguousarray(standardize(features, means, scales).T)
    targets = np.concatenate([each.targets for each in examples])
    weights = train_network(rows, targets, chances, units=units, **TRAINING)
    return Network(examples[0].names, means, scales, *weights)


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.fit_families", description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    classifiers = fit(list(gather_training_sets(parser.parse_args().data)))
    for name, network in classifiers._asdict().items():
        Path(families.__file__).with_name(f"{name}.json").write_text(network.to_json())


if __name__ == "__main__":
    main()
