"""Running text gives the same sentences, words and models in each of its formats."""

import csv
import gzip
import io
import json
import subprocess
import textwrap

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_morphs as sm
from in_process import run_command
from spacy_morphs.components.readers import read_raw

TEXTS = [
    'She walked home with Mr. Smith, and they talked about "green tea" so. It rained, sadly.',
    "Walkers jumped over the cup; nobody played there, and the walkers walked on till dark.",
] * 8
SENTENCES = list(sm.split_sentences(TEXTS))


def table(delimiter, header=("id", "Body"), **options):
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, **options)
    writer.writerows([*[header] * bool(header), *enumerate(TEXTS)])
    return file.getvalue()


def conllu():
    def rows(sentence):
        return (
            f"{i}\t{w}\t_\tX\t_\tNumber=Sing\t0\tdep\t_\t_\n" for i, w in enumerate(sentence, 1)
        )

    return "".join(f"# sent_id = s{i}\n{''.join(rows(s))}\n" for i, s in enumerate(SENTENCES))


def doc_bin(is_marked):
    words = [word for sentence in SENTENCES for word in sentence]
    starts = [i == 0 for sentence in SENTENCES for i in range(len(sentence))]
    doc = Doc(spacy.vocab.Vocab(), words, sent_starts=starts if is_marked else None)
    return DocBin(docs=[doc]).to_bytes()


FILES = {
    "plain.jsonl.txt": ("\n".join(TEXTS), None),
    "wrapped.txt": ("\n\n".join(textwrap.fill(text, 45) for text in TEXTS), None),
    "lines.jsonl": ("".join(json.dumps({"id": 1, "text": t}) + "\n" for t in TEXTS), None),
    "unnamed": ("".join(json.dumps({"body": t}) + "\r\n" for t in TEXTS), "body"),
    "tree.conllu": (conllu(), None),
    "tree.gz": (gzip.compress(conllu().replace("\n", "\r\n").encode()), None),
    "marked.spacy": (doc_bin(True), None),
    "unmarked.spacy.gz": (gzip.compress(doc_bin(False)), None),
    "commas.csv": (table(","), "body"),
    "default.csv": (table(",", ("label", "text")), None),
    "excel.csv": ("\ufeffsep=;\r\nReviews;\r\n;\r\n" + table(";", quoting=csv.QUOTE_ALL), "Body"),
    "quoted.tsv": (table("\t"), "Body"),
    "bare.tsv": ("id\tBody\n" + "".join(f"1\t{text}\n" for text in TEXTS), "Body"),
    "headless.csv": (table(",", ()), "2"),
}
FILES["joined.csv"] = table(",").replace("\r\n8,", "\r\n,\r\nid,Body\r\n8,"), "Body"


@pytest.fixture(params=FILES)
def source(request, saved):
    content, column = FILES[request.param]
    return saved(content, request.param), column


def options(column):
    return ["--column", column] * bool(column)


def test_python_reads_the_sentences(source):
    path, column = source
    assert list(sm.read_sentences(path, column=column)) == SENTENCES


def test_a_pipeline_reads_the_text(source):
    path, column = source
    docs = read_raw(path, spacy.blank("en"), column=column)
    assert "".join(doc.text for doc in docs).replace(" ", "") == "".join(TEXTS).replace(" ", "")


@pytest.mark.parametrize("kind", ["segmenter", "ngrams", "classes", "constructions"])
def test_each_trainer_learns_what_python_does(source, kind, tmp_path):
    path, column = source
    run_command("train", kind, path, *options(column), "-o", tmp_path / "model", "-q")
    data = sm.count_words(TEXTS) if kind == "segmenter" else SENTENCES
    assert (tmp_path / "model").read_bytes() == getattr(sm, f"train_{kind}")(data).to_bytes()


