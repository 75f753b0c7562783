import csv
import json

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_morphs as sm
from changing_language import changing_counts

TEXT = "Carried, stopping. =walks\n\nStraßes\n"


@pytest.fixture
def saved(analyzer, tmp_path):
    analyzer.save(tmp_path / "model")
    (tmp_path / "words").write_text(
        "".join(f"{n} {w}\n" for w, n in changing_counts().items()), "utf-8"
    )
    return tmp_path


def test_the_command_trains_the_same_model(cli, analyzer, saved):
    cli("train", "analyzer", "words", "-o", "again")
    assert (saved / "again").read_bytes() == analyzer.to_bytes()
    assert cli("segment", "again", stdin=b"walks").stdout == b"walk@@ s"
    assert b"kind 'constructions' is needed" in cli("find", "again", status=1).stderr


def test_every_output_holds_the_same_analyses(cli, analyzer, saved):
    def run(to):
        return cli("analyze", "model", "--to", to, stdin=TEXT.encode()).stdout.decode()

    assert run("stems") == "carry , stop . = walk\n\nstraße\n"
    lines = list(map(json.loads, run("jsonl").splitlines()))
    assert list(map(len, lines)) == [6, 0, 1]
    assert lines[0][0]["base_forms"] == analyzer.analyze("Carried").base_forms
    rows = list(csv.DictReader(run("tsv").splitlines(), delimiter="\t"))
    assert [(row["line"], row["stem"]) for row in rows[::3]] == [
        ("1", "carry"),
        ("1", "."),
        ("3", "straße"),
    ]
    assert rows[4]["word"] == "'="
    sentences = [each.splitlines() for each in run("conllu").split("\n\n")[:-1]]
    assert [each[1] for each in sentences] == [
        f"# text = {text}" for text in ("Carried, stopping.", "=walks", "Straßes")
    ]
    first = sentences[0][2].split("\t")
    assert (len(first), first[:3]) == (10, ["1", "Carried", "carry"])
    assert first[9].endswith("|Stem=carry|SpaceAfter=No")


def test_stems_can_be_given_in_a_file(cli, saved):
    (saved / "stems").write_text("went\tgo\nmice\tmouse\n")
    result = cli("analyze", "model", "--to", "stems", "--stems", "stems", stdin=b"Went mice\n")
    assert result.stdout == b"go mouse\n"
    (saved / "stems").write_text("went\tgo ed\n")
    assert b"exactly one stem" in cli("analyze", "model", "--stems", "stems", status=1).stderr


def test_allomorphs_are_listed(cli, saved):
    rows = map(json.loads, cli("allomorphs", "model", "--format", "jsonl").stdout.splitlines())
    assert {row["mutation"] for row in rows if row["morpheme"] == "carry"} > {"()"}


def test_an_analyzer_is_evaluated_on_what_the_metric_looks_at(cli, saved):
    (saved / "gold").write_text("carried\tcarry\ncarry\tcarry\nwalks\twalk\n")
    result = cli("evaluate", "gold", "model", "-m", "b-cubed", "--gold-format", "labels", "--json")
    assert json.loads(result.stdout)["results"][0]["f_score"] == 1


def _values(doc):
    return [(t._.base_forms, t._.stem, t._.morph_labels, t._.stem_parts) for t in doc]


def test_the_component_gives_the_answers_of_the_model(any_analyzer):
    nlp = spacy.blank("en")
    nlp.add_pipe("allomorph_analyzer", config={"set_lemma": True}).model = any_analyzer
    doc = nlp(TEXT + "Londons")
    expected = [any_analyzer.analyze(token.text) for token in doc]
    assert _values(doc) == [(a.base_forms, a.stem, a.labels, a.parts) for a in expected]
    assert [token.lemma_ for token in doc] == [a.lemma for a in expected]
    stored = DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes())
    assert _values(next(stored.get_docs(nlp.vocab))) == _values(doc)
    assert _values(Doc.from_docs([doc, doc])) == 2 * _values(doc)


def test_getters_follow_merges_and_splits(analyzer):
    nlp = spacy.blank("en")
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    doc = nlp("walks stops walking")
    assert not doc.has_annotation("LEMMA")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
        retokenizer.split(doc[2], ["wa", "lking"], [(doc[2], 0)] * 2)
    assert [token._.stem for token in doc] == ["walk stop", "wa", "lking"]
    assert [token._.base_forms for token in doc] == [
        ["walk", "s", " ", "stop", "s"],
        ["wa"],
        ["lk", "ing"],
    ]


def test_it_keeps_the_cuts_of_an_earlier_segmenter(any_analyzer, oversegmenter):
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").model = oversegmenter()
    nlp.add_pipe("allomorph_analyzer").model = any_analyzer
    with nlp.select_pipes(disable="morph_segmenter"):
        assert len(nlp("walks")[0]._.base_forms) == 2
    assert len(nlp("walks")[0]._.base_forms) == 5
    with nlp.select_pipes(disable="morph_segmenter"):
        assert len(nlp("walks")[0]._.base_forms) == 2


def test_it_keeps_those_cuts_when_other_tokens_were_merged(analyzer, oversegmenter):
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").model = oversegmenter()
    doc = nlp("new york walks")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    assert len(nlp.get_pipe("allomorph_analyzer")(doc)[1]._.base_forms) == 5


def test_it_learns_from_the_segmenter_whose_cuts_it_keeps(saved, analyzer, oversegmenter):
    nlp = spacy.blank("en")
    nlp.add_pipe("morph_segmenter").model = analyzer.segmenter
    nlp.add_pipe(
        "morph_segmenter", "fine", config={"extension_prefix": "fine_"}
    ).model = oversegmenter()
    pipe = nlp.add_pipe("allomorph_analyzer")
    pipe.initialize(nlp=nlp, word_list=saved / "words")
    assert pipe.model.segmenter is analyzer.segmenter


def test_a_pipeline_trains_one_segmenter_and_its_analyzer_loads_alone(saved):
    nlp = spacy.blank("en")
    segmenter, analyzer = nlp.add_pipe("morph_segmenter"), nlp.add_pipe("allomorph_analyzer")
    source = {"word_list": str(saved / "words")}
    nlp.config["initialize"]["components"] = dict.fromkeys(nlp.pipe_names, source)
    nlp.initialize()
    assert analyzer.model.segmenter is segmenter.model
    nlp.to_disk(saved / "nlp")
    expected = _values(nlp(TEXT))
    assert _values(spacy.load(saved / "nlp")(TEXT)) == expected
    alone = spacy.load(saved / "nlp", exclude=["morph_segmenter"])
    alone.to_disk(saved / "alone")
    assert _values(spacy.load(saved / "alone")(TEXT)) == expected
    own = sm.load(saved / "nlp" / "allomorph_analyzer" / "model.morphs")
    assert own.to_bytes() == analyzer.model.to_bytes()
