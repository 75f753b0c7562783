import math
from collections import Counter

import numpy as np
import pytest

import spacy_morphs as sm
from spacy_morphs.models.options import TextOptions
from spacy_morphs.segmentation._word_list import WordList
from spacy_morphs.segmentation.baseline import training as baseline_training
from spacy_morphs.segmentation.baseline.options import BaselineOptions
from spacy_morphs.segmentation.baseline.search import BaselineSearch
from spacy_morphs.segmentation.baseline.tuning import climb, hold_out, solve
from spacy_morphs.segmentation.text_rules import TextRules
from spacy_morphs.segmentation.training_words import AnalysedWords
from toy_language import toy_analyses

GOLD = toy_analyses(1500)
WORDS = list(GOLD)
LABELS, DEV, TEST = ({w: GOLD[w] for w in WORDS[i : i + 200]} for i in (0, 200, 400))


def train(words=WORDS, **options):
    return sm.train_segmenter(words, method="baseline", **options)


def f1(model):
    return sm.evaluate(TEST, model).f_score


@pytest.fixture
def runs(monkeypatch):
    """The words and options of each run of training."""
    seen = []

    def spy(words, weights, options):
        seen.append((words.texts(), options))
        return BaselineSearch(words, weights, options)

    monkeypatch.setattr(baseline_training, "BaselineSearch", spy)
    return seen


def test_the_label_term_is_morfessors():
    words = AnalysedWords.from_analyses(
        [(3, ["walk"]), (2, ["walk", "ed"]), (1, ["talk", "ed"]), (1, ["talk", "s"])]
    )
    normalizer = TextRules(TextOptions()).normalizer
    listed = WordList(normalizer, words.items(), 1, 0)
    search = BaselineSearch(listed, np.asarray(listed.counts), BaselineOptions())
    search.start_from(words, "")
    assert search.trainer.cost == pytest.approx(66.209497279)
    labels = {"walked": [["wal", "ked"], ["walk", "ed"]], "talks": [["talk", "s"]]}
    search.label(normalizer, labels, {"walked": 2, "talks": 1})
    search.trainer.annotation_weight = 3.5
    search._labels.choose()
    assert search.trainer.cost == pytest.approx(66.209497279 + 45.926671638)


@pytest.mark.parametrize("weighting", ["types", "log", "tokens"])
@pytest.mark.parametrize("annotation_weight", [None, 0])
def test_a_labelled_word_comes_out_as_labelled(weighting, annotation_weight):
    labels = {"replay": ["re", "play"], "isn't": ["is", "n't"], "x-ray": ["x-ray"], "1,5": ["1,5"]}
    labels |= {word: [word[:1], word[1:]] for word in WORDS[:60]}
    counts = dict.fromkeys(WORDS, 3) | {"replay": 10**6, "replayed": 50}
    model = train(
        counts, annotations=labels, weighting=weighting, annotation_weight=annotation_weight
    )
    model = sm.from_bytes(model.to_bytes())
    assert {word: model.segment(word) for word in labels} == labels
    assert model.segment("ISN’T") == ["IS", "N’T"]


def test_the_likeliest_alternative_is_chosen():
    word = next(word for word in WORDS if len(GOLD[word]) == 4)
    model = train(annotations={word: [[word[:1], word[1:]], GOLD[word]]}, annotation_weight=0)
    assert model.segment(word) == GOLD[word]


@pytest.mark.parametrize("algorithm", ["recursive", "viterbi"])
def test_labels_help_with_other_words(algorithm):
    options = {"corpus_weight": 2, "algorithm": algorithm}
    assert f1(train(annotations=LABELS, **options)) > f1(train(**options)) + 0.05


def test_counts_equal_a_recount():
    model = train(annotations=LABELS)
    assert model.lexicon == Counter(morph for _, morphs in model._words for morph in morphs)


