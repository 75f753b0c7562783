"""Consensus, Categories-MAP, and what they add to every method."""

import json
import math
import random
from collections import Counter
from itertools import islice

import numpy as np
import pytest
import spacy
from hypothesis import given, strategies as st

import spacy_morphs as sm
from spacy_morphs import progress
from spacy_morphs.models.network import Network
from spacy_morphs.segmentation._word_list import WordList
from spacy_morphs.segmentation.categories.morph_usage import perplexities
from spacy_morphs.segmentation.compounds import compound_parts
from spacy_morphs.segmentation.consensus.affix_statistics import affix_statistics
from spacy_morphs.segmentation.consensus.combiner import log_odds, shipped_combiner
from spacy_morphs.segmentation.consensus.evidence import Evidence
from spacy_morphs.segmentation.word_arrays import WordArrays
from spacy_morphs.text._normalizer import Normalizer
from spacy_morphs.text.characters import Characters
from toy_language import toy_analyses, toy_counts


@pytest.fixture(scope="module")
def toy():
    """Words to learn from, and analyses of other words with the same stems and endings."""
    analyses = toy_analyses(3000)
    return dict(islice(toy_counts(3000).items(), 2600)), dict(islice(analyses.items(), 2600, None))


@pytest.fixture(scope="module")
def consensus(toy):
    return sm.train_segmenter(toy[0])


def count_morphs(model, words):
    return sum(map(len, model.segment_batch(words)))


def test_consensus_is_the_default(consensus):
    assert consensus.method == "consensus"


@pytest.mark.parametrize("method", ["consensus", "categories"])
def test_a_planted_morphology_is_found_better_than_by_baseline(toy, method):
    scores = [
        sm.evaluate(toy[1], sm.train_segmenter(toy[0], method=name)).f_score
        for name in [method, "baseline"]
    ]
    assert scores[0] > max(scores[1], 0.8)


def scores_on_real_words(lang, gold):
    counts = dict(islice(sm.wordfreq_counts(lang).items(), 8000))
    models = (sm.train_segmenter(counts, method=method) for method in ["consensus", "baseline"])
    return [sm.evaluate(gold, model).f_score for model in models]


def test_consensus_finds_english_endings_and_leaves_simple_words_whole():
    stems = ["walk", "open", "paint", "report", "attack", "launch", "cook", "visit", "record"]
    gold = {stem + end: [stem, end] for stem in stems for end in ["s", "ed", "ing"]}
    gold |= {word: [word] for word in ["garden", "window", "pocket", "carpet", "sudden", "hammer"]}
    assert scores_on_real_words("en", gold)[0] > 0.9


def test_consensus_beats_baseline_on_chains_of_suffixes():
    stems = ["ev", "gün", "köy", "şehir", "ülke", "şirket", "öğrenci", "film", "yer"]
    gold = {s + "ler" + end: [s, "ler", end] for s in stems for end in ["de", "den", "e", "i"]}
    consensus, baseline = scores_on_real_words("tr", gold)
    assert consensus > max(baseline, 0.9)


@pytest.mark.parametrize("method", ["consensus", "categories"])
def test_labels_teach_a_convention_that_the_words_do_not_show(toy, method):
    def fuse(analyses):  # all endings are one morph
        return {w: [m[0], "".join(m[1:])] if m[1:] else m for w, m in analyses.items()}

    labelled, gold = fuse(toy_analyses(3000)), fuse(toy[1])
    labelled = dict(islice(labelled.items(), 300))
    plain = sm.train_segmenter(toy[0], method=method)
    taught = sm.train_segmenter(toy[0], method=method, annotations=labelled)
    assert sm.evaluate(gold, taught).f_score > sm.evaluate(gold, plain).f_score + 0.1
    assert all(taught.segment(word) == morphs for word, morphs in labelled.items())


@pytest.mark.parametrize(
    "annotations",
    [{"a": ["a"]}, {"1,5": ["1,5"]}, {"x-y": ["x-y"], "isn't": ["is", "n't"]}, {"ab": ["a", "b"]}],
)
def test_odd_labels_come_out_as_given(method, annotations):
    model = sm.train_segmenter(
        ["walked", "walks", "talked"], method=method, annotations=annotations
    )
    assert {word: model.segment(word) for word in annotations} == annotations


