"""A file of the wrong kind is refused by name, by every reader."""

import gzip
import io
import json
import os
import pickle
import random
import tarfile
import zipfile

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_morphs as sm
from spacy_morphs.components.readers import read_raw
from spacy_morphs.io.corpus.reading import Reading
from spacy_morphs.io.corpus.sources import count_files, list_files
from spacy_morphs.ngrams.text_files import file_sentences
from spacy_morphs.text.tokenizer import tokenizer_for

PROSE = "She walked home, and it rained.\nThey talked about it all day.\nNobody came.\n"
CHINESE = (
    "我们今天下午去北京大学图书馆看书，然后一起回家吃晚饭。\n他们明天早上坐火车到上海参加会议。\n"
)
THAI = "วันนี้อากาศดีมากเราจึงออกไปเดินเล่นที่สวนสาธารณะ และพบเพื่อนเก่าหลายคนที่ไม่ได้เจอกันนาน\n"


def zipped(*names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, PROSE)
    return data.getvalue()


def tarred():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.add(__file__, "text")
    return data.getvalue()


BINARY = {
    "PDF": b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n",
    "DOCX": zipped("[Content_Types].xml", "_rels/.rels", "word/document.xml"),
    "XLSX": zipped("[Content_Types].xml", "_rels/.rels", "xl/workbook.xml"),
    "ZIP": zipped("a.txt"),
    "TAR": tarred(),
    "RTF": rb"{\rtf1\ansi She walked home.}",
    "PNG": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "GZ": gzip.compress(gzip.compress(PROSE.encode())),
    "pickle": pickle.dumps({"walk": 5}),
    r"\.spacy": DocBin(docs=[spacy.blank("xx")(PROSE)]).to_bytes(),
}
NOT_PROSE = {
    "HTML or XML": "<!DOCTYPE html>\n<html><body><p>She walked home.</p></body></html>\n",
    "XML": "<doc id='1'>\n<seg>She walked.</seg>\n<seg>It rained.</seg>\n</doc>\n",
    "JSON": json.dumps([{"text": line} for line in PROSE.splitlines()], indent=1),
    "JSON. Only": '{"body": "She walked home."}\n{"body": "It rained."}\n',
    "annotation": "word\tsegmentation\nwalked\twalk ed\nthing\tthing\nflies\tfli es, flie s\n",
    "annotation file": "replay re play\nwalked walk ed\n",
    "--annotations": "went\tgo_V +PAST\nflies\tfly_N +PL\n",
    "under --annotations": "walked\twalk:walk_V ed:+PAST\ntried\ttri:try_V ed:+PAST\n",
    "a table": "lemma\tpos\tgloss\nwalk\tVERB\tgo\ntalk\tVERB\tspeak\ncat\tNOUN\tanimal\n",
    "a table. The": "word\tgloss\tuses\ncat\ta small pet\t5\ndog\ta loyal pet\t4\n",
    "annotations belong": "segmentation\tword\nwalk ed\twalked\ncat s\tcats\n",
    "an annotation": "tried\ttry ed\ncats\tcat s\nwalked\twalk ed\nran\trun\nbeds\tbed s\n",
    "ARPA": "\\data\\\nngram 1=2\n\n\\1-grams:\n-1\t<s>\n-1\t</s>\n\n\\end\\\n",
}
LEARNERS = {
    "counting": lambda path, **options: count_files([path], Reading(**options)),
    "sentences": lambda path, **options: list(sm.read_sentences(path, **options)),
    "lines": lambda path, **o: list(file_sentences(sm.read_sentences(path, **o), tokenizer_for())),
    "raw": lambda path, **options: list(read_raw(path, spacy.blank("xx"), **options)),
}
READERS = [sm.read_counts, sm.read_annotations, sm.read_stems, sm.read_reaction_times]


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
@pytest.mark.parametrize("name", BINARY)
def test_binary_files_are_refused_by_name(saved, name, encoding):
    for read in [*LEARNERS.values(), *READERS, sm.import_arpa]:
        with pytest.raises(sm.InputError, match=f"file is .*{name}.*plain text is needed"):
            read(saved(BINARY[name], "file"), encoding=encoding)


def test_unknown_binary_data_is_refused_in_any_encoding(saved):
    with pytest.raises(sm.InputError, match="binary data"):
        count_files(
            [saved(b"data" + random.Random(0).randbytes(5000))], Reading(encoding="latin-1")
        )


def test_filters_refuse_them_too(cli, baseline_path):
    for data, name in [(BINARY["PDF"], b"PDF"), (baseline_path.read_bytes(), b"morphs model")]:
        result = cli("segment", baseline_path, "--encoding", "latin-1", stdin=data, status=1)
        assert name in result.stderr and not result.stdout


@pytest.mark.parametrize("read", LEARNERS.values(), ids=LEARNERS)
@pytest.mark.parametrize("name", NOT_PROSE)
def test_nothing_is_learned_from_markup_or_tables_unasked(saved, name, read):
    with pytest.raises(sm.InputError, match=f"not running text: .*{name}.*--format text"):
        read(saved(NOT_PROSE[name]))
    assert read(saved(NOT_PROSE[name]), format="text")


