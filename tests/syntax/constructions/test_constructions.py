import copy
import math
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from planted_text import ADJECTIVES, NOUNS, PLANTED, as_text, nested_text, planted_text, shuffled
from spacy_morphs.io.model_file import ModelFile
from spacy_morphs.syntax.constructions.association import associate

SENTENCES, USES = planted_text()


@pytest.fixture(scope="module")
def con():
    return sm.train_constructions(iter(SENTENCES))


@pytest.fixture(scope="module")
def cascade():
    return sm.train_constructions(nested_text(), cascade=True)


def patterns(model, text, **options):
    return [match.pattern for match in model.find(text.split(), **options)]


def with_phrases(*phrases, times=60, **options):
    """A model of background text in which these lists of tokens are frequent."""
    rng = random.Random(0)
    sentences = shuffled(planted_text(1000)[0])
    for sentence, phrase in zip(sentences, phrases * times, strict=False):
        at = rng.randint(0, len(sentence))
        sentence[at:at] = phrase
    return sm.train_constructions(sentences, **options)


@pytest.mark.parametrize(("size", "seed"), [(1500, 1), (4000, 2), (20000, 3)])
def test_planted_constructions_are_recovered(size, seed):
    model = sm.train_constructions(planted_text(size, seed)[0])
    right = len(set(model.patterns) & set(PLANTED))
    assert right >= 0.9 * len(model) and right >= 0.9 * len(PLANTED), model.patterns
    sentences, uses = planted_text(1000, seed + 100)
    found = {
        (i, *match[:3]) for i, each in enumerate(model.find_batch(sentences)) for match in each
    }
    assert len(found & uses) >= 0.9 * max(len(found), len(uses))


@pytest.mark.parametrize("size", [1500, 20000])
def test_next_to_nothing_is_found_in_shuffled_text(size):
    assert len(sm.train_constructions(shuffled(planted_text(size)[0]))) <= 1


def test_a_match_has_its_pattern_score_and_slot(con):
    [match] = con.find(["w1", "As", "ADJ3", "as", "w2"])
    [row] = [row for row in con.table() if row.pattern == "as _ as"]
    assert (match.start, match.end, match.pattern, match.slot) == (1, 4, "as _ as", 2)
    assert match.score == row.npmi
    assert con.find(["new", "york"])[0].slot is None


def test_slots_take_unseen_words_of_their_class_and_no_others():
    sentences = [s for s in SENTENCES if not ("adj0" in s and "as" in s)]
    sentences = [s for s in sentences if not ("noun0" in s and "lived" in s)]
    model = sm.train_constructions(sentences)
    assert "adj0" not in dict(
        next(r for r in model.table(fillers=None) if r[0] == "as _ as").fillers
    )
    assert patterns(model, "as adj0 as") == patterns(model, "as unheard as") == ["as _ as"]
    assert patterns(model, "there lived noun0") == ["there lived _"]
    for text in ("as w0 as", "as noun1 as", "there lived w0", "there lived unheard"):
        assert patterns(model, text) == []


def test_a_slot_at_an_edge_does_not_take_just_anything():
    assert with_phrases(["new", "york"], times=300).patterns == ("new york",)


def test_punctuation_is_in_a_phrase_only_on_request():
    frames = [["either", mark, "or"] for mark in ",;:-"] + [
        ["oh", ",", "dear"],
        ["stop", ".", "go"],
    ]
    assert with_phrases(*frames, times=30).patterns == ()
    assert "oh , dear" in with_phrases(*frames, punctuation="fixed").patterns
    assert "either _ or" not in with_phrases(*frames, punctuation="fixed").patterns
    anywhere = with_phrases(*frames, times=30, punctuation="anywhere")
    assert patterns(anywhere, "either ; or") == ["either _ or"]
    assert patterns(anywhere, "stop . go") == patterns(anywhere, "either . or") == []


def test_no_match_crosses_a_sentence_end(con):
    assert patterns(con, "as ! as as ¿ as new . york") == []
    assert con.find_batch([["new"], ["york"], [], ["new", "\n", "york"]]) == [[], [], [], []]
    assert con.find_text("new\nyork. New. York") == []


def test_the_better_cover_wins_and_overlaps_come_on_request():
    model = with_phrases(["red", "wine"], ["wine", "glass"], ["wine", "glass"], ["red"], ["red"])
    assert patterns(model, "red wine glass") == ["wine glass"]
    assert patterns(model, "red wine glass", overlapping=True) == ["red wine", "wine glass"]


