"""The tokenizer, readers, display, and what holds for all the components together."""

import pickle
import subprocess
import sys

import pytest
import spacy
from spacy.matcher import Matcher
from spacy.tokens import Doc, DocBin, Span, Token

import spacy_morphs as sm
from spacy_morphs.components._storage.morphs import MORPHS
from spacy_morphs.components.display import render_constructions, render_morphs
from spacy_morphs.components.readers import read_raw

TEXT = " walked  home,\njumping greenteacup "


@pytest.fixture
def nlp(baseline, analyzer):
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").model = baseline
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    return nlp


@pytest.fixture
def cutter(baseline):
    tokenizer = {"@tokenizers": "spacy_morphs.MorphTokenizer.v1"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    with pytest.raises(sm.NotTrainedError, match=r"initialize\.tokenizer"):
        nlp("walked")
    nlp.tokenizer.model = baseline
    return nlp


def test_morph_tokens_keep_the_text_and_know_their_words(cutter, baseline):
    words = [token.text for token in spacy.blank("en")(TEXT)]
    restored = spacy.blank("en", config=cutter.config).from_bytes(cutter.to_bytes())
    for nlp in (cutter, restored, pickle.loads(pickle.dumps(cutter))):
        doc = nlp(TEXT)
        assert doc.text == TEXT and len(nlp("")) == 0
        assert [token.text for token in doc] == [m for w in words for m in baseline.segment(w)]
        assert [word.text for word in doc._.words] == words
    data = DocBin(docs=[doc], store_user_data=True).to_bytes()
    (saved,) = DocBin(store_user_data=True).from_bytes(data).get_docs(doc.vocab)
    assert [word.text for word in Doc.from_docs([saved, doc])._.words] == words * 2
    assert doc[2]._.word_text == "walked"
    assert doc[2:].as_doc(copy_user_data=True)[0]._.word_text == "ed"


def test_bulk_access_agrees_with_the_tokens(nlp):
    merged = nlp(TEXT)
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[-2:])
    for doc in (nlp(TEXT), nlp(""), merged, Doc.from_docs([nlp(TEXT)] * 9), nlp.make_doc(TEXT)):
        for name in ("morphs", "morph_categories", "base_forms"):
            assert doc._.get(name) == [token._.get(name) for token in doc]
        assert doc._.stems == [token._.stem for token in doc]


def test_a_getter_reads_only_its_own_run_of_many(nlp):
    docs = list(nlp.pipe(["walked home", "jumping"] * 50))
    joined = Doc.from_docs(docs)
    assert joined._.morphs == [each for doc in docs for each in doc._.morphs]
    assert len(list(MORPHS.runs_over(joined, "", joined[70].idx, joined[70].idx + 1))) == 1
    assert nlp(joined)._.morphs == [each for doc in docs for each in doc._.morphs]


def test_a_loop_that_sets_its_own_extension_does_not_search_all_keys_each_time(nlp, monkeypatch):
    doc, searches, search = nlp("walked " * 200), [], MORPHS.runs
    monkeypatch.setattr(MORPHS, "runs", lambda *given: searches.append(1) or search(*given))
    Token.set_extension("copied", default=None, force=True)
    for token in doc:
        token._.copied = token._.morphs
    assert [token._.copied for token in doc] == [["walk", "ed"]] * 200
    assert len(searches) < 20


def test_getters_notice_new_runs_among_many_keys(nlp, baseline):
    doc = nlp.make_doc("walked")
    doc.user_data.update(dict.fromkeys(range(50)))
    assert doc[0]._.morphs == []
    assert nlp(doc)[0]._.morphs == ["walk", "ed"]
    nlp.get_pipe("morph_segmenter").model = baseline.with_overrides(protected=["walked"])
    assert nlp(doc)[0]._.morphs == ["walked"]
    doc.user_data = dict.fromkeys(range(len(doc.user_data)))
    assert doc[0]._.morphs == []


