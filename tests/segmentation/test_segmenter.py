"""What holds for every method."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import spacy_morphs as sm


def test_regular_words_are_cut(model):
    assert model.segment("jumped") == ["jump", "ed"]
    assert model.segment("") == []


def test_each_hyphen_is_a_morph(method):
    model = sm.train_segmenter(["-ko-ko", "--", "ko"], method=method)
    assert model.segment_batch(["-ko-ko", "--"]) == [["-", "ko", "-", "ko"], ["-", "-"]]


@pytest.mark.parametrize("word", ["a", "ab", "a" * 500, "ß" * 250], ids=len)
def test_one_word_is_enough_to_train(method, word):
    assert "".join(sm.train_segmenter([word], method=method).segment(word)) == word


def test_line_order_does_not_change_the_bytes(counts, method):
    fixed = {"Walker": ["Walker"], "walker": ["wal", "ker"]}
    items = [("Walker", 2), *counts.items()]
    forward = sm.train_segmenter(dict(items), method=method, fixed=fixed)
    backward = sm.train_segmenter(dict(reversed(items)), method=method, fixed=fixed)
    assert forward.to_bytes() == backward.to_bytes()


def test_threads_share_a_model(model, counts):
    rng, known = random.Random(0), list(counts)
    jobs = [
        ["".join(rng.sample(known, 2)) + rng.choice("s-é!ß") for _ in range(500)] for _ in range(8)
    ]
    shared = sm.from_bytes(model.to_bytes())

    def work(segmenter, words):
        return list(segmenter.segment_batch(words)), segmenter.segment_text(" ".join(words))

    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(work, [shared] * len(jobs), jobs))
    assert results == [work(model, words) for words in jobs]


def test_answers_outlast_the_cache(baseline):
    words = [f"walked{i}" for i in range(300_000)]
    assert baseline.segment_batch(words).ends.reshape(-1, 3)[:, :2].tolist() == [[4, 6]] * len(
        words
    )


def test_pickle_keeps_the_model(model):
    assert pickle.loads(pickle.dumps(model)).to_bytes() == model.to_bytes()


def test_a_token_past_the_limit_comes_back_whole(model):
    assert len(model.segment("walked-" * 71 + "cup")) > 1
    for token in ["walked-" * 71 + "cups", "ß-" * 200, "walked" * 100_000]:
        assert model.segment(token) == model.sample(token) == [token]
        assert [morphs for morphs, _ in model.nbest(token, 3)] == [[token]]
        assert model.segment_text(token) == token


def test_training_reports_words_past_the_limit(method):
    with pytest.warns(sm.MorphsWarning, match="skipped 1 token"):
        model = sm.train_segmenter(["walk", "x" * 501], method=method)
    assert model.info()["word_types"] == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "no words"),
        (["", "12", "?!", "https://example.org"], "no words"),
        ("walk", "read_counts"),
        (Path("words.txt"), "read_counts"),
        (["the cat walked home\n"], "count_words"),
        ([b"walk"], "must be strings"),
        ([["walk"]], "must be strings"),
        ({"walk": -1}, "'walk' is -1"),
        ({"walk": 1.5}, "not a whole number"),
        ({"walk": float("nan")}, "not a whole number"),
        ({"walk": "3"}, "not a whole number"),
        ({"walk": 2**53, "talk": 1}, "add up"),
    ],
)
def test_unusable_words_are_refused(words, message):
    with pytest.raises(sm.InputError, match=message):
        sm.train_segmenter(words)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "method must be one of"),
        ({"corpus_wieght": 1}, "Did you mean 'corpus_weight'"),
        ({"corpus_weight": 0}, "corpus_weight must be from"),
        ({"corpus_weight": float("nan")}, "corpus_weight must be from"),
        ({"seed": -1}, "seed must be from"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"weighting": "ones"}, "types, log, tokens"),
        ({"fold_case": "no"}, "fold_case must be a bool"),
        ({"units": "sz"}, "units must be a list"),
        ({"protected": "walk"}, "protected must be a list"),
        ({"fixed": {"walk": "wa lk"}}, "must be a list"),
        ({"no_split": "("}, "not a regular expression"),
    ],
    ids=str,
)
def test_wrong_options_are_refused(options, message):
    with pytest.raises(sm.OptionError, match=message):
        sm.train_segmenter(["walk"], **{"method": "baseline", **options})


def test_a_model_works_on_after_a_wrong_call(model):
    for call, argument in [
        (model.segment, None),
        (model.segment_batch, "walked"),
        (model.segment_batch, ["walk", 5]),
        (model.segment_text, b"walked"),
        (sm.join_text, b"walked"),
    ]:
        with pytest.raises(sm.InputError):
            call(argument)
        assert model.segment_batch(["walked"]) == [["walk", "ed"]]


def test_every_method_keeps_its_training_curve(model):
    curve = model.info()["curve"]
    assert len(curve) > 1 and curve[-1] > 0
    assert model.method != "consensus" or curve[-1] < curve[0] / 2


def test_an_unseen_compound_is_cut_with_offsets(model):
    batch = model.segment_batch(["greenteacup", "", "walked"])
    assert list(batch) == [["green", "tea", "cup"], [], ["walk", "ed"]]
    assert (batch.offsets.tolist(), batch.ends.tolist()) == ([0, 3, 3, 5], [5, 8, 11, 4, 6])
