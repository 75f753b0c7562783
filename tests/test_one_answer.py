"""Single and batch calls, the command line and the components agree on every field."""

import enum
import json

import numpy as np
import pytest
import spacy
from hypothesis import example, given, strategies as st
from spacy.tokens import Doc

import spacy_morphs as sm
from changing_language import changing_counts
from in_process import run_command
from planted_text import planted_text

PIECES = [*list(changing_counts())[:36], "ß", "ẞ", "ss", "ς", "Σ", "İ", "ı", "ﬁ", "e\u0301", "é"]
PIECES += ["Gießen", "went", "Konten", "London", "-", "'", "’s", "1", ":", ".org", "@", "猫", "😀"]
CASES = st.sampled_from([str, str.upper, str.title])
WORDS = st.builds(
    lambda pieces, case: case("".join(pieces)),
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=3),
    CASES,
)
LINES = st.lists(WORDS, min_size=1, max_size=6)
PHRASES = ["as", "As", "adj1", "new", "York", "w1", "once upon a time", "years ago", "number1", ","]
SENTENCES = st.lists(st.sampled_from(PHRASES), min_size=1, max_size=9).map(
    lambda parts: " ".join(parts).split()
)
TRAINING = planted_text(1500)[0]


class Interfaces:
    """One model in Python, in a file for the command line, and in a pipeline."""

    def __init__(self, model, folder, *factories):
        self.model, self.folder, self.nlp = model, folder, spacy.blank("xx")
        model.save(folder / "model")
        for factory in factories:
            config = {"set_lemma": True} if factory == "allomorph_analyzer" else {}
            self.nlp.add_pipe(factory, config=config).model = model

    def doc(self, words):
        return self.nlp(Doc(self.nlp.vocab, words))

    def command(self, name, words, *options):
        (text := self.folder / "text").write_text(" ".join(words) + "\n", "utf-8")
        return run_command(name, self.folder / "model", text, *options).removesuffix("\n")


@pytest.fixture(scope="module")
def segmenters(model, tmp_path_factory):
    return Interfaces(model, tmp_path_factory.mktemp("segmenter"), "morph_segmenter")


@pytest.fixture(scope="module", params=["alone", "after its segmenter", "allomorfessor"])
def analyzers(request, analyzer, allomorfessor, tmp_path_factory):
    model = allomorfessor if request.param == "allomorfessor" else analyzer
    taught = model.with_overrides({"went": ["go", "ed"]}, {"Konten": "Konto"}, ["carries"])
    before = ["morph_segmenter"] * request.param.startswith("after")
    return Interfaces(taught, tmp_path_factory.mktemp("analyzer"), *before, "allomorph_analyzer")


@pytest.fixture(scope="module")
def detectors(tmp_path_factory):
    model = sm.train_constructions(TRAINING)
    return Interfaces(model, tmp_path_factory.mktemp("phrases"), "construction_detector")


@pytest.fixture(scope="module", params=["words", "morphs"])
def scorers(request, baseline, tmp_path_factory):
    model = sm.train_ngrams(TRAINING, order=3, segmenter={"morphs": baseline}.get(request.param))
    return Interfaces(model, tmp_path_factory.mktemp("ngrams"), "morph_surprisal")


@given(LINES)
def test_segmenters(segmenters, words):
    model, doc = segmenters.model, segmenters.doc(words)
    morphs = list(map(model.segment, words))
    assert model.segment_batch(words) == doc._.morphs == morphs
    assert segmenters.command("segment", words, "--marker=both") == model.segment_text(
        " ".join(words), "both"
    )
    printed = json.loads(segmenters.command("segment", words, "--details"))
    for word, own, token, record in zip(words, morphs, doc, printed, strict=True):
        details = model.morphs(word)
        assert [m.text for m in details] == token._.morphs == model.nbest(word, 1)[0].morphs == own
        assert [(m.start, m.end) for m in details] == token._.morph_offsets
        assert [m.category for m in details] == token._.morph_categories == model.categories(word)
        assert record["parts"] == token._.compound_parts == model.compound_parts(word)
        rounded = [m._replace(confidence=round(m.confidence, 3))._asdict() for m in details]
        assert record["morphs"] == rounded


@given(LINES)
@example(["Gießen", "GIESSEN", "Straßen"])
def test_analyzers(analyzers, words):
    model, doc = analyzers.model, analyzers.doc(words)
    analyses, batch = list(map(model.analyze, words)), model.analyze_batch(words)
    stems = [each.stem for each in analyses]
    assert list(batch) == analyses
    assert batch.stems == model.stem_batch(words) == list(map(model.stem, words)) == stems
    assert doc._.stems == stems
    assert batch.base_forms == doc._.base_forms == [each.base_forms for each in analyses]
    assert analyzers.command("analyze", words, "--tokenized", "--to=stems") == " ".join(stems)
    printed = json.loads(analyzers.command("analyze", words, "--tokenized", "--to=jsonl"))
    for analysis, token, record in zip(analyses, doc, printed, strict=True):
        assert record == analysis._asdict() | {"mutations": list(map(str, analysis.mutations))}
        assert analysis.lemma == model.lemma(analysis.word) == token.lemma_
        assert (analysis.parts, analysis.labels) == (token._.stem_parts, token._.morph_labels)


