import itertools
import pickle
import random
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from changing_language import changing_counts, paradigms
from spacy_morphs.analysis.mutations import Mutation

ODD_TOKENS = ["", " ", "https://Example.org/Cats", "12,500", "👩‍👩‍👧", "...", "x" * 600, "猫たち"]


def test_inflected_forms_share_the_stem_of_their_base_form(analyzer):
    gold = {word: [lemma] for lemma, forms in paradigms().items() for word in forms}
    stems = {word: [analyzer.stem(word)] for word in gold}
    assert sm.evaluate(gold, stems, "b-cubed").f_score > 0.95
    assert sum(stems[word] == gold[word] for word in gold) > 0.9 * len(gold)
    assert sm.evaluate(gold, analyzer, "b-cubed").f_score == (
        sm.evaluate(gold, stems, "b-cubed").f_score
    )


@pytest.mark.parametrize(
    ("word", "stem", "mutation"),
    [("carried", "carry", "(y|i)"), ("inviting", "invite", "(-e)"), ("stopping", "stop", "(+p)")],
)
def test_spelling_changes_are_undone(analyzer, word, stem, mutation):
    analysis = analyzer.analyze(word)
    assert analyzer.stem(word) == analysis.stem == analysis.base_forms[0] == stem
    assert analysis.mutations[0] == Mutation.between(stem, analysis.morphs[0])
    *_, bases = analyzer._kernel.read(word, [len(word.removesuffix("ed").removesuffix("ing"))])
    assert str(Mutation.between(bases[0], word.removesuffix("ed").removesuffix("ing"))) == mutation


def test_unlisted_forms_and_compounds_find_their_attested_base(analyzer):
    counts = changing_counts()
    missing = [(w, lemma) for lemma, forms in paradigms().items() for w in forms if w not in counts]
    assert len(missing) > 50
    assert sum(analyzer.stem(word) == lemma for word, lemma in missing) > 0.85 * len(missing)
    assert analyzer.stem("zorgcarried") == "zorgcarry"
    assert analyzer.stem("x-carried") == "x-carry"


def test_compounds_keep_their_parts_in_the_stem(analyzer):
    analysis = analyzer.analyze("Inviting-carried")
    assert (analysis.stem, analysis.parts) == ("inviting-carry", ["invite", "carry"])


@pytest.mark.parametrize("token", [*ODD_TOKENS, "qxzvqwx"])
def test_an_unknown_or_odd_token_is_its_own_stem(any_analyzer, token):
    analysis = any_analyzer.analyze(token)
    assert analysis.stem == analysis.lemma == any_analyzer.stem(token) == token
    assert "".join(analysis.morphs) == "".join(analysis.base_forms) == token


pieces = st.sampled_from(
    ["carri", "invit", "stopp", "ed", "ing", "s", "-", "ß", "İ", "É", "e\u0301"]
)


@given(st.lists(pieces, max_size=5).map("".join) | st.text(max_size=12))
def test_mutations_give_the_morphs_and_the_morphs_give_the_word(any_analyzer, word):
    a, fold = any_analyzer.analyze(word), any_analyzer.fold
    assert "".join(a.morphs) == word
    assert len(a.morphs) == len(a.categories)
    for morph, base, mutation in zip(a.morphs, a.base_forms, a.mutations, strict=True):
        assert mutation.apply(fold(base)) == fold(morph)
    assert a.stem == any_analyzer.stem(word)
    if any_analyzer.segmenter:
        assert a.morphs == any_analyzer.segmenter.segment(word)


@given(st.lists(pieces, min_size=1, max_size=5).map("".join), st.data())
def test_any_cuts_can_be_imposed(any_analyzer, word, data):
    word = unicodedata.normalize("NFC", word)
    ends = (*sorted(data.draw(st.sets(st.integers(1, len(word)))) - {len(word)}), len(word))
    _, found, bases = any_analyzer._kernel.read(word, ends)
    assert found == ends
    assert len(bases) == len(ends)
    assert all(bases)


