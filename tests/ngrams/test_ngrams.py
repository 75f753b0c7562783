"""Training n-gram models: smoothing, growing, pruning and clustering."""

import math
import warnings
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from ngram_twins import KneserNeyTwin, count_ngrams, markov_text, nodes_of
from spacy_morphs.ngrams._tuning import held_out_cost

TRAIN, HELD, TEST = markov_text(900), markov_text(200, 1), markov_text(300, 2)

sentences = st.lists(st.lists(st.sampled_from("aaabbcd"), min_size=1, max_size=9), min_size=1)
choices = st.one_of(
    st.fixed_dictionaries({"order": st.integers(1, 6)}),
    st.fixed_dictionaries({"grow_threshold": st.sampled_from([0.001, 0.02])}),
    st.fixed_dictionaries({"order": st.just(4), "prune_threshold": st.floats(0, 3)}),
    st.fixed_dictionaries({"size": st.integers(8, 60), "cluster": st.booleans()}),
    st.fixed_dictionaries(
        {"size": st.integers(8, 60), "order": st.just(3), "grow": st.just(False)}
    ),
)


def check_against_twin(model, text, histories):
    twin = KneserNeyTwin(model, text)
    for history in histories:
        found = model.distribution(history)
        assert sum(found.values()) == pytest.approx(1, abs=1e-5)
        assert found == pytest.approx(
            {u: twin.probability(history, u) for u in found}, rel=1e-3, abs=0
        )


@given(sentences, st.none() | sentences, choices, st.sampled_from(["modified", "interpolated"]))
def test_every_history_sums_to_one_and_agrees_with_the_twin(text, held_out, options, smoothing):
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "the text gives only")
        model = sm.train_ngrams(text, held_out=held_out, smoothing=smoothing, **options)
    assert len(model) <= options.get("size", math.inf)
    check_against_twin(model, text, {*nodes_of(model), *count_ngrams(text[:3], 5), ("d", "d", "c")})


@pytest.mark.parametrize(
    "options",
    [{}, {"size": 400, "spell_unknown": True}, {"size": 200, "cluster": True}, {"order": 3}],
    ids=str,
)
def test_larger_models_agree_with_the_twin(options):
    model = sm.train_ngrams(TRAIN, held_out=HELD, **options)
    check_against_twin(model, TRAIN, {*nodes_of(model)[::23], *count_ngrams(TEST[:4], 4)})


def test_text_that_was_set_aside_for_tuning_is_counted_in_the_end():
    text = [*TRAIN, *HELD]
    model = sm.train_ngrams(iter(text), size=400)
    assert model.info()["tuned_on"] == "training text"
    check_against_twin(model, text, nodes_of(model)[::9])


def test_an_order_alone_gives_every_ngram_and_the_textbook_discounts():
    model, counts = sm.train_ngrams(TRAIN, order=3), count_ngrams(TRAIN, 3)
    assert set(nodes_of(model)[1:]) == {*counts, ("<s>",), ("<unk>",)}
    assert len(model) == len(counts) + 2
    n = Counter(count for ngram, count in counts.items() if len(ngram) == 3)
    y = n[1] / (n[1] + 2 * n[2])
    expected = [k - (k + 1) * y * n[k + 1] / n[k] for k in (1, 2, 3)]
    assert model.info()["discounts"][2] == pytest.approx(expected, abs=1e-6)
    plain = sm.train_ngrams(TRAIN, order=3, smoothing="interpolated")
    assert plain.info()["discounts"][2] == pytest.approx([y] * 3, abs=1e-6)


@pytest.mark.parametrize("smoothing", ["modified", "interpolated"])
def test_tuning_lowers_the_held_out_cost_that_it_reports(smoothing):
    plain = sm.train_ngrams(TRAIN, order=4, smoothing=smoothing)
    tuned = sm.train_ngrams(TRAIN, held_out=HELD, order=4, smoothing=smoothing)
    total = tuned.score(HELD).total
    assert total.log_prob > plain.score(HELD).total.log_prob
    per_unit = -total.log_prob / math.log(2) / (total.words + total.sentences)
    assert tuned.info()["curve"][-1] == pytest.approx(per_unit, abs=1e-3)


def test_the_gradient_of_the_discounts_is_the_slope_of_the_cost():
    tallies = np.array([[3, 1, 2, 4, 1], [1, 1, 0, 2, 1]]) / [[20], [5]]
    links = [np.array(each, np.int32) for each in ([2, 2, 1], [1, 0, 1, 0, 0], [2, 5, 0, 1, 0])]
    discounts = np.array([[0.5, 0.9, 1.4], [0.7, 1.1, 1.6]])
    cost, gradient = held_out_cost(discounts, tallies, *links, 0.1)
    for place in np.ndindex(2, 3):
        moved = discounts.copy()
        moved[place] += 1e-7
        slope = (held_out_cost(moved, tallies, *links, 0.1)[0] - cost) / 1e-7
        assert gradient[place] == pytest.approx(slope, abs=1e-5)