@given(SENTENCES)
def test_constructions(detectors, words):
    model, text = detectors.model, " ".join(words)
    matches, in_text = model.find(words), model.find_text(text, tokenized=True)
    assert model.find_batch([words, words]) == [matches, matches]
    doc = detectors.doc(words)
    spans = doc.spans["constructions"]
    assert matches == [
        (s.start, s.end, s.label_, s._.construction_score, s._.slot and s._.slot.i) for s in spans
    ]
    assert [(m.start, m.end, m.pattern) for m in in_text] == [
        (span.start_char, span.end_char, span.label_) for span in spans
    ]
    printed = json.loads(detectors.command("find", words, "--tokenized"))
    assert printed == [m._replace(score=round(m.score, 3))._asdict() for m in in_text]


@given(st.one_of(LINES, SENTENCES))
def test_ngrams(scorers, words):
    model = scorers.model
    bits, scores = model.surprisals(words), model.score([words, " ".join(words)])
    assert scores.surprisals.tolist() == bits * 2
    assert scores.log_probs.tolist() == pytest.approx([model.log_prob(words)] * 2)
    assert scorers.doc(words)._.surprisals.tolist() == pytest.approx(bits)
    assert scorers.command("score", words, "--tokens", "-q", "--from=sentences") == " ".join(
        f"{x:.3f}" for x in bits
    )


@pytest.mark.parametrize("stem", ["Konto", "KONTO", "Kontoß", "Straße", "Strasse"])
def test_a_taught_stem_has_one_spelling(any_analyzer, stem):
    taught = any_analyzer.with_overrides(stems={"Konten": stem, "konti": stem.lower()})
    taught = sm.from_bytes(taught.to_bytes())
    (key,) = set(taught.stem_batch(["Konten", "konti", stem, stem.upper(), stem.lower()]))
    assert key.islower() and taught.lemma("konten") == stem


def test_a_protected_name_has_one_stem_and_keeps_its_capitals(analyzer):
    taught = analyzer.with_overrides(protected=["Walker"])
    assert taught.stem_batch(["Walker", "walker", "Walkers"]) == ["walker"] * 3
    assert taught.lemma("walker") == "Walker"


class Text(str):
    pass


def as_member(text):
    return enum.Enum("Words", {"WORD": text}, type=str).WORD


@pytest.mark.parametrize("kind", [np.str_, Text, as_member])
def test_any_subclass_of_str_works_everywhere(kind, analyzer, detectors, scorers):
    segmenter, phrases, lm = analyzer.segmenter, detectors.model, scorers.model
    classes, fresh = sm.train_classes(TRAINING[:200]), sm.from_bytes(analyzer.to_bytes())
    units = sm.TextUnits(fresh, "words+stems+parts+morphs+constructions", constructions=phrases)
    text, words = "Zorg carried as adj1 as", ["Zorg", "carried", "as", "adj1", "as"]

    def calls(s):
        many = list(map(s, words))
        for word in many:
            for name in ("analyze", "stem", "lemma", "fold"):
                yield getattr(fresh, name)(word)
            for name in ("segment", "morphs", "categories", "compound_parts", "cut_probabilities"):
                yield getattr(segmenter, name)(word)
            yield segmenter.nbest(word, 2), segmenter.sample(word, 1), classes.class_of(word)
        yield fresh.analyze(many[1]).mutations[0].apply(s("carry"))
        yield fresh.stem_batch(many), fresh.analyze_batch(many).base_forms
        yield list(segmenter.segment_batch(many)), segmenter.segment_text(s(text), s("both"))
        yield sm.join_text(s("a@@ b")), units(s(text)), sm.count_words([s(text)])
        yield list(sm.split_sentences(s(text))), phrases.find(many), phrases.find_text(s(text))
        yield phrases.join(many, s("_")), list(phrases.concordance(s("as _ as"), [s(text), many]))
        yield lm.log_prob(many), lm.log_prob(s(text)), lm.word_surprisals(many).tolist()
        yield lm.units(many), lm.distribution(many[2:]), sm.suggest(segmenter, 2, many)
        gold = {s("carried"): [s("carri"), s("ed")]}
        yield sm.evaluate(gold, gold).f_score, sm.evaluate(gold, fresh, s("emma")).f_score
        yield fresh.with_overrides(gold, {s("went"): s("go")}, [s("news")]).to_bytes()
        for method in ("consensus", "baseline"):
            options = {"method": s(method), "lang": s("en"), "units": [s("rr")], "fixed": gold}
            yield sm.train_segmenter(many, annotations=gold, **options).to_bytes()
        yield sm.train_analyzer(dict.fromkeys(many, 2), protected=many[:1]).to_bytes()
        for train in (sm.train_ngrams, sm.train_classes, sm.train_constructions):
            yield train([many] * 5).to_bytes()

    assert list(calls(kind)) == list(calls(str))
    assert {type(stem) for stem in fresh.stem_batch(words)} == {str}


def test_scikit_learn_can_pass_an_array(analyzer):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(analyzer=sm.TextUnits(analyzer, "stems"))
    assert set(vectorizer.fit(np.array(["go carried"])).vocabulary_) == {"go", "carry"}