def test_annotations_alone():
    model = train([], annotations=LABELS)
    assert {word: model.segment(word) for word in LABELS} == LABELS
    assert f1(model) > f1(train(list(LABELS)))


def test_the_order_of_labels_does_not_matter():
    backwards = dict(reversed(LABELS.items()))
    assert train(annotations=LABELS).to_bytes() == train(annotations=backwards).to_bytes()


def test_given_weights_are_kept_and_need_no_trials(runs):
    info = train(annotations=LABELS, corpus_weight=0.7, annotation_weight=12).info()
    assert (info["corpus_weight"], info["annotation_weight"], len(runs)) == (0.7, 12, 1)


def test_few_labels_weigh_less():
    def share(n_labels):
        model = train(annotations={word: GOLD[word] for word in WORDS[:n_labels]})
        return model.info()["annotation_weight"] * n_labels / model._n_words

    assert (share(1), share(16)) == (1, 4)


@pytest.mark.parametrize("start", [0.001, 8, 1000])
def test_dev_tunes_the_weight_and_is_not_learned(start):
    tuned = train(dev=DEV, corpus_weight=start)
    assert f1(tuned) > f1(train(corpus_weight=start)) + 0.2
    assert tuned.lexicon == train(corpus_weight=tuned.corpus_weight).lexicon
    assert not tuned._rules.fixed


def test_labelled_words_in_dev_are_not_tuned_on(monkeypatch):
    scored = set()

    def spy(gold, predicted):
        scored.update(gold)
        return sm.evaluate(gold, predicted)

    monkeypatch.setattr(baseline_training, "evaluate", spy)
    train(annotations=LABELS, dev=LABELS | DEV)
    assert scored == set(DEV)


def test_trials_are_short_and_the_last_run_is_whole(runs, monkeypatch):
    monkeypatch.setattr(baseline_training, "_TRIAL_WORDS", 500)
    counts = {word: rank for rank, word in enumerate(WORDS, 1)}
    train(counts, annotations=LABELS, max_epochs=1)
    *trials, (last_words, _) = runs
    assert len(trials) >= 5
    assert all(set(words) == {*WORDS[-500:], *LABELS} for words, _ in trials)
    assert {options.max_epochs for _, options in runs} == {1}
    assert set(last_words) == set(WORDS)


@pytest.mark.parametrize("target", [200, 600])
def test_target_morphs(target):
    assert len(train(target_morphs=target).lexicon) == pytest.approx(target, rel=0.05)


@pytest.mark.parametrize("target", [2.5, 4.0])
def test_target_morph_length(target):
    model = train(target_morph_length=target)
    assert len(model._words.text) / sum(model.lexicon.values()) == pytest.approx(target, rel=0.05)


def test_a_target_out_of_reach_gives_a_warning():
    with pytest.warns(sm.MorphsWarning, match="lexicon size of 500"):
        model = train(["walk", "walked", "talks"], target_morphs=500)
    assert 0 < len(model.lexicon) < 500


def test_one_aim_at_a_time():
    with pytest.raises(sm.OptionError, match="not to both"):
        train(dev=DEV, target_morphs=100)


def test_hold_out_divides_by_seed():
    kept, held = hold_out(LABELS, 0.25, 1)
    assert (len(kept), len(held), kept | held) == (150, 50, LABELS)
    assert held != hold_out(LABELS, 0.25, 2)[1]


@pytest.mark.parametrize("peak, found", [(0.125, 0.125), (1, 1), (16, 16), (1000, 64)])
def test_climb(peak, found):
    assert climb(lambda x: -abs(math.log(x / peak)), 1, [4, 2], (0.01, 100)) == found


@pytest.mark.parametrize("target, found", [(1, 0.01), (30, 9), (1e9, 1e4)])
def test_solve(target, found):
    weight = solve(lambda x: 10 * x**0.5, target, 1, 0.001, (1e-4, 1e4))
    assert weight == pytest.approx(found, rel=0.003)
