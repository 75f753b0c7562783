"""Using n-gram models: units, scores, mixtures, files and commands."""

import itertools
import json
import math
import pickle
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from ngram_twins import markov_text
from spacy_morphs.io.model_file import ModelFile

TRAIN, HELD = markov_text(400), markov_text(200, 1)
KINDS = ["words", "letters", "morphs", "clustered", "mixture"]


@pytest.fixture(scope="module")
def prose(counts):
    rng, words = random.Random(0), [word for word in counts if word != "jumpers"]
    return [[*rng.choices(words, k=6), "."] for _ in range(500)]


@pytest.fixture(scope="module")
def models(prose, baseline):
    found = {
        "words": sm.train_ngrams(prose, order=2, spell_unknown=True),
        "letters": sm.train_ngrams(prose, units="letters"),
        "morphs": sm.train_ngrams(prose, segmenter=baseline, size=1000),
        "clustered": sm.train_ngrams(prose, segmenter=baseline, size=320, cluster=True),
    }
    parts = [found["words"], found["morphs"]]
    return found | {"mixture": sm.interpolate(parts, weights=[0.3, 0.6, 0.1], cache=5)}


@pytest.mark.parametrize("kind", KINDS)
@given(tokens=st.lists(st.text(min_size=1) | st.sampled_from(["walked", "<w>", "<unk>", "\ud800"])))
def test_any_tokens_get_a_finite_price_from_every_call(models, kind, tokens):
    model = models[kind]
    log_prob, bits = model.log_prob(tokens), model.surprisals(tokens)
    assert len(bits) == len(tokens)
    assert all(0 <= each < math.inf for each in bits)
    assert -math.inf < log_prob < -sum(bits) * math.log(2) * (1 - 1e-6)
    assert model.score([tokens]).log_probs[0] == pytest.approx(log_prob, rel=1e-5)


@pytest.mark.parametrize("kind", KINDS[:-1])
def test_a_batch_scores_as_its_sentences_do_and_threads_agree(models, kind, prose):
    model, text = models[kind], [*prose[:200], [], ["walked", "Ωmega"], "tea " * 3000]
    scores = model.score(text)
    with ThreadPoolExecutor(3) as pool:
        assert scores.log_probs == pytest.approx(list(pool.map(model.log_prob, text)), rel=1e-5)
    start, stop = scores.offsets[201:203]
    assert scores.surprisals[start:stop].tolist() == pytest.approx(model.surprisals(text[201]))
    assert scores.words[-4:].tolist() == [7, 0, 2, 3000]
    assert scores.unknown_words[-4:-1].tolist() == [0, 0, 1]
    assert scores.cross_entropy == pytest.approx(-sum(scores.log_probs) / math.log(2) / 4402)
    assert scores.perplexity == pytest.approx(2**scores.cross_entropy)


@pytest.mark.parametrize("kind", KINDS)
def test_nothing_and_a_huge_token_can_be_scored(models, kind):
    assert models[kind].score([]).total.words == 0
    assert len(models[kind].word_surprisals([])) == 0
    assert -math.inf < models[kind].log_prob(["ß" * 50_000]) < -50_000


@pytest.mark.parametrize("spell", [None, True])
def test_unknown_words_are_paid_for_and_counted(spell):
    model = sm.train_ngrams([["a"]], spell_unknown=spell)
    scores = model.score(["x y z"])
    assert (scores.total.words, scores.total.unknown_words) == (3, 3)
    assert scores.cross_entropy > 20
    assert (model.log_prob(["xx"]) < model.log_prob(["x"])) == bool(spell)
    alone = sm.interpolate([model], weights=[1])
    assert alone.log_prob("x a y") == pytest.approx(model.log_prob("x a y"))


@pytest.mark.parametrize("units", ["words", "letters"])
def test_all_words_together_get_no_more_than_everything(units):
    model = sm.train_ngrams(["ab ba a", "b ab"] * 10, units=units, order=3, spell_unknown=True)
    words = ["".join(each) for n in range(1, 9) for each in itertools.product("abc", repeat=n)]
    assert 0.5 < (2.0 ** -model.score(zip(words)).surprisals).sum() < 1