@given(st.lists(st.text("ab-1'é\u0301", min_size=1, max_size=50), max_size=6))
def test_any_few_words_train_or_are_refused(method, words):
    model = sm.train_segmenter([*words, "a"], method=method)
    for word in words:
        assert "".join(model.segment(word)) == word
        assert all(0 <= morph.confidence <= 1 for morph in model.morphs(word))


def test_granularity_moves_the_number_of_cuts(toy, consensus):
    coarse, fine = (sm.train_segmenter(toy[0], granularity=value) for value in (-3, 3))
    counts = [count_morphs(model, toy[1]) for model in (coarse, consensus, fine)]
    assert counts[0] < counts[1] < counts[2]
    assert count_morphs(sm.from_bytes(fine.to_bytes()), toy[1]) == counts[2]


def test_a_dev_set_tunes_the_granularity(toy):
    whole = {word: [word] for word in toy[1]}
    assert sm.train_segmenter(toy[0], dev=whole)._options.granularity < -1


def test_the_number_of_threads_does_not_change_the_bytes(toy, monkeypatch):
    saved = []
    for threads in (1, 3):
        monkeypatch.setattr(progress, "_count_threads", lambda threads=threads: threads)
        saved.append(sm.train_segmenter(toy[0]).to_bytes())
    assert saved[0] == saved[1]


def test_candidates_of_consensus_have_probabilities(consensus):
    costs = [candidate.cost for candidate in consensus.nbest("bakler", 32)]
    assert sum(math.exp(-cost) for cost in costs) == pytest.approx(1)


def test_an_unknown_name_is_not_oversegmented(method):
    model = sm.train_segmenter(dict(islice(sm.wordfreq_counts("en").items(), 8000)), method=method)
    for name in ["Przybylski", "Nkemelu", "Oyelaran", "Zbigniew"]:
        assert len(model.segment(name)) <= 3, name


def test_categories_and_compound_parts(method):
    rng = random.Random(0)
    stems = [
        "".join(rng.choices("bdgklmpt", k=1) + rng.choices("aioubkmt", k=5)) for _ in range(200)
    ]
    words = [p + s + e for s in stems for p in ["", "re", "un"] for e in ["", "s", "ed", "ing"]]
    words += [rng.choice(stems) + rng.choice(stems) for _ in range(200)]
    model = sm.train_segmenter(words, method=method)
    word = f"un{stems[0]}{stems[1]}ed-2"
    assert model.segment(word) == ["un", stems[0], stems[1], "ed", "-", "2"]
    assert model.categories(word) == ["prefix", "stem", "stem", "suffix", "other", "stem"]
    assert model.compound_parts(word) == [f"un{stems[0]}", f"{stems[1]}ed", "2"]
    assert [(m.start, m.end) for m in model.morphs(word)][:2] == [(0, 2), (2, 8)]


def test_a_part_after_a_suffix_starts_with_its_prefix():
    categories = ["stem", "suffix", "prefix", "prefix", "stem"]
    assert compound_parts(["a", "b", "c", "d", "e"], categories) == ["ab", "cde"]


def test_all_interfaces_give_the_same_details(model, cli, tmp_path):
    model.save(tmp_path / "model")
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").model = model
    token = nlp("Teacups")[0]
    lines = cli("segment", "model", "--details", stdin=b"Teacups\n\n").stdout.splitlines()
    (described,), empty = map(json.loads, lines)
    assert empty == []
    assert described["parts"] == token._.compound_parts == model.compound_parts("Teacups")
    categories = [morph["category"] for morph in described["morphs"]]
    assert categories == token._.morph_categories == model.categories("Teacups")


def test_suggestions_are_new_words_ready_to_correct(toy, consensus, cli, tmp_path):
    consensus.save(tmp_path / "model")
    (tmp_path / "next.tsv").write_bytes(cli("suggest", "model", "-n", 20).stdout)
    suggested = sm.read_annotations(tmp_path / "next.tsv")
    assert suggested == {word: [morphs] for word, morphs in sm.suggest(consensus, 20).items()}
    assert len(suggested) == 20
    taught = sm.train_segmenter(toy[0], annotations=suggested)
    assert not set(sm.suggest(taught, 20)) & set(suggested)


