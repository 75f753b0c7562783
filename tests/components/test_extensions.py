"""Our attributes under `._`: when they exist, and what happens when one is assigned."""

import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span, Token
from spacy.tokens.underscore import Underscore
from spacy.training import Example

import spacy_morphs as sm
from planted_text import planted_text

FACTORIES = ["morph_segmenter", "allomorph_analyzer", "construction_detector", "morph_surprisal"]
GIVEN = {
    "morphs": ["wa", "lked"],
    "morph_offsets": [(0, 6)],
    "morph_categories": ["prefix", "stem"],
    "compound_parts": ["walk", "ed"],
    "base_forms": ["stroll", "ed"],
    "morph_labels": ["+PAST"],
    "stem": "stroll",
    "stem_parts": ["st", "roll"],
    "surprisal": 1.5,
}


@pytest.fixture
def no_extensions():
    before = Underscore.get_state()
    Underscore.load_state(({}, {}, {}))
    yield
    Underscore.load_state(before)


@pytest.fixture(scope="module")
def nlp(analyzer):
    nlp, (text, _) = spacy.blank("en"), planted_text(500)
    models = [analyzer, analyzer, sm.train_constructions(text), sm.train_ngrams(text, order=2)]
    for factory, model in zip(FACTORIES, models, strict=True):
        nlp.add_pipe(factory).model = model
    return nlp


def test_being_installed_registers_nothing_and_one_call_reads_a_saved_doc(nlp, tmp_path):
    nlp("walked").to_disk(tmp_path / "doc")
    code = """if True:
        import spacy, spacy_morphs as sm
        from spacy.tokens.underscore import Underscore
        doc = spacy.tokens.Doc(spacy.blank("xx").vocab).from_disk("doc")
        print(Underscore.get_state())
        sm.register_extensions()
        print(doc[0]._.morphs, doc[0]._.stem)"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed == "({}, {}, {})\n['walk', 'ed'] walk\n"


@pytest.mark.parametrize(
    ("owner", "name", "factory"),
    [
        (Token, "stem", "allomorph_analyzer"),
        (Doc, "morphs", "morph_segmenter"),
        (Span, "slot", "construction_detector"),
        (Span, "surprisal", "morph_surprisal"),
    ],
)
@pytest.mark.parametrize("kind", [{"default": 7}, {"getter": lambda _: 7}])
def test_a_foreign_extension_is_never_replaced(no_extensions, owner, name, factory, kind):
    owner.set_extension(name, **kind)
    theirs = owner.get_extension(name)
    for attempt in (lambda: spacy.blank("xx").add_pipe(factory), sm.register_extensions):
        with pytest.raises(sm.OptionError, match=rf"\._\.{name} .*extension_prefix"):
            attempt()
    assert sum(map(len, Underscore.get_state())) == 1
    spacy.blank("xx").add_pipe(factory, config={"extension_prefix": "sm_"})
    sm.register_extensions([each for each in FACTORIES if each != factory])
    assert owner.get_extension(name) == theirs and owner.has_extension(f"sm_{name}")


def test_the_lists_that_serve_to_json_give_way(no_extensions):
    Doc.set_extension("stem", default=7)
    spacy.blank("xx").add_pipe("allomorph_analyzer")
    assert spacy.blank("xx")("a")._.stem == 7


@pytest.mark.parametrize("name", GIVEN)
def test_an_assigned_value_is_kept_until_none_is_assigned(nlp, name):
    doc = nlp("They walked home")
    found, others = doc[1]._.get(name), doc._.get(name)
    doc[1]._.set(name, GIVEN[name])
    assert doc._.get(name) == [others[0], GIVEN[name], others[2]]
    assert nlp(doc.copy())[1]._.get(name) == GIVEN[name]
    assert Doc.from_docs([nlp("So"), doc])[2]._.get(name) == GIVEN[name]
    assert doc[1:].as_doc(copy_user_data=True)[0]._.get(name) == GIVEN[name]
    (saved,) = (
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(nlp.vocab)
    )
    assert saved[1]._.get(name) == GIVEN[name]
    doc[1]._.set(name, None)
    assert doc[1]._.get(name) == found != GIVEN[name]


def test_what_follows_from_an_assigned_value_follows_it(nlp):
    doc = nlp.make_doc("They walked")
    doc._.morphs = [["They"], ["wa", "lk", "ed"]]
    doc[0]._.stem, doc[0]._.surprisal = "it", 2.0
    doc = nlp(doc)
    doc[1]._.morphs.append("only to a copy")
    assert doc[1]._.morph_offsets == [(0, 2), (2, 4), (4, 6)]
    assert doc._.morph_categories == [["stem"], []]
    assert len(doc[1]._.base_forms) == 3
    assert doc._.stems == ["it", "walk"]
    assert doc._.surprisals[0] == doc[:1]._.surprisal == 2


def test_spans_keep_assigned_values_too(nlp):
    doc = nlp("as adj1 as")
    doc[:]._.construction_score = 0.25
    assert doc._.constructions[0]._.construction_score == 0.25


def test_assigned_morphs_do_not_outlive_their_token(nlp):
    doc = nlp("walked home")
    doc[0]._.morphs = ["wal", "ked"]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:])
    assert "".join(doc[0]._.morphs) == "walked home"


@pytest.mark.parametrize(
    ("name", "value"), [("morphs", ["talk", "ed"]), ("morphs", "walked"), ("stem", ["walk"])]
)
def test_a_value_that_cannot_be_right_is_refused(nlp, name, value):
    with pytest.raises(sm.InputError, match=f"{name} of 'walked' must be"):
        nlp("walked")[0]._.set(name, value)


def test_gold_that_is_set_by_hand_is_scored_against(nlp):
    def scores(morphs, stems):
        reference = nlp.make_doc("walked walks")
        reference[0]._.morphs, reference._.stems = morphs, stems
        found = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
        return found["morph_boundary_f"], found["stem_f"]

    assert scores(["walk", "ed"], ["w", "w"]) == (1, 1)
    assert scores(["wal", "ked"], [None, None]) == (0, None)


def test_to_json_takes_every_token_attribute(nlp):
    doc = nlp("They walked")
    record = doc.to_json(underscore=list(GIVEN))
    assert record["_"]["stem"] == ["they", "walk"]
    again = Doc(nlp.vocab).from_json(record)
    assert (again._.stems, again._.morphs) == (doc._.stems, doc._.morphs)


def test_analyze_pipes_knows_each_components_settings():
    nlp = spacy.blank("xx")
    nlp.add_pipe("allomorph_analyzer", "plain")
    nlp.add_pipe("construction_detector", "early", config={"attr": "LEMMA", "merge": True})
    nlp.add_pipe("allomorph_analyzer", "own", config={"set_lemma": True, "extension_prefix": "x_"})
    nlp.add_pipe("construction_detector", "late", config={"attr": "LEMMA"})
    for analysis in (nlp.analyze_pipes(), pickle.loads(pickle.dumps(nlp)).analyze_pipes()):
        summary = analysis["summary"]
        assert {"token.lemma", "token._.x_stem"} <= set(summary["own"]["assigns"])
        assert "token.lemma" not in summary["plain"]["assigns"]
        assert (summary["early"]["retokenizes"], summary["late"]["retokenizes"]) == (True, False)
        assert (analysis["problems"]["early"], analysis["problems"]["late"]) == (
            ["token.lemma"],
            [],
        )