@pytest.mark.parametrize("size", [28, 100, 1001, 6000])
@pytest.mark.parametrize("options", [{}, {"order": 5, "grow": False}], ids=str)
def test_the_size_is_met_exactly(size, options):
    model = sm.train_ngrams(TRAIN, held_out=HELD, size=size, **options)
    nodes = set(nodes_of(model))
    assert len(model) == len(nodes) - 1 == size
    assert all(node[1:] in nodes for node in nodes)


def test_more_ngrams_predict_better_and_clusters_help_when_there_are_few():
    def bits(**options):
        model = sm.train_ngrams(TRAIN, held_out=HELD, **options)
        assert len(model) == options["size"]
        return model.score(TEST).cross_entropy

    assert bits(size=1000) < bits(size=200) < bits(size=50)
    assert bits(size=200, cluster=True) < bits(size=200) - 0.02


def test_growing_finds_a_long_dependency():
    text = [[first, *"mmmmmmm", first.upper()] for first in "ab"] * 50
    assert sm.train_ngrams(text, size=70).distribution(["<s>", "a", *"mmmmmmm"])["A"] > 0.9


def test_sizes_that_cannot_be_met_give_a_warning():
    with pytest.warns(sm.MorphsWarning, match="gives only 11 n-grams"):
        assert len(sm.train_ngrams(["a b"], size=1000)) == 11
    with pytest.warns(sm.MorphsWarning, match="only the 10 commonest"):
        model = sm.train_ngrams(TRAIN, size=20)
    assert len(model) == 20
    assert sum(model.distribution().values()) == pytest.approx(1)


def test_tiny_text_gets_fallback_discounts():
    text = [["a", "b", "a", "b"]] * 10
    model = sm.train_ngrams(text, order=3)
    assert model.info()["fallback_orders"] == [1, 2, 3]
    assert model.info()["discounts"] == [[0.5, 1, 1.5]] * 3
    check_against_twin(model, text, nodes_of(model))


@pytest.mark.parametrize("order", [1, 10])
def test_extreme_orders_with_70000_distinct_tokens(order, tmp_path):
    text = [[f"t{i + j}" for j in range(10)] for i in range(0, 70_000, 10)]
    sm.train_ngrams(text, order=order).save(tmp_path / "model")
    model = sm.load(tmp_path / "model")
    assert (model.order, len(model.vocabulary)) == (order, 70_003)
    seen, backwards = model.log_prob(text[-1]), model.log_prob(text[-1][::-1])
    assert seen == pytest.approx(backwards) if order == 1 else seen > backwards + 50


def test_rare_units_become_unknown():
    model = sm.train_ngrams(["a b", "a c", "a d"], order=2, min_count=2)
    assert model.vocabulary == ("<unk>", "<s>", "</s>", "a")
    assert model.distribution(["a"])["<unk>"] > 0.5
    assert model.log_prob("a x") < -10
    with pytest.raises(sm.OptionError, match="spell_unknown is needed"):
        sm.train_ngrams(["a b", "a c"], min_count=2, spell_unknown=False)


def test_lines_token_lists_and_framed_sentences_give_the_same_bytes():
    expected = sm.train_ngrams(TRAIN, size=300).to_bytes()
    framed = [f"<s> {' '.join(tokens)}\u2003</s>\n" for tokens in TRAIN]
    assert sm.train_ngrams(["", *framed, " "], size=300).to_bytes() == expected
    assert sm.train_ngrams(map(tuple, TRAIN), size=300).to_bytes() == expected


def test_training_stops_when_progress_raises():
    stages = []

    def progress(stage, done, total):
        stages.append(stage)
        if stage == "pruning":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sm.train_ngrams(TRAIN, size=100, progress=progress)
    assert list(dict.fromkeys(stages)) == ["reading", "growing", "pruning"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("a b", {}, "list of sentences"),
        ([], {}, "no tokens"),
        (["", "<s> </s>"], {}, "no tokens"),
        ([["a", 1]], {}, "must be strings"),
        ([None], {}, "list of tokens"),
        ([b"a b"], {}, "must be strings"),
        ({"walk": 3}, {}, "list of sentences"),
        (["a"], {"held_out": "held.txt"}, "held_out must be"),
        (["a"], {"held_out": []}, "held_out holds no tokens"),
        (["a"], {"sise": 10}, "Did you mean 'size'"),
        (["a"], {"order": 0}, "from 1 to 64"),
        (["a"], {"size": 1e6}, "whole number"),
        (["a"], {"cluster": True}, "needs a size"),
        (["a"], {"size": 10, "prune_threshold": 1}, "not both"),
        (["a"], {"grow": False}, "needs an order"),
        (["a"], {"min_count": 2}, "min_count"),
        (["a"], {"units": "bytes"}, "one of"),
        (["a"], {"units": "letters", "marker": "both"}, "already cut"),
        (["a"], {"segmenter": "fi.morphs"}, "must come from load"),
    ],
)
def test_bad_input_is_refused(text, options, message):
    with pytest.raises(sm.MorphsError, match=message):
        sm.train_ngrams(text, **options)
