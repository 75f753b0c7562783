"""Fake secrets are planted in text, and every kind of output is searched for them."""

import gzip
import random
import re
from collections import Counter

import pytest
import spacy
from spacy.cli import app
from spacy.training import Example
from typer.testing import CliRunner

import spacy_morphs as sm
from changing_language import changing_counts
from spacy_morphs.cli import main
from spacy_morphs.text.privacy import is_sensitive, private_tokens

# Each secret, how often it is planted, and the pieces that would give it away.
SECRETS = {
    "ann.roe77@example.org": (1, ["roe77"]),
    "<Bob.Quixley@example.net>,": (4, ["quixley"]),
    "FI2112345600000785": (4, ["2112345600000785"]),
    "4111-9876-5432-1098": (3, ["9876", "5432"]),
    "https://example.org/reset?token=hqzwvxkj": (2, ["hqzwvxkj"]),
    "sk_live_4eC39HqLyjWD": (3, ["4eC39HqLyjWD", "HqLyjWD"]),
    "wJalrXUtnFEMI/K7MDENG/bPxRfiCY": (4, ["wJalrXUtnFEMI", "bPxRfiCY"]),
    "550e8400-e29b-41d4-a716-446655440000": (2, ["e29b", "446655440000"]),
    "(Tr0ub4dor&3)": (4, ["ub4dor"]),
}
PIECES = [piece.lower() for _, pieces in SECRETS.values() for piece in pieces]
ONCE, THRICE, PUBLIC = ["Zyxquorth", "vqwzkjxpfhgt"], "Qwjzxvuk", "covid-19"
TRAINED = {
    "consensus": "segmenter",
    "categories": "segmenter --method categories",
    "baseline": "segmenter --method baseline",
    "families": "analyzer",
    "allomorfessor": "analyzer --method allomorfessor",
    "constructions": "constructions",
    "classes": "classes",
    "words": "ngrams --order 3",
    "letters": "ngrams --units letters --order 9",
    "morphs": "ngrams --units morphs --order 5",
}
EXPORTS = {"segmenter": ["json", "segm", "lexicon"], "classes": ["paths"], "ngrams": ["arpa"]}
EXPORTS["analyzer"] = EXPORTS["segmenter"]


def planted_lines():
    rng, counts = random.Random(0), dict(list(changing_counts().items())[:300])
    fillers = [secret for secret, (times, _) in SECRETS.items() for _ in range(times)]
    fillers += [*ONCE, *[THRICE] * 3, *[PUBLIC] * 9, *rng.choices(list(counts)[:20], k=150)]
    lines = [" ".join(rng.choices(list(counts), list(counts.values()), k=8)) for _ in range(500)]
    framed = [f"{rng.choice(lines)} please send {each} right away" for each in fillers]
    return framed + lines  # the secrets come first, to be in a report's sample


def leaks(folder, wanted=PIECES):
    """Looked for in any case, and also with the marks between units taken out."""
    found = set()
    for path in filter(lambda each: each.is_file(), folder.rglob("*")):
        text = path.read_bytes().decode(errors="ignore").lower()
        text = re.sub(r"\d\.\d+", "", text)  # weights and discounts hold any digits by chance
        if path.suffix in (".arpa", ".segm", ".html"):
            text += text.replace("@@ ", "").replace(" + ", "").replace("·", "").replace(" ", "")
        found |= {(path.name, piece) for piece in wanted if piece.lower() in text}
    return found


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    path = tmp_path_factory.mktemp("planted") / "text.txt"
    path.write_text("".join(f"{line}\n" for line in planted_lines()), "utf-8")
    return path


def run(*arguments):
    with pytest.raises(SystemExit, match=r"^0$"):
        main(list(map(str, arguments)))


def write_everything(name, text, folder, *options, sample=True):
    model = folder / "model"
    run("train", *TRAINED[name].split(), text, "-o", model, "-q", *options)
    loaded = sm.load(model)
    if name != "allomorfessor":
        for suffix in EXPORTS.get(loaded.kind, []):
            sm.export(loaded, folder / f"export.{suffix}")
    run("report", model, "-o", folder / "report.html", *["--text", text] * sample)
    return loaded


@pytest.mark.parametrize("name", TRAINED)
def test_no_model_export_or_report_holds_a_secret(name, text, tmp_path):
    write_everything(name, text, tmp_path)
    assert leaks(tmp_path) == set()


@pytest.mark.parametrize("name", [*TRAINED][:7])
def test_words_seen_once_are_not_stored(name, text, tmp_path):
    write_everything(name, text, tmp_path, sample=False)
    assert leaks(tmp_path, ONCE) == set()