def test_a_pair_seen_exactly_min_count_times_is_eligible():
    assert with_phrases(["hong", "kong"], times=7, min_count=7).patterns == ("hong kong",)
    assert with_phrases(["hong", "kong"], times=7, min_count=8).patterns == ()


def test_one_fixed_word_is_enough_on_request():
    sentences, _ = planted_text(planted={"very _": ADJECTIVES})
    assert sm.train_constructions(sentences).table(slots=True) == []
    assert "very _" in sm.train_constructions(sentences, min_fixed=1).patterns


@pytest.mark.parametrize(("measure", "least"), [("npmi", 0.9), ("pmi", 7.5), ("llr", 1500)])
def test_the_threshold_keeps_the_strongly_associated(con, measure, least):
    model = sm.train_constructions(SENTENCES, association=measure, threshold=least)
    assert len(model) > 0 and set(con.patterns) - set(model.patterns)
    assert min(model.scores) >= least
    assert sorted(model.scores) == sorted(getattr(row, measure) for row in model.table())


def test_association_scores_match_a_worked_example():
    scores = associate(np.array([[10, 20, 40], [1, 500, 500]]), 1000)
    table = [(10, 0.8), (10, 19.2), (30, 39.2), (950, 940.8)]
    assert scores["pmi"][0] == pytest.approx(math.log2(12.5))
    assert scores["npmi"][0] == pytest.approx(math.log(12.5) / math.log(100))
    assert scores["llr"][0] == pytest.approx(2 * sum(o * math.log(o / e) for o, e in table))
    assert scores["llr"][1] < 0


def test_fixed_expressions_have_no_slots_and_can_be_joined():
    model = sm.train_constructions(SENTENCES, fixed_expressions=True)
    assert {"new york", "once upon a time", "by and large"} <= set(model.patterns)
    assert model.info()["with_slots"] == 0
    assert model.join(iter(["in", "New", "York", "."])) == ["in", "New_York", "."]


def test_two_function_words_are_an_expression_only_if_each_needs_the_other():
    rng, words = random.Random(0), [f"w{i}" for i in range(3000)]
    phrases = [["i", "am"]] * 1100 + [["i"]] * 4000 + [["new", "york"]] * 1100 + [["new"]] * 1000
    text = [[*rng.choices(words, k=20), *each, *rng.choices(words, k=20)] for each in phrases]
    patterns = sm.train_constructions(text, fixed_expressions=True).patterns
    assert "new york" in patterns and "i am" not in patterns


def test_joining_replaces_each_slot_free_match_of_a_long_sentence(con):
    tokens = [token for sentence in SENTENCES for token in sentence]
    expected = list(tokens)
    for start, end, _, _, slot in reversed(con.find(tokens)):
        if slot is None:
            expected[start:end] = ["+".join(tokens[start:end])]
    assert con.join(tokens, "+") == expected != tokens


def test_a_huge_run_of_marks_is_one_token():
    marks = "." * 300_000 + "_"
    assert list(sm.split_sentences(f"a {marks} b")) == [["a", marks, "b"]]


def test_a_copied_sentence_does_not_become_an_expression():
    copied = [f"w{i}" for i in (900, 3, 500, 1, 700, 2)]
    model = sm.train_constructions([*SENTENCES, copied, copied], fixed_expressions=True)
    assert model.find(copied) == []


def test_held_out_text_costs_less_than_without_constructions(con):
    held_out, _ = planted_text(500, 7)
    unigram = sm.train_constructions(SENTENCES, min_count=10**6)
    assert len(unigram) == 0
    assert con.bits_per_word(held_out) < unigram.bits_per_word(held_out) - 0.3


def test_the_table_equals_a_recount(con):
    documents = [SENTENCES[i : i + 40] for i in range(0, 2000, 40)] + [SENTENCES[2000:]]
    documents[0] = [*documents[0], ["as", "Seldom", "as"]]
    model = sm.train_constructions(documents, by_document=True, keep_private=True)
    uses = [
        (match.pattern, number, None if match.slot is None else sentence[match.slot].lower())
        for number, document in enumerate(documents)
        for sentence in document
        for match in model.find(sentence)
    ]
    assert ("as _ as", 0, "seldom") in uses
    for row in model.table(fillers=None):
        own = [use for use in uses if use[0] == row.pattern]
        assert row.count == len(own)
        assert row.documents == len({use[1] for use in own}) == round(51 * row.spread)
        assert dict(row.fillers) == Counter(use[2] for use in own if use[2])
        assert [n for _, n in row.fillers] == sorted(dict(row.fillers).values(), reverse=True)