@pytest.fixture(scope="module")
def models(analyzer, tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    analyzer.save(folder / "analyzer")
    sm.train_ngrams(SENTENCES).save(folder / "ngrams")
    sm.train_constructions(SENTENCES).save(folder / "constructions")
    return folder


def test_each_command_takes_the_text(source, models, analyzer):
    path, column = source
    given = [path, *options(column), *["--unwrap"] * (path.name == "wrapped.txt")]
    words = [word for sentence in SENTENCES for word in sentence]
    stems = run_command("analyze", models / "analyzer", *given, "--to=stems")
    assert stems.split() == analyzer.stem_batch(words)
    marked = run_command("segment", models / "analyzer", *given)
    assert "".join(sm.join_text(marked).split()) == "".join(words)
    scores = json.loads(run_command("score", models / "ngrams", *given, "--summary"))
    assert scores["perplexity"] == pytest.approx(
        sm.load(models / "ngrams").score(SENTENCES).perplexity
    )
    found = map(json.loads, run_command("find", models / "constructions", *given).splitlines())
    expected = sm.load(models / "constructions").find_batch(SENTENCES)
    patterns = [match.pattern for each in expected for match in each]
    assert patterns and [match["pattern"] for each in found for match in each] == patterns


def test_a_record_is_one_line_of_output(models, saved, cli, tmp_path):
    path = saved('{"text": "Walked\\nhome"}\n\n{"text": "caf\\u00e9s", "id": "keys"}\n', "a.jsonl")
    assert (
        cli("analyze", models / "analyzer", path, "--to=stems").stdout.decode()
        == "walk home\n\ncafé\n"
    )
    assert cli("segment", models / "analyzer", path).stdout.count(b"\n") == 3
    cli("apply", models / "analyzer", path, "--to=stems", "-o", "out")
    assert (tmp_path / "out" / "a.jsonl.stems").read_text("utf-8") == "walk home\n\ncafé\n"
    as_text = cli("segment", models / "analyzer", path, "--from=text").stdout
    assert sm.join_text(as_text.decode()) == path.read_text()


def test_a_pipe_of_records_is_answered_line_by_line(models, command):
    arguments = [*command, "analyze", models / "analyzer", "--to=stems"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b'{"text": "carried"}\n')
        process.stdin.flush()
        assert process.stdout.readline() == b"carry\n"
        process.stdin.close()


def test_conllu_gives_the_tokens_as_the_text_has_them(saved):
    rows = ["1\tEr", "2-3\tzum", "2\tzu", "3\tdem", "3.1\tging", "4\t#1.", "5\tHaus", "1\tJa"]
    path = saved("".join(row + "\t_" * 8 + "\n" for row in rows))
    assert list(sm.read_sentences(path)) == [["Er", "zum", "#1.", "Haus"], ["Ja"]]


def test_a_cell_can_hold_lines_and_a_tab_file_can_hold_quotes(saved):
    assert list(
        sm.read_sentences(saved('text,n\n"a\n\nb ""c""",1\n', "a.csv"), tokenized=True)
    ) == [["a"], ["b", '"c"']]
    path = saved('n\ttext\n1\t"Hi she said\n2\t"So" it is\n', "a.tsv")
    assert list(sm.read_sentences(path, tokenized=True)) == [
        ['"Hi', "she", "said"],
        ['"So"', "it", "is"],
    ]


@pytest.mark.parametrize(
    ("content", "name", "column", "message"),
    [
        (table(","), "a.csv", None, "table with the columns 'id', 'Body'.*--column"),
        (table(","), "a.csv", "txt", "no column 'txt'. Its columns are 'id', 'Body'"),
        ("id,text\n1,She walked\n2,It rained, sadly\n", "a.csv", "text", "line 3: it has 3 cell"),
        ('id,text\n1,a\n2,"b\n', "a.csv", "text", "line 3: broken quoting"),
        ('{"a": "b"}\n', "a.jsonl", "body", 'line 1: .* a string "body"'),
        (conllu() + "1\tcut", "a.conllu", None, r"line \d+: a row of CoNLL-U"),
        (b"x\x9c", "a.spacy", None, "not a whole DocBin"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(saved, content, name, column, message):
    with pytest.raises(sm.InputError, match=message):
        list(sm.read_sentences(saved(content, name), column=column))


def test_lines_that_are_sentences_or_titles_are_not_unwrapped(saved):
    lines = [f"a walk to the house number {i} with a cup of green tea" for i in range(40)]
    assert len(list(sm.read_sentences(saved("\n".join(lines))))) == len(lines)
    path = saved(FILES["wrapped.txt"][0])
    assert len(list(sm.read_sentences(path, unwrap=False))) > len(SENTENCES)


def test_ngrams_keep_lines_that_were_prepared_for_them(saved, tmp_path):
    for lines, extra in [
        (["She walk@@ ed home. It rain@@ ed."], []),
        (["<s> She <unk> home. It rained. </s>"], []),
        (["She walked home. It rained."], ["--format", "sentences"]),
    ]:
        run_command("train", "ngrams", saved("\n".join(lines * 4)), *extra, "-qo", tmp_path / "lm")
        assert (tmp_path / "lm").read_bytes() == sm.train_ngrams(lines * 4).to_bytes()
        printed = run_command("score", tmp_path / "lm", saved(lines[0]), "--tokens", "-q")
        assert len(printed.split()) == len(sm.load(tmp_path / "lm").surprisals(lines[0]))


def test_a_column_named_text_can_be_the_only_one_or_hold_a_word_list(saved):
    path = saved('Text\n"She left, sadly."\nIt rained, too.\n', "a.csv")
    assert list(map(len, sm.read_sentences(path))) == [5, 5]
    printed = run_command("count", saved("text,count\nwalk,50\ntalk,7\njump,3\n", "b.csv"))
    assert printed == "50\twalk\n7\ttalk\n3\tjump\n"