def test_case_and_normal_form_do_not_change_the_stem(any_analyzer):
    for word in ["carried", "cafés", "straßes"]:
        spellings = [word, word.upper(), word.title(), unicodedata.normalize("NFD", word)]
        assert len(set(any_analyzer.stem_batch(spellings))) == 1


def test_what_is_shown_keeps_real_spelling(analyzer):
    assert analyzer.stem("STRASSES") == analyzer.lemma("Straßes") == "straße"
    assert "ss" not in "".join(analyzer.analyze("Straßes").base_forms)
    assert analyzer.lemma("Fußcarried") == "fußcarry"
    assert (analyzer.stem("LONDONS"), analyzer.lemma("londons")) == ("london", "London")
    assert analyzer.lemma("Carried") == "carry"


def test_batches_threads_and_saved_models_agree(any_analyzer, tmp_path):
    words = [*list(changing_counts())[::7], *ODD_TOKENS, "zorgcarried"]
    expected = list(map(any_analyzer.analyze, words))
    any_analyzer.save(tmp_path / "model")
    for model in (sm.load(tmp_path / "model"), pickle.loads(pickle.dumps(any_analyzer))):
        with ThreadPoolExecutor(3) as pool:
            batches = list(pool.map(model.analyze_batch, [words] * 3))
        for batch in batches:
            assert list(batch) == expected
            assert batch.stems == model.stem_batch(words) == [each.stem for each in expected]
        assert model.to_bytes() == any_analyzer.to_bytes()
        assert model.info() == any_analyzer.info()


def test_a_caller_cannot_change_later_answers(analyzer):
    analyzer.analyze("carried").base_forms.clear()
    assert analyzer.analyze("carried").base_forms


def test_the_order_of_the_list_does_not_matter(any_analyzer):
    items = list(changing_counts().items())
    random.Random(1).shuffle(items)
    again = sm.train_analyzer(dict(items), method=any_analyzer.method)
    assert again.to_bytes() == any_analyzer.to_bytes()


@pytest.mark.parametrize("method", ["families", "allomorfessor"])
@pytest.mark.parametrize("words", [["a"], ["-ko-ko", "--", "ko"], ["ab" * 100], ["cat", "cats"]])
def test_tiny_lists_train(words, method):
    model = sm.from_bytes(sm.train_analyzer(words, method=method).to_bytes())
    assert "".join(model.analyze(words[0]).morphs) == words[0]
    assert model.stem("qxzv") == "qxzv"


def test_it_builds_on_a_given_segmenter_and_serves_as_one(counts, baseline, tmp_path):
    model = sm.train_analyzer(counts, segmenter=baseline)
    model.save(tmp_path / "model")
    assert sm.load(tmp_path / "model", "segmenter").to_bytes() == baseline.to_bytes()
    with pytest.raises(sm.OptionError, match="lang cannot change"):
        sm.train_analyzer(counts, segmenter=baseline, lang="tr")
    with pytest.raises(sm.OptionError, match="takes no segmenter"):
        sm.train_analyzer(counts, segmenter=baseline, method="allomorfessor")


def test_breadth_decides_how_many_words_share_a_stem(analyzer):
    counts = changing_counts()
    narrow = sm.train_analyzer(counts, segmenter=analyzer.segmenter, breadth=-10)
    assert len(set(narrow.stem_batch(counts))) > 2 * len(set(analyzer.stem_batch(counts)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.analyze(3), "must be strings"),
        (lambda model: model.stem_batch("cats"), "takes many words"),
        (lambda model: model.analyze_batch([None]), "must be strings"),
        (lambda model: model.with_overrides(stems=["a"]), "must map"),
        (lambda model: model.with_overrides(stems={"a": ""}), "not empty"),
        (lambda model: sm.train_analyzer(["a"], breadht=1), "Did you mean 'breadth'"),
        (lambda model: sm.train_analyzer(["12"]), "no words"),
    ],
)
def test_bad_input_is_named(analyzer, call, message):
    with pytest.raises(sm.MorphsError, match=message):
        call(analyzer)