@pytest.mark.parametrize("name", sorted(TRAINED.keys() - {"letters"}))
def test_min_count_holds_for_everything_in_a_file(name, text, tmp_path):
    model = write_everything(name, text, tmp_path, "--min-count", 5, sample=False)
    if name == "morphs":  # its letters are common units, and long n-grams can spell anything
        (tmp_path / "export.arpa").unlink()
        assert min(model.segmenter._words.counts) >= 5
    assert leaks(tmp_path, [*ONCE, THRICE]) == set()


@pytest.mark.parametrize("name", sorted(TRAINED.keys() - {"letters"}))
def test_the_option_keeps_them_all(name, text, tmp_path):
    write_everything(name, text, tmp_path, "--keep-private", sample=False)
    assert {piece for _, piece in leaks(tmp_path, [*ONCE, "HqLyjWD"])} == {*ONCE, "HqLyjWD"}


def test_a_common_code_is_kept(text):
    sentences = sm.read_sentences(text)
    assert sm.train_classes(sentences).class_of(PUBLIC) is not None
    assert PUBLIC in sm.train_ngrams(sentences, order=2).vocabulary
    assert PUBLIC in dict(sm.train_segmenter(sm.count_words(planted_lines()))._words.items())


def test_a_common_code_is_found_as_it_was_learned(tmp_path):
    line = "the report of 2024/01/02 was filed under AB_12345 by them"
    (tmp_path / "text").write_text("\n".join([line] * 30 + planted_lines()), "utf-8")
    model = sm.from_bytes(sm.train_constructions(sm.read_sentences(tmp_path / "text")).to_bytes())
    found = [match.pattern for match in model.find_text(line)]
    assert "ab_12345" in "".join(found)
    assert found == [match.pattern for match in model.find(next(sm.split_sentences(line)))]
    assert found == sm.TextUnits(None, "constructions", constructions=model)(line)


def test_the_mark_of_a_note_makes_no_code():
    counts = sm.count_words("Anarchism[1] is a philosophy,[23] born.(4) [5]Elsewhere")
    assert sorted(counts) == ["Anarchism", "Elsewhere", "a", "born", "is", "philosophy"]


def test_python_takes_tokens_and_counted_text_for_running_text(tmp_path):
    lines = planted_lines()
    sm.train_segmenter(sm.count_words(lines)).save(tmp_path / "counted")
    sm.train_analyzer(" ".join(lines).split()).save(tmp_path / "tokens")
    sm.train_classes(map(str.split, lines)).save(tmp_path / "classes")
    sm.train_classes(sm.split_sentences(lines)).save(tmp_path / "split")
    sm.train_segmenter(sm.count_words(lines).copy()).save(tmp_path / "copied")
    assert leaks(tmp_path, PIECES + ONCE) == set()
    assert "HqLyjWD" not in "".join(sm.train_ngrams(lines, order=2).vocabulary)


@pytest.mark.parametrize("listed", ["1 {}\n", "{}\n"])
def test_a_word_list_keeps_its_words_beside_text(listed, text, tmp_path):
    words = ["aardvark", "abacus", "abalone", ONCE[0].lower()]
    (tmp_path / "list").write_text("".join(map(listed.format, words)))
    run("train", "segmenter", text, tmp_path / "list", "-o", tmp_path / "model", "-q")
    held = dict(sm.load(tmp_path / "model")._words.items())
    assert held.keys() >= set(words) and ONCE[1] not in held


def test_a_segmenter_that_is_carried_is_held_to_min_count(tmp_path):
    lines = planted_lines()
    counts = sm.count_words(lines)
    segmenter = sm.train_segmenter(counts)
    assert THRICE.lower().encode() in segmenter.to_bytes()
    sm.train_ngrams(lines, segmenter=segmenter, order=2, min_count=4).save(tmp_path / "ngrams")
    sm.train_analyzer(counts, segmenter=segmenter, min_count=4).save(tmp_path / "analyzer")
    assert leaks(tmp_path, [THRICE]) == set()


@pytest.mark.parametrize("marker", ["suffix", "prefix", "both", "boundary"])
def test_text_that_is_already_cut_hides_no_secret(marker, baseline, tmp_path):
    marked = [baseline.segment_text(line, marker) for line in planted_lines()]
    model = sm.train_ngrams(marked, order=2)
    assert model.marker == marker
    assert not [unit for unit in model.vocabulary if any(p in unit.lower() for p in PIECES)]
    assert model.score([baseline.segment_text(PUBLIC, marker)]).total.unknown_words == 0