def test_suggestions_are_more_doubtful_than_other_words(toy, consensus):
    def doubt(words):
        return np.mean([sum(min(p, 1 - p) for p in consensus.cut_probabilities(w)) for w in words])

    suggested = sm.suggest(consensus, 20, toy[1])
    assert set(suggested) < set(toy[1])
    assert doubt(suggested) > 1.5 * doubt(toy[1])


@given(st.lists(st.text("abc", min_size=2, max_size=6), min_size=1, max_size=25, unique=True))
def test_affix_statistics_agree_with_a_recount(words):
    word_list = WordList(Normalizer(Characters()), [(word, 1) for word in words], 1, 0)
    arrays, words = WordArrays.of(word_list), word_list.texts()
    cuts = [(word[:i], word[i:]) for word in words for i in range(1, len(word))]
    at = np.setdiff1d(np.arange(len(arrays.atoms)), arrays.offsets)
    found = dict(affix_statistics(arrays, np.ones(len(words), "f4"), at, lambda *_: None))
    for i, (left, right) in enumerate(cuts):
        following = Counter(word[len(left) :][:1] for word in words if word.startswith(left))
        total, endings = following.total(), [word for word in words if word.endswith(right)]
        entropy = -sum(n / total * math.log(n / total) for n in following.values())
        stems = sum(word[: -len(right)] in words for word in endings if word != left + right)
        expected = {
            "left count": math.log(total),
            "left variety": math.log(len(following)),
            "left entropy": entropy,
            "left crossing": following[right[0]] / total,
            "left is a word": left in words,
            "right count": math.log(len(endings)),
            "right leaves a word": stems / len(endings),
        }
        assert {name: float(found[name][i]) for name in expected} == pytest.approx(
            {name: float(value) for name, value in expected.items()}, abs=1e-5
        )


def test_perplexity_counts_equally_likely_neighbours():
    morphs, neighbours = np.array([0, 0, 0, 1, 1]), np.array([0, 1, 3, 3, 3])
    assert perplexities(morphs, neighbours, 3) == pytest.approx([3, 1, 1])


def test_the_combiner_is_a_plain_network_and_survives_its_file(toy):
    words = WordList(Normalizer(Characters()), toy[0].items(), 1, 0)
    evidence, net = Evidence.gather(words, np.arange(400), 0), shipped_combiner()
    features = evidence.features(len(evidence.words.constraints), net.means, net.scales)
    hidden = np.maximum(features @ net.hidden_weights + net.hidden_biases, 0)
    expected = hidden @ net.output_weights + net.output_bias
    assert log_odds(evidence, Network.from_json(net.to_json())) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("method", "shortest", "longest"),
    [("consensus", 30, 60), ("categories", 3, 10), ("baseline", 3, 10)],
)
def test_words_are_found_in_unspaced_runs(method, shortest, longest):
    rng, counts = random.Random(0), dict(islice(sm.wordfreq_counts("zh").items(), 600))
    words = [word for word in counts if word.isalpha() and not word.isascii()]
    weights = [counts[word] for word in words]
    runs = (
        rng.choices(words, weights, k=rng.randint(shortest, longest))
        for _ in range(40_000 // longest)
    )
    gold = {"".join(run): run for run in runs}
    assert sm.evaluate(gold, sm.train_segmenter(list(gold), method=method)).f_score > 0.85


def test_suggestions_keep_real_spelling(method):
    words = ["straße", "straßen", "größe", "λόγος", "λόγους"]
    model = sm.from_bytes(sm.train_segmenter(words, method=method).to_bytes())
    assert set(sm.suggest(model, 5)) == set(words)


def test_a_spelling_below_the_least_count_is_not_saved(method):
    model = sm.train_segmenter({"straße": 1, "größe": 2}, method=method, min_count=2)
    assert model._spellings == ("größe",)


def test_an_affix_across_punctuation_is_no_part_of_its_own():
    assert compound_parts(
        ["(", "EU", ":", "n", ")"], ["other", "stem", "other", "suffix", "other"]
    ) == ["EU:n"]
    assert compound_parts(["re", "-", "elect"], ["prefix", "other", "stem"]) == ["re-elect"]


def test_a_label_past_the_limit_is_refused_before_training(method):
    stages = []
    with pytest.raises(sm.InputError, match="more than 500"):
        labelled = {"ab" * 300: ["ab" * 150] * 2}
        sm.train_segmenter(
            ["abc"], method=method, annotations=labelled, progress=lambda *step: stages.append(step)
        )
    assert stages == []