def test_morphs_give_an_unseen_word_a_fair_price(models):
    assert models["morphs"].units(["Jumpers"]) == ["<w>", "jump", "er", "s", "<w>"]
    assert models["morphs"].score(["jumpers"]).total.unknown_words == 0
    assert models["morphs"].log_prob(["jumpers"]) > models["words"].log_prob(["jumpers"]) + 5


def test_a_word_costs_what_its_units_do(models):
    model = models["morphs"]
    units = ["<s>", *model.units("walked home"), "</s>"]
    chain = [model.distribution(units[:i])[units[i]] for i in range(1, len(units))]
    assert model.log_prob("walked home") == pytest.approx(np.log(chain).sum(), rel=1e-5)
    units = model.units(["walked"])
    chain = [model.distribution(units[:i])[units[i]] for i in range(1, len(units))]
    assert model.word_surprisals(["tea", "walked"])[1] == pytest.approx(-np.log2(chain).sum())
    unigram = models["words"].distribution()["."]
    assert models["words"].word_surprisals(["."])[0] == pytest.approx(-math.log2(unigram))


def test_folding_and_punctuation(models):
    for kind in ("letters", "morphs"):
        expected = models[kind].log_prob(["(", "café", ")", "."])
        assert models[kind].log_prob("(CAFE\u0301).") == pytest.approx(expected)
    assert sm.train_ngrams(["Ilık"]).units("ILIK") == ["ILIK"]
    assert sm.train_ngrams(["Ilık"], fold_case=True, lang="tr").units("ILIK") == ["ılık"]


def test_morphs_without_a_segmenter_learn_one(prose):
    model = sm.from_bytes(sm.train_ngrams(prose[:100], units="morphs", order=2).to_bytes())
    assert model.units(["walking"])[1:-1] == model.segmenter.segment("walking")


def test_a_model_of_morphs_serves_as_its_segmenter(models, baseline):
    carried = sm.from_bytes(models["morphs"].to_bytes(), kind="segmenter")
    assert carried.to_bytes() == baseline.to_bytes()
    with pytest.raises(sm.OptionError, match="the segmenter's"):
        sm.train_ngrams(["a"], segmenter=baseline, fold_case=False)


@pytest.mark.parametrize(
    "marked",
    [
        "<s> <w> talo ssa <w> on <w> kissa t <w> </s>",
        "talo+ +ssa on kissa+ +t",
        "talo+ ssa on kissa+ t",
        "talo +ssa on kissa +t",
        "talo@@ ssa on kissa@@ t",
        "talo @@ssa on kissa @@t",
    ],
)
def test_every_marking_gives_the_same_count_of_words(marked):
    model = sm.train_ngrams([marked])
    strange = marked.replace("talo", "x").replace("ssa", "y", 1)
    scores = model.score([marked, strange])
    assert (scores.words.tolist(), scores.unknown_words.tolist()) == ([3, 3], [0, 1])
    assert sm.train_ngrams([marked], marker="none").score([marked]).total.words > 3


def test_a_stray_plus_is_not_a_marker():
    assert sm.train_ngrams([*TRAIN, ["C++", "+"]], order=1).score(["C++ w1 +1"]).total.words == 3


def test_em_finds_the_share_of_each_source():
    other = [[token.upper() for token in tokens] for tokens in TRAIN]
    parts = [sm.train_ngrams(text, order=1) for text in (TRAIN, other)]
    held = [[token for tokens in text for token in tokens] for text in (TRAIN[:300], other[:100])]
    mixture = sm.interpolate(parts, held)
    assert mixture.weights[0] == pytest.approx(len(held[0]) / sum(map(len, held)), abs=0.002)
    curve = mixture.info()["curve"]
    assert curve == sorted(curve, reverse=True) and curve[-1] < curve[0]
    assert mixture.score(["w1 W1 x"]).total.unknown_words == 1