def test_variants_in_complementary_distribution_are_one_morpheme():
    rng = random.Random(0)
    suffixes = [["", "lAr"], ["", "dA", "dAn", "sAk", "mAz", "yA"]]
    words = {}
    for _ in range(500):
        vowels = rng.choice(["aou", "eöü"])
        stem = "".join(rng.choice("bgkmnprtv") + rng.choice(vowels) for _ in range(3)) + "t"
        for endings in product(*suffixes):
            if not any(endings) or rng.random() < 0.7:
                words[stem + "".join(endings).replace("A", vowels[0])] = rng.randint(1, 50)
    model = sm.train_analyzer(words)
    groups = {
        frozenset(variant.text for variant in morpheme.variants): morpheme
        for morpheme in model.morphemes()
        if morpheme.category == "suffix" and morpheme.words > 300
    }
    assert {frozenset(pair) for pair in [("lar", "ler"), ("sak", "sek"), ("maz", "mez")]} <= {
        *groups
    }
    for variant in groups[frozenset(["lar", "ler"])].variants:
        assert variant.words == sum(variant.text in model.analyze(word).morphs for word in words)
        assert all(
            context[0] in ("aou" if variant.text == "lar" else "eöü")
            for context in variant.contexts
        )
        assert 0.1 < variant.productivity < 0.4


@pytest.mark.parametrize(
    ("base", "morph", "written"),
    [
        ("wife", "wive", "(f|v)"),
        ("invite", "invit", "(-e)"),
        ("sing", "sang", "(i|a)"),
        ("bring", "bro", "(-g -n i|o)"),
        ("ranta", "rann", "(-a t|n)"),
        ("ranta", "ranno", "(a|o t|n)"),
        ("ihminen", "ihmisen", "(2n|s)"),
        ("ihminen", "ihmise", "(-n n|s)"),
    ],
)
def test_the_transformations_of_table_6_6(base, morph, written):
    assert str(Mutation.between(base, morph, may_insert=False)) == written


def _distance(a, b):
    if not a or not b:
        return len(a + b)
    rests = _distance(a[1:], b) + 1, _distance(a, b[1:]) + 1
    return min(*rests, _distance(a[1:], b[1:]) + (a[0] != b[0]))


@given(st.text("ab", max_size=6), st.text("ab", max_size=6))
def test_a_mutation_is_the_shortest_that_works(base, morph):
    mutation = Mutation.between(base, morph)
    assert mutation.apply(base) == morph
    assert len(mutation.edits) == _distance(base, morph)
    if len(morph) <= len(base):
        plain = Mutation.between(base, morph, may_insert=False)
        assert plain.apply(base) == morph
        assert all(edit.old for edit in plain.edits)


def test_a_mutation_that_does_not_fit_is_refused():
    with pytest.raises(sm.InputError, match=r"\(-e\) does not fit"):
        Mutation.between("invite", "invit").apply("walk")


def test_what_the_stem_has_lost_is_no_part_of_it(analyzer):
    analysis, _ = analyzer._kernel.describe("walking", (4, 7), ["stem", "stem"])
    assert (analysis.categories, analysis.parts) == (["stem", "stem"], ["walk"])


def test_the_answers_do_not_depend_on_what_was_asked_before(any_analyzer):
    words = [*list(changing_counts())[::9], *ODD_TOKENS, "Straßes", "Inviting-carried"]
    expected = [any_analyzer._kernel.describe(word)[0] for word in words]
    questions = [
        (lambda model: model.stem_batch(words), [each.stem for each in expected]),
        (lambda model: model.analyze_batch(words).base_forms, [a.base_forms for a in expected]),
        (lambda model: list(map(model.analyze, words)), expected),
    ]
    for order in itertools.permutations(questions):
        model = sm.from_bytes(any_analyzer.to_bytes())
        assert all(ask(model) == answer for ask, answer in order)