def test_dropping_a_secret_leaves_a_word_model_as_other_tools_read_it():
    model = sm.train_ngrams(planted_lines(), order=2, spell_unknown=False)
    assert not model._spells_unknown
    assert model.score(["please send FI2112345600000785"]).total.unknown_words == 1


def test_unnamed_fillers_are_still_counted(text):
    def row(**options):
        model = sm.train_constructions(sm.read_sentences(text), **options)
        return max(model.table(fillers=None, slots=True), key=lambda each: each.count)

    hidden, shown = row(), row(keep_private=True)
    assert hidden.pattern == shown.pattern
    assert len(hidden.fillers) < hidden.filler_types == len(shown.fillers)


def test_a_target_size_counts_only_the_morphs_that_are_stored():
    rng, lines = random.Random(1), planted_lines()
    names = ["".join(rng.choices("qxzjwvk", k=7)) for _ in range(150)]
    counts, options = sm.count_words(lines + names), {"method": "baseline", "target_morphs": 350}
    with pytest.warns(sm.MorphsWarning, match="nearest found") as caught:
        model = sm.train_segmenter(counts, **options)
    assert str(caught[0].message).endswith(f" {len(model.lexicon)}")


def test_a_vector_space_holds_no_secret(analyzer):
    lines, units = planted_lines(), sm.TextUnits(analyzer)
    terms = " ".join(sm.train_vectors(lines, units, dimensions=5).vocabulary)
    assert [piece for piece in PIECES if piece in terms] == []
    assert "covid" in terms
    assert "roe77" in " ".join(sm.train_vectors(lines, units, keep_private=True).vocabulary)


def test_a_report_can_show_its_whole_sample(text, baseline_path, tmp_path):
    run("report", baseline_path, "--text", text, "--keep-private", "-o", tmp_path / "r.html.gz")
    assert b"roe77" in gzip.decompress((tmp_path / "r.html.gz").read_bytes())


@pytest.mark.parametrize("name", ["full", "surprisal", "morph-tokenizer"])
@pytest.mark.parametrize("command", ["assemble", "train"])
def test_no_pipeline_holds_a_secret(name, command, text, tmp_path, capsys):
    run("config", name)
    (config := tmp_path / "config.cfg").write_text(capsys.readouterr().out)
    output = [tmp_path / "out"] if command == "assemble" else ["-o", tmp_path / "out"]
    arguments = [command, config, *output, "--paths.raw", text, "--nlp.lang", "en"]
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert list(tmp_path.rglob("strings.json"))
    assert leaks(tmp_path / "out", PIECES + ONCE * (name != "surprisal")) == set()


@pytest.mark.parametrize("source", ["raw", "corpus", "examples"])
@pytest.mark.parametrize("attr", ["LOWER", "STEM"])
def test_learning_leaves_the_vocabulary_as_it_found_it(source, attr, text):
    nlp = spacy.blank("en")
    nlp.tokenizer.add_special_case("please", [{"ORTH": "ple"}, {"ORTH": "ase"}])
    for factory in ("morph_segmenter", "allomorph_analyzer", "morph_surprisal"):
        nlp.add_pipe(factory)
    nlp.add_pipe("construction_detector", config={"attr": attr})
    before = set(nlp.vocab.strings), {word.text for word in nlp.vocab}, nlp.vocab, nlp.tokenizer
    kept = []

    def examples(_=None):
        for line in planted_lines():
            kept.append(Example.from_dict(nlp.make_doc(line), {}))
            yield kept[-1]

    settings = {"raw": {"raw": text}, "corpus": {"corpus": examples}, "examples": {}}[source]
    for _, pipe in nlp.pipeline:
        pipe.initialize(examples, nlp=nlp, **settings)
    assert (set(nlp.vocab.strings), {w.text for w in nlp.vocab}, nlp.vocab, nlp.tokenizer) == before
    assert "ple" in dict(nlp.get_pipe("morph_segmenter").model._words.items())
    assert source == "raw" or kept[0].text == planted_lines()[0]


@pytest.mark.parametrize(
    ("token", "expected"),
    [
        *((each, True) for each in ["12345678", "١٢٣٤٥٦٧٨", "a@b", "www.example", "(a.org/x)"]),
        *((each, False) for each in ["1234567", "extraordinary", "e.g.", "walk@@", "well-known"]),
    ],
)
def test_what_is_sensitive(token, expected):
    assert is_sensitive(token) == expected


def test_uses_add_up_over_case_and_punctuation():
    uses = Counter({"covid-19": 2, "COVID-19,": 2, "(Covid-19)": 1, "ab123456": 4})
    assert private_tokens(uses) == {"ab123456"}