@given(st.lists(st.lists(st.sampled_from(["w1", "w2", "x"]), max_size=5), max_size=8), st.data())
def test_a_cache_agrees_with_its_twin_however_the_text_is_divided(text, data):
    model, size = sm.train_ngrams(["w1 w2 w1"], order=2), data.draw(st.integers(1, 6))
    expected, recent = [], []
    for tokens in text:
        bits = model.surprisals(tokens)
        end = model.log_prob(tokens) + sum(bits) * math.log(2)
        expected.append(0)
        own = [*(2**-each for each in bits), math.exp(end)]
        for token, p in zip([*tokens, "</s>"], own, strict=True):
            share = Counter(recent)[token] / len(recent) if recent else p
            expected[-1] += math.log(0.8 * p + 0.2 * share)
            recent = [*recent, token][-size:]
    cut = data.draw(st.integers(0, len(text)))
    mixture = sm.interpolate([model], weights=[0.8, 0.2], cache=size)
    parts = mixture.score_batches([text[:cut], text[cut:]])
    assert [each for part in parts for each in part.log_probs] == pytest.approx(expected, abs=1e-4)


def test_a_cache_helps_on_text_that_repeats_itself():
    model, text = sm.train_ngrams(TRAIN, order=2), [[*tokens, "Jukola"] for tokens in HELD]
    mixture = sm.interpolate([model], text[:100], cache=50)
    assert mixture.score(text[100:]).cross_entropy < model.score(text[100:]).cross_entropy - 1


def test_mixtures_refuse_what_cannot_be_mixed(models):
    words = models["words"]
    for parts, options, message in [
        ([words], {}, "either held-out text"),
        (words, {"weights": [1]}, "must be a list"),
        ([models["mixture"]], {"weights": [1]}, "pass its models"),
        ([words, words], {"weights": [0.5, 0.6]}, "add up to 1"),
        ([words], {"weights": [1], "cache": 5}, "then the cache's"),
        ([words], {"weights": [0, 1], "cache": 5}, "all the weight"),
        ([words, sm.train_ngrams(["a+ +b"])], {"weights": [0.5, 0.5]}, "different ways"),
    ]:
        with pytest.raises(sm.MorphsError, match=message):
            sm.interpolate(parts, **options)


@pytest.mark.parametrize("kind", KINDS)
def test_saving_keeps_the_scores_and_the_bytes(models, kind, prose):
    model = models[kind]
    for twin in (sm.from_bytes(model.to_bytes()), pickle.loads(pickle.dumps(model))):
        assert twin.score(prose).total == model.score(prose).total
        assert (twin.to_bytes(), twin.info()) == (model.to_bytes(), model.info())


@pytest.mark.parametrize("kind", ["letters", "clustered", "mixture"])
def test_an_altered_file_is_refused_or_harmless(models, kind, prose):
    data, rng, refused = models[kind].to_bytes(), random.Random(0), 0
    for _ in range(120):
        file = ModelFile.from_bytes(data)
        name = rng.choice([name for name in sorted(file.arrays) if "segmenter/" not in name])
        values = file.arrays[name].astype(float if file.arrays[name].dtype.kind == "f" else "u8")
        if rng.random() < 0.2:
            values = values[: rng.randrange(len(values))]
        else:
            values[rng.randrange(len(values))] = rng.choice([0, 1, 2, 50, 300, 2**31, 2**40])
        file.arrays[name] = values
        try:
            altered = sm.from_bytes(file.to_bytes())
        except sm.ModelFileError:
            refused += 1
        else:
            assert np.isfinite(altered.score(prose[:150]).log_probs).all()
    assert refused > 40


