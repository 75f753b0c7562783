import pickle
import re
import subprocess
import sys

import pytest
import spacy
from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span, SpanGroup, Token
from spacy.training import Example

import spacy_morphs as sm
from planted_text import as_text, nested_text, planted_text

SENTENCES, _ = planted_text(2000)
TEXT = "Well, As adj1 as New York is. Once upon a time there lived noun2."
EXPECTED = [
    ("As adj1 as", "as _ as", "adj1"),
    ("New York", "new york", None),
    ("Once upon a time", "once upon a time", None),
    ("there lived noun2", "there lived _", "noun2"),
]


@pytest.fixture(scope="module")
def con():
    return sm.train_constructions(SENTENCES, keep_private=True)  # number10 looks like a code


@pytest.fixture(scope="module")
def nlp(con):
    return pipeline(con)


def pipeline(model, **config):
    nlp = spacy.blank("xx")
    nlp.add_pipe("construction_detector", config=config).model = model
    return nlp


def described(spans):
    assert all(0 < span._.construction_score <= 1 for span in spans)
    return [(span.text, span.label_, span._.slot and span._.slot.text) for span in spans]


def examples(nlp, texts):
    return lambda: [Example(nlp.make_doc(text), nlp.make_doc(text)) for text in texts]


@Language.component("strip_final_x")
def strip_final_x(doc):
    for token in doc:
        token.lemma_ = token.lower_.rstrip("x")
    return doc


def test_spans_agree_with_find(nlp, con):
    doc = nlp(TEXT)
    assert described(doc.spans["constructions"]) == described(doc._.constructions) == EXPECTED
    assert [
        (
            span.start,
            span.end,
            span.label_,
            span._.construction_score,
            span._.slot and span._.slot.i,
        )
        for span in doc.spans["constructions"]
    ] == con.find([token.text for token in doc])
    assert doc[0:2]._.slot is doc[0:2]._.construction_score is None
    assert nlp("")._.constructions == nlp.make_doc(TEXT)._.constructions == []
    assert described(nlp(doc)._.constructions) == EXPECTED


def test_words_that_spacy_numbers_as_symbols(nlp):
    doc = nlp("as number as")
    assert described(doc._.constructions) == [("as number as", "as _ as", "number")]


def test_sentence_boundaries_are_respected(nlp):
    words = ["new", "york", "new", "\n", "york"]
    assert [(s.start, s.end) for s in nlp(Doc(nlp.vocab, words))._.constructions] == [(0, 2)]
    marked = Doc(nlp.vocab, words, sent_starts=[True, True, False, False, False])
    assert [(s.start, s.end) for s in nlp(marked)._.constructions] == [(2, 5)]


def test_results_survive_serialization(nlp):
    doc, vocab = nlp(TEXT), spacy.blank("xx").vocab
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    for twin in [
        Doc(vocab).from_bytes(doc.to_bytes()),
        next(DocBin().from_bytes(data).get_docs(vocab)),
        pickle.loads(pickle.dumps(doc)),
        doc.copy(),
        *nlp.pipe([TEXT], n_process=2),
    ]:
        assert described(twin._.constructions) == described(twin.spans["constructions"]) == EXPECTED


def test_results_survive_slicing_and_joining(nlp):
    doc = nlp(TEXT)
    head, tail = (part.as_doc(copy_user_data=True) for part in (doc[:6], doc[9:]))
    assert described(head._.constructions) == EXPECTED[:1]
    assert described(tail._.constructions) == EXPECTED[2:]
    joined = Doc.from_docs([head, nlp.make_doc("Yolk."), tail, doc])
    assert described(joined._.constructions) == EXPECTED[:1] + EXPECTED[2:] + EXPECTED


def test_results_follow_merges_and_splits(nlp):
    doc = nlp(TEXT)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
        retokenizer.merge(doc[6:8])  # over the end of a match, which is then no span
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[2], ["adj", "1"], heads=[doc[1], doc[1]])
    assert described(doc._.constructions) == [EXPECTED[0], *EXPECTED[2:]]


def test_merging_keeps_all_spans_right(con):
    nlp = pipeline(con, merge=True, spans_key="phrases")
    doc = nlp.make_doc(TEXT + " By and large")
    mine = [Span(doc, 13, 15, "A", span_id="id"), doc[-1:]]
    doc.spans["mine"] = SpanGroup(doc, name="mine", attrs={"a": 1}, spans=mine)
    doc = Doc(nlp.vocab).from_bytes(nlp(doc).to_bytes())
    assert [token.text for token in doc if " " in token.text] == ["New York", "Once upon a time"]
    assert described(doc.spans["phrases"]) == [*EXPECTED, ("By and large", "by and large", None)]
    assert [(s.text, s.id_) for s in doc.spans["mine"]] == [("there lived", "id"), ("large", "")]
    assert doc.spans["mine"].attrs == {"a": 1} and "constructions" not in doc.spans


def test_a_cascade_has_a_span_for_a_filler():
    doc = pipeline(sm.train_constructions(nested_text(), cascade=True))("as left3 right3 as")
    assert described(doc._.constructions) == [
        ("as left3 right3 as", "as _ as", "left3 right3"),
        ("left3 right3", "left3 right3", None),
    ]