def test_a_prefix_keeps_two_segmenters_apart(nlp, oversegmenter):
    nlp.add_pipe(
        "morph_segmenter", "fine", config={"extension_prefix": "fine_"}
    ).model = oversegmenter()
    token = nlp("walked")[0]
    assert (token._.morphs, token._.fine_morphs) == (["walk", "ed"], list("walked"))
    with pytest.raises(sm.OptionError, match="extension_prefix"):
        nlp.add_pipe("morph_surprisal", config={"extension_prefix": "a b"})


def test_matcher_sees_our_attributes(nlp):
    matcher = Matcher(nlp.vocab)
    matcher.add("past", [[{"_": {"morphs": {"INTERSECTS": ["ed"]}}}]])
    assert [span.text for span in matcher(nlp(TEXT), as_spans=True)] == ["walked"]


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_other_processes_give_the_same(start, cutter, analyzer, tmp_path):
    cutter.add_pipe("allomorph_analyzer", config={"extension_prefix": "my_"}).model = analyzer
    cutter.to_disk(tmp_path / "nlp")
    code = (
        f"import multiprocessing, spacy; multiprocessing.set_start_method({start!r});"
        f"docs = spacy.load('nlp').pipe([{TEXT!r}] * 2, n_process=2, batch_size=1);"
        "print([(doc._.my_stems, [t._.word_text for t in doc]) for doc in docs])"
    )
    doc = cutter(TEXT)
    found = in_a_new_process(code, tmp_path)
    assert found == str([(doc._.my_stems, [t._.word_text for t in doc])] * 2)


def in_a_new_process(code, folder):
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).strip()


def test_a_pickled_pipeline_brings_its_extensions(cutter, analyzer, tmp_path):
    cutter.add_pipe("allomorph_analyzer", config={"extension_prefix": "my_"}).model = analyzer
    (tmp_path / "nlp").write_bytes(pickle.dumps(cutter))
    code = "import pickle; t = pickle.load(open('nlp', 'rb'))('walked')[0]._;"
    assert in_a_new_process(code + "print(t.word_text, t.my_stem)", tmp_path) == "walked walk"


def test_morph_tokens_outlive_a_memory_zone(cutter):
    for _ in range(2):
        with cutter.memory_zone():
            assert cutter("blorked")[-1]._.word_text == "blorked"


def test_text_stays_text_in_displacy(nlp):
    doc = nlp("walked <b>home</b> & <i")
    doc.spans["constructions"] = [Span(doc, 0, 3, "<b> _"), Span(doc, 1, len(doc), "<b>")]
    morphs, constructions = render_morphs(doc), render_constructions([doc, doc[:3]])
    assert "suffix" in morphs and "&lt;b&gt; _" in constructions
    for page in (morphs, constructions):
        assert "<b" not in page.replace("<br", "") and "<i" not in page


def test_readers_take_files_as_people_save_them(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeffpää one\r\n\r\ntwo".encode())
    (tmp_path / "b.JSONL").write_bytes(b'\xef\xbb\xbf{"text": "three"}\r\n\r\n')
    assert [doc.text for doc in read_raw(tmp_path, spacy.blank("xx"))] == [
        "pää one",
        "two",
        "three",
    ]


@pytest.mark.parametrize("line", ["[1]", '{"text": 1}', "{", '{"body": ""}', '{"text": "\\ud800"}'])
def test_a_bad_record_is_named(line, tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "fine"}\n' + line)
    with pytest.raises(sm.InputError, match="line 2"):
        list(read_raw(tmp_path / "a.jsonl", spacy.blank("xx")))


def test_a_damaged_docbin_is_named(tmp_path):
    (tmp_path / "a.spacy").write_bytes(b"not one")
    with pytest.raises(sm.InputError, match=r"a\.spacy"):
        list(read_raw(tmp_path / "a.spacy", spacy.blank("xx")))