def test_the_commands_give_the_answers_of_python(cli, tmp_path, prose, baseline, baseline_path):
    (tmp_path / "text").write_text("".join(" ".join(line) + "\n" for line in prose), "utf-8")
    cli("train", "ngrams", "text", "--segmenter", baseline_path, "--size", 1000, "-o", "lm")
    model = sm.train_ngrams(prose, segmenter=baseline, size=1000)
    assert (tmp_path / "lm").read_bytes() == model.to_bytes()
    assert {"sentences", "seed", "version", "size"} < set(cli("info", "lm").stdout.decode().split())

    text, scores = "walked home\r\n\nΩ tea".encode(), model.score(["walked home", "Ω tea"])
    first, second = scores.log_probs / -math.log(2)
    result = cli("score", "lm", stdin=text)
    assert result.stdout.decode() == f"{first:.3f}\t2\t0\n\n{second:.3f}\t2\t1\n"
    assert f"{scores.cross_entropy:.3f} bits per word" in result.stderr.decode()
    by_token = cli("score", "lm", "--tokens", stdin=text).stdout.split()
    assert list(map(float, by_token)) == pytest.approx(scores.surprisals, abs=1e-3)

    cli("interpolate", "lm", "--cache", 20, "--held-out", "text", "-o", "mix")
    summary = json.loads(cli("score", "mix", "text", "--summary").stdout)
    expected = sm.interpolate([model], prose, cache=20).score(prose)
    assert (summary["cross_entropy"], summary["words"]) == (expected.cross_entropy, 3500)
    assert b"train ngrams" in cli("score", baseline_path, status=1).stderr
    assert b"overwrite" in cli("train", "ngrams", "text", "-o", "text", status=1).stderr


def test_a_word_list_is_not_taken_for_sentences(cli, tmp_path):
    (tmp_path / "list").write_text("30 walked\n20 walks\n10 talked\n")
    arguments = ["train", "ngrams", "list", "--units", "letters", "-o", "lm"]
    assert b"--format counts" in cli(*arguments, status=1).stderr
    cli(*arguments, "--format", "counts")
    expected = sm.train_ngrams(["talked", "walked", "walks"], units="letters")
    assert (tmp_path / "lm").read_bytes() == expected.to_bytes()


@given(st.lists(st.text("a\0ä я\u2003\x85😀", max_size=16), min_size=1, max_size=30))
def test_tokens_are_found_however_python_stores_them(lines):
    class Line(str):
        pass

    model = sm.train_ngrams(["a", *lines[::2]], order=1)
    known = model.distribution()
    for line in [*lines, " ".join(lines * 20)]:
        unknown = sum(token not in known for token in line.split())
        scores = model.score([line, Line(line), line.split()])
        assert scores.unknown_words.tolist() == [unknown] * 3
        for token, bits in zip(line.split() * 3, scores.surprisals, strict=True):
            assert token not in known or abs(bits + math.log2(known[token])) < 1e-4


def test_tokens_with_one_key_in_the_index_stay_apart():
    def token(head):
        """The index mixes the first four bytes into the other seven, and these cancel it."""
        mixed = int.from_bytes(head, sys.byteorder) * 0x9E3779B97F4A7C15 % 2**64
        return (head + mixed.to_bytes(8, sys.byteorder)[1:]).decode("latin-1")

    first, second, unseen = map(token, [b"abcd", b"efgh", b"ijkl"])
    model = sm.train_ngrams([[first, first, second]], order=1)
    assert model.vocabulary[3:] == (first, second)
    scores = model.score([[first], [second], [unseen]])
    assert scores.unknown_words.tolist() == [0, 0, 1]
    assert scores.log_probs[0] > scores.log_probs[1] > scores.log_probs[2]


def test_a_large_vocabulary_of_all_lengths_and_widths():
    rng = random.Random(0)
    alphabets = ["ab", "aä", "aя", "a😀", "яю"]
    tokens = [
        "".join(rng.choices(rng.choice(alphabets), k=rng.randint(1, 40))) for _ in range(9000)
    ]
    seen = [*tokens[:6000], "я" * 5000]
    model = sm.train_ngrams([" ".join(seen), seen], order=1, spell_unknown=True)
    assert set(model.vocabulary[3:]) == (known := set(seen))
    assert model.score(zip(tokens)).unknown_words.tolist() == [t not in known for t in tokens]
    assert model.log_prob(" ".join(tokens)) == pytest.approx(model.score([tokens]).log_probs[0])


def test_text_in_the_wrong_encoding_is_refused(cli, tmp_path):
    (tmp_path / "text").write_text("a b c\n" * 9, "utf-16-le")
    assert b"--encoding" in cli("train", "ngrams", "text", "-o", "lm", status=1).stderr