def test_matcher_patterns_find_the_same(con):
    nlp = pipeline(con, overlapping=True)
    detector, matcher = nlp.get_pipe("construction_detector"), Matcher(nlp.vocab, validate=True)
    for label, patterns in detector.matcher_patterns().items():
        matcher.add(label, patterns)
    doc = nlp(as_text(SENTENCES[:300]).title() + "as w0 as")
    found = {(span.start, span.end, span.label_) for span in matcher(doc, as_spans=True)}
    assert found == {(span.start, span.end, span.label_) for span in doc.spans["constructions"]}
    assert len(found) > 100
    assert detector.matcher_patterns(any_filler=True)["as _ as"][0][1]["IS_PUNCT"] is False


def test_it_learns_in_initialize_and_is_saved_with_the_pipeline(tmp_path):
    nlp = pipeline(None)
    with pytest.raises(sm.NotTrainedError):
        nlp(TEXT)
    with pytest.raises(sm.InputError, match="no text"):
        nlp.initialize()
    nlp.initialize(examples(nlp, [as_text(SENTENCES[i::10]) for i in range(10)]))
    assert nlp.get_pipe("construction_detector").model.info()["documents"] == 10
    nlp.to_disk(tmp_path)
    for twin in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert described(twin(TEXT)._.constructions) == EXPECTED


def test_it_loads_a_model_path(con, tmp_path):
    con.save(tmp_path / "con")
    nlp = pipeline(None)
    nlp.get_pipe("construction_detector").initialize(model_path=tmp_path / "con")
    assert described(nlp(TEXT)._.constructions) == EXPECTED


@pytest.mark.parametrize("attr", ["LEMMA", "STEM"])
def test_lemmas_and_stems_come_from_earlier_components(attr, monkeypatch):
    from spacy.tokens.underscore import Underscore

    monkeypatch.setattr(Underscore, "token_extensions", dict(Underscore.token_extensions))
    Token.set_extension("stem", getter=lambda token: token.lemma_, force=True)
    nlp = pipeline(None, attr=attr)
    get_examples = examples(nlp, [as_text(SENTENCES).replace("york", "yorkx")])
    with pytest.raises(sm.InputError, match="must come before it"):
        nlp.initialize(get_examples)
    nlp.add_pipe("strip_final_x", first=True)
    nlp.initialize(get_examples)
    assert described(nlp("Newx Yorkxx")._.constructions) == [("Newx Yorkxx", "new york", None)]


def test_orth_keeps_case():
    nlp = pipeline(None, attr="ORTH")
    nlp.initialize(examples(nlp, [as_text(SENTENCES).replace("new york", "New York")]))
    assert [span.start for span in nlp("new york New York")._.constructions] == [2]


def test_it_works_on_tokens_that_are_morphs():
    def tokenize(text):
        pieces = [(m, i == 0) for w in text.split() for i, m in enumerate(w.partition("ing")) if m]
        spaces = [starts_word for _, starts_word in pieces[1:]] + [False]
        return Doc(nlp.vocab, [morph for morph, _ in pieces], spaces)

    sentences, _ = planted_text(2000, planted={"is _ ing": [f"verb{i}" for i in range(20)]})
    nlp = pipeline(None)
    nlp.tokenizer = tokenize
    nlp.initialize(examples(nlp, [" ".join(each).replace(" ing", "ing") for each in sentences]))
    assert described(nlp("w1 is verb3ing w2")._.constructions) == [
        ("is verb3ing", "is _ ing", "verb3")
    ]


def test_memory_zones_leave_nothing_dangling(con):
    nlp = pipeline(con)
    for _ in range(2):
        with nlp.memory_zone():
            doc = nlp(TEXT)
            assert described(doc.spans["constructions"]) == EXPECTED
    doc = nlp(TEXT)
    assert described(doc.spans["constructions"]) == EXPECTED


@pytest.mark.parametrize(
    "config", [{"attr": "POS"}, {"options": {"treshold": 1}}, {"merge": True, "overlapping": True}]
)
def test_bad_settings_are_refused_at_once(config):
    with pytest.raises(sm.OptionError):
        pipeline(None, **config)


def test_importing_the_component_loads_no_kernel():
    code = "import sys, spacy; spacy.blank('xx'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy_morphs.components.detector" in modules
    assert not [name for name in modules if re.match(r"spacy_morphs.*\._(core|kernels\.)", name)]
    assert "spacy_morphs.components._shared.learning" not in modules


def test_corpus_text_stays_text_in_displacy_labels():
    words = ["<img/src=x>", "</span>", "&amp;"]
    model = sm.train_constructions(planted_text(1000, planted={" ".join(words): None})[0])
    nlp = pipeline(model)
    doc = nlp(Doc(nlp.vocab, words))
    assert [span.label_ for span in doc.spans["constructions"]] == [r"<\img/src=x> <\/span> &\amp;"]
    html = spacy.displacy.render(doc, "span", options={"spans_key": "constructions"})
    assert "<img" not in html and html.count("<span") == html.count("</span>")