def test_the_table_sorts_and_filters(con):
    counts = [row.count for row in con.table("count")]
    assert counts == sorted(counts, reverse=True)
    assert len(con.table(min_count=counts[3])) == sum(count >= counts[3] for count in counts)
    assert {row.pattern for row in con.table(slots=True)} == {p for p in con.patterns if "_" in p}
    assert [len(row.fillers) for row in con.table(top=2, slots=True, fillers=3)] == [3, 3]
    with pytest.raises(sm.OptionError, match="no option 'min_score'"):
        con.table(min_score=1)


def test_a_phrase_bunched_in_one_place_ranks_low():
    sentences = planted_text(2000, planted={"new york": None})[0]
    model = sm.train_constructions([["mister", "darcy"]] * 1500 + sentences)
    assert [row.pattern for row in model.table()] == ["new york", "mister darcy"]


def test_concordance_of_text_and_of_tokens(con):
    lines = ["nothing", "He was As adj1 as she, in New York.", ["so", "as", "adj2", "as", "!"]]
    assert list(con.concordance("AS _ as", lines, width=4)) == [
        (2, "was ", "As adj1 as", " she", "adj1"),
        (3, "so ", "as adj2 as", " !", "adj2"),
    ]
    with pytest.raises(sm.OptionError, match="nearest: 'as _ as'"):
        con.concordance("as _ is", lines)


def test_a_cascade_lets_a_construction_fill_a_slot(cascade):
    outer, inner = cascade.find(["w1", "as", "left7", "right7", "as", "w2"])
    assert (outer[:3], outer.slot, inner[:3]) == ((1, 5, "as _ as"), 2, (2, 4, "left7 right7"))
    assert cascade.find_text("as left7 right7 as")[0].filler == "left7 right7"
    [row] = [row for row in cascade.table() if row.level == 2]
    assert row.count == 78 and row.fillers[0][0].startswith("[left")
    assert patterns(sm.train_constructions(nested_text()), "as left7 right7 as") == ["left7 right7"]


def test_tokens_with_spaces_and_underscores_stay_apart():
    phrases = [["new york", "city"], ["new", "york city"], ["snake_case", "name"], ["x", "_", "y"]]
    model = with_phrases(*phrases, punctuation="fixed")
    labels = [r"new\ york city", r"new york\ city", "snake_case name", r"x \_ y"]
    assert [[match.pattern for match in model.find(each)] for each in phrases] == [
        [x] for x in labels
    ]
    assert model.find(["new", "york", "city"]) == model.find(["x", "w1", "y"]) == []


def test_blank_tokens_are_passed_over(con):
    assert [match[:2] for match in con.find(["", "new", " ", "york", " "])] == [(1, 4)]


def test_words_are_folded_and_shown_as_spelled():
    model = with_phrases(["Große", "Straße"])
    assert patterns(model, "GROSSE STRASSE") == ["große straße"]
    assert patterns(with_phrases(["IŞIK", "yılı"], lang="tr"), "ışık YILI") == ["ışık yılı"]
    assert patterns(with_phrases(["New", "York"], fold_case=False), "new york New York") == [
        "New York"
    ]


def test_one_sentence_of_a_million_tokens():
    words = [word for sentence in SENTENCES for word in sentence[:-1]]
    rest = random.Random(0).choices([f"w{i}" for i in range(2000)], k=1_000_000 - len(words))
    model = sm.train_constructions([words + rest])
    assert {"as _ as", "once upon a time"} <= set(model.patterns)
    assert len(model.find(words + rest)) == sum(row.count for row in model.table())


def test_a_long_chain_of_overlapping_matches_is_covered():
    model = with_phrases(["ha", "ha"])
    assert [m.start for m in model.find(["ha"] * 100_000)] == list(range(0, 100_000, 2))


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ([], "no words"),
        ([[], [".", " "]], "no words"),
        ("some text", "split_sentences"),
        (["some text"], "list of tokens"),
        ([[1, 2]], "strings"),
        ([None], "list of tokens"),
        ({"a": 1}, "a list of token lists"),
    ],
)
def test_bad_input_is_refused(sentences, message):
    with pytest.raises(sm.InputError, match=message):
        sm.train_constructions(sentences)