@pytest.mark.parametrize(
    "text",
    [
        "BMW makes cars.\n" + PROSE,
        "MZ is a motorcycle.\n" + PROSE,
        "%!TEX root\n" + PROSE,
        "The word count is high\n" + PROSE,
        "<s> <w> walk ed <w> </s>\n" * 5,
        "[1] She walked home, and <b>it</b> rained, <i>as</i> it had all that week.\n" + PROSE,
        "".join(f"{number}\t{line}\n" for number, line in enumerate(PROSE.splitlines() * 2)),
        "the theory of everything is not known\n",
        '"If I followed my own impulse, I would run away."\n',
        "ha ha ha\n",
        '"Yes."\n"No."\n"Maybe."\n"Why?"\n',
        '["Yesterday"]\n' + PROSE,
        "#tbt what a day\n#fail it rained again\nlol\nomg\nwow\n",
        "<i>Hello there.</i>\nWhere are you going?\n<i>Wait for me.</i>\n",
        '<doc id="1" title="Rain">\nIt rained.\n</doc>\n' * 3,
        "今天天气很好,我们去公园\n孩子们在玩耍,大家都很开心\n晚上我们回家,一起吃饭\n",
        "Yes, sir.\nNo, madam.\nWell, well.\n",
        "Anna:\tWe leave at 10:30 today\nBob:\tI know that\n",
    ],
)
def test_prose_that_looks_a_little_like_them_is_read(saved, text):
    assert count_files([saved(text)]) == sm.count_words(text)
    assert list(sm.read_sentences(saved(text))) == list(sm.split_sentences(text))


@pytest.mark.parametrize("read", LEARNERS.values(), ids=LEARNERS)
def test_json_lines_are_known_without_their_suffix(saved, read):
    records = "".join(json.dumps({"id": 1, "text": line}) + "\n" for line in PROSE.splitlines())
    assert str(read(saved(records))) == str(read(saved(PROSE)))


@pytest.mark.parametrize("train", [sm.train_constructions, sm.train_classes])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 walked\n4 talked\n3 jumped\n", "a word list"),
        ("walked\ntalked\njumped\n", "a word list without counts"),
        (CHINESE, "no spaces"),
        (THAI, "no spaces"),
    ],
)
def test_models_of_word_order_need_running_text(saved, train, text, message):
    with pytest.raises(sm.InputError, match=message):
        train(sm.read_sentences(saved(text)))


@pytest.mark.parametrize(
    "line", ["ང་ཚོ་སློབ་གྲྭ་ལ་འགྲོ་གི་ཡིན། ཁོ་ཁྱིམ་དུ་ལོག་སོང་།", "እኔ፡ወደ፡ትምህርት፡ቤት፡እሄዳለሁ። እሱ፡ዛሬ፡ጠዋት፡ከገበያ፡መጣ።"]
)
def test_a_mark_can_stand_for_a_space(saved, line):
    classes = sm.train_classes(sm.read_sentences(saved(f"{line}\n" * 40)))
    assert classes.class_of(next(sm.split_sentences(line))[0]) is not None


def test_the_same_holds_for_tokens_from_python(counts):
    with pytest.raises(sm.InputError, match="a word list"):
        sm.train_classes([word] for word in counts)
    with pytest.raises(sm.InputError, match="no spaces"):
        sm.train_ngrams(CHINESE.splitlines())
    assert sm.train_ngrams(CHINESE.splitlines(), units="letters", order=2).order == 2
    assert len(sm.train_classes(map(list, CHINESE.split()))) > 1


def test_a_text_that_gives_no_constructions_is_told(cli, saved):
    assert (
        b"gives no constructions" in cli("train", "constructions", saved(PROSE), "-o", "m").stderr
    )


@pytest.mark.parametrize("mark", ["iARPA", "\niARPA\r", "qARPA 1 256"])
def test_irstlms_own_formats_are_refused(saved, mark, cli):
    path = saved(f"{mark}\n{NOT_PROSE['ARPA']}")
    assert b"compile-lm" in cli("import", path, "-o", "model", status=1).stderr


def test_linked_files_and_folders_are_read_once(tmp_path):
    for name in ("in/real/a.txt", "in/z.txt", "outside/deep/b.txt", "outside/.hidden"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(PROSE)
    links = {"also": "real", "copy.txt": "z.txt", "loop": ".", "one": "../outside", "two": "one"}
    for name, target in links.items():
        os.symlink(target, tmp_path / "in" / name)
    found = [path.relative_to(tmp_path / "in").as_posix() for path in list_files([tmp_path / "in"])]
    assert found == ["one/deep/b.txt", "real/a.txt", "z.txt"]
    os.symlink("nowhere", tmp_path / "in" / "lost")
    with pytest.raises(sm.FileError, match=r"cannot read .*lost"):
        list_files([tmp_path / "in"])