@pytest.mark.parametrize(
    "options",
    [
        {"treshold": 1},
        {"threshold": 10},
        {"max_length": 9},
        {"min_count": 1},
        {"association": "dice"},
        {"cascade": True, "fixed_expressions": True},
    ],
)
def test_bad_options_are_refused_before_reading(options):
    with pytest.raises(sm.OptionError):
        sm.train_constructions(map(pytest.fail, ["read"]), **options)


def test_an_overlong_token_is_skipped_and_reported(con):
    with pytest.warns(sm.MorphsWarning, match="skipped 1 token"):
        sm.train_constructions([["a", "b" * 501]])
    assert con.find(["as", "b" * 10**6, "as"]) == []


@given(
    st.lists(
        st.lists(st.sampled_from(["a", "b", "c", ",", "."]) | st.text(max_size=3)), max_size=30
    ),
    st.sampled_from([{}, {"cascade": True, "min_fixed": 1}, {"fixed_expressions": True}]),
)
def test_any_text_trains_saves_and_is_searched(sentences, options):
    model = sm.train_constructions([["a"], *sentences * 3], **options)
    loaded = sm.from_bytes(model.to_bytes())
    assert loaded.find_batch(sentences) == [model.find(sentence) for sentence in sentences]
    assert loaded.table() == model.table()


def test_the_same_input_gives_the_same_bytes_and_answers(con, tmp_path):
    (tmp_path / "text").write_text(as_text(SENTENCES))
    assert sm.train_constructions(sm.read_sentences(tmp_path / "text")).to_bytes() == con.to_bytes()
    con.save(tmp_path / "model")
    expected = [con.find(sentence) for sentence in SENTENCES]
    for twin in (sm.load(tmp_path / "model"), pickle.loads(pickle.dumps(con)), copy.copy(con)):
        found = twin.find_batch(SENTENCES)
        assert found == expected and found[-3:] == expected[-3:]
        assert twin.to_bytes() == con.to_bytes()
    curve = con.info()["curve"]
    assert curve == sorted(curve, reverse=True) and curve[-1] < curve[0]


def test_threads_share_a_model_and_full_caches_are_harmless(con):
    expected = con.find_batch(SENTENCES)
    with ThreadPoolExecutor(4) as pool:
        assert all(found == expected for found in pool.map(con.find_batch, [SENTENCES] * 8))
    assert con.find([f"new{i}" for i in range(300_000)]) == []
    assert con.find_batch(SENTENCES) == expected


def test_a_corrupted_file_with_a_good_checksum_is_refused_or_harmless(cascade):
    rng, refused = random.Random(0), 0
    original = cascade._pack()
    for name in sorted(original.arrays) * 4:
        array = original.arrays[name].copy()
        if rng.random() < 0.25 or not array.size:
            array = array[:-1]
        else:
            largest = np.iinfo(array.dtype).max if array.dtype.kind == "u" else np.inf
            array[rng.randrange(array.size)] = rng.choice([0, 1, largest])
        data = ModelFile(original.header, original.arrays | {name: array}).to_bytes()
        try:
            model = sm.from_bytes(data)
        except sm.ModelFileError:
            refused += 1
            continue
        assert len(model.find_batch(SENTENCES[:200], overlapping=True)) == 200
        assert len(model.table(fillers=None)) == len(cascade)
        assert set(model._accepted_fillers(0)) <= set(model._words)
    assert refused > len(original.arrays)


def test_accepted_fillers_are_those_that_find_takes(con):
    accepted = con._accepted_fillers(*con._indices("the _ of the"))
    assert set(NOUNS) <= set(accepted)
    assert accepted == [
        w for w in con._words[1:] if patterns(con, f"the {w} of the") == ["the _ of the"]
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Well-known, isn\'t it?" Yes...', ['" Well-known , isn\'t it ? "', "Yes ..."]),
        ("pay $1,000.50 (or 5%) at a.org/x.", ["pay $ 1,000.50 ( or 5 % ) at a.org/x ."]),
        ("one\r\n\r\ntwo--three", ["one", "two -- three"]),
        ("किताबें। नया", ["किताबें ।", "नया"]),
    ],
)
def test_running_text_is_split_into_sentences_of_tokens(text, expected):
    assert [" ".join(sentence) for sentence in sm.split_sentences(text)] == expected


def test_tokenized_text_is_split_only_at_white_space():
    assert list(sm.split_sentences("e.g. a,b . c", tokenized=True)) == [["e.g.", "a,b", "."], ["c"]]


@given(st.text())
def test_splitting_loses_only_white_space(text):
    tokens = [token for sentence in sm.split_sentences(text) for token in sentence]
    assert "".join(tokens) == "".join(text.split())
