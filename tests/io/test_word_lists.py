import bz2
import gzip
import lzma

import pytest

import spacy_morphs as sm
from spacy_morphs.io import files
from spacy_morphs.io.corpus.reading import Reading
from spacy_morphs.io.corpus.sources import count_files

COUNTS = {"walked": 1200, "pää": 45, "isn't": 7, "x-ray": 3}


def rows(template):
    return "".join(template.format(word=w, count=n) + "\n" for w, n in COUNTS.items())


@pytest.mark.parametrize(
    "text",
    [
        *(rows("{count}" + gap + "{word}") for gap in [" ", "\t", ",", ";"]),
        *(rows("{word}" + gap + "{count}") for gap in [" ", "\t", ", ", ";", ": ", "|", "="]),
        rows("{count:7} {word} "),
        rows('"{word}","{count:,}"'),
        rows("{word}\t{count:,}").replace(",", "."),
        rows("{word};{count:,}").replace(",", " "),
        rows("{word},{count}.0,,"),
        rows("{word}\t{count:.2E}"),
        rows("{count} {word}\r"),
        rows("{count} {word}\n").rstrip(),
        rows("{count} {word}").replace("\n", "\r"),
        rows("\ufeff{count} {word}"),
        "# made in 2024\n" + rows("{count} {word}"),
        "word,count\n" + rows("{word},{count}"),
        "My list\n;\nWord;Frequency\n" + rows("{word};{count}"),
        ",word,count\n" + rows("7,{word},{count}"),
        "Rank\tFreq\tToken\tNote\n" + rows("1\t{count}\t{word}\tseen, twice"),
        rows("{count} {word}").replace("1200 walked", "1000 walked\n200 walked"),
        rows("{count} {word}") + "     9 \n",
    ],
)
def test_layouts_give_one_result(saved, text):
    assert sm.read_counts(saved(text)) == COUNTS
    assert count_files([saved(text)]) == COUNTS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("walk\ntalk\nwalk\n1999\n", {"walk": 2, "talk": 1, "1999": 1}),
        ("Word\nwalk\ntalk\n", {"walk": 1, "talk": 1}),
        ("word\nwalk\n", {"word": 1, "walk": 1}),
        ("walk\n5 talk\njump\n", {"walk": 1, "talk": 5, "jump": 1}),
        ("5 1999\n4 walk\n3 ,\n2 #tag\n", {"1999": 5, "walk": 4, ",": 3, "#tag": 2}),
        ('"a,b",5\nice cream,4\n"""",3\n" ",2\n', {"a,b": 5, "ice cream": 4, '"': 3}),
        ("5:ssä\nwalk\ntalk\n", {"5:ssä": 1, "walk": 1, "talk": 1}),
    ],
)
def test_unusual_words_are_kept(saved, text, expected):
    assert sm.read_counts(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("replay re play\n", "line 1: .* annotation"),
        ("replay re play\nwalk\ntalk\n", "line 1: .* annotation"),
        ("walk 5\n\ntalk -4\njump 3\n", "line 3: .* whole number"),
        ("walk 2.5\ntalk 4\njump 3\n", "line 1: .* whole number"),
        ("jump,NaN\n" + rows("{word},{count}"), "line 1: .* whole number"),
        ("5 ice cream\n" + rows("{count} {word}"), "line 1: expected a count, a space and a word"),
        ("walk 5\ntalk 1.25e1\n", "line 2: .* whole number"),
        ("walk;1,5\ntalk;2,5\n", "line 1: .* whole number"),
        ("1,5 walk\n2,5 talk\n", "line 1: .* whole number"),
        ("1 000 walk\n4 talk\n3 jump\n", "line 1: "),
        ("walk\t5\ntalk\t\njump\t3\n", "line 2: "),
        ("5 walk\ntalk 4\n3 jump\n", "line 2: "),
        ('walk,5\n"two\nlines",4\n', "line 2: "),
        ("1\twalk\t50\n2\ttalk\t40\n", "line 1: .* header that names"),
        ("The cat walked home today.\n", "line 1: .* --format text"),
        ("\n \n", "holds no words"),
    ],
)
def test_what_cannot_be_read_names_its_line(saved, text, message):
    with pytest.raises(sm.InputError, match=rf"words\.txt.* {message}"):
        sm.read_counts(saved(text))


@pytest.mark.parametrize(
    ("text", "message", "expected"),
    [
        ("sana;määrä\n" + rows("{word};{count}"), "line 1: took 'sana;määrä'", COUNTS),
        ("jump\n" + rows("{word},{count}"), "line 1: took 'jump' for a word", COUNTS | {"jump": 1}),
        (rows("{word},{count}") + "Total,1255\n", "left out 'Total'", COUNTS),
        ("a\t4.250\nb\t3.125\n", "line 1: took 4.250 for 4250", {"a": 4250, "b": 3125}),
        (
            "".join(f"{n} {'a' * n}\n" for n in range(1, 11)),
            "row numbers",
            {"a" * n: n for n in range(1, 11)},
        ),
    ],
)
def test_a_guess_is_reported(saved, text, message, expected):
    with pytest.warns(sm.MorphsWarning, match=message):
        assert sm.read_counts(saved(text)) == expected


def test_a_short_list_with_a_spoilt_row_is_not_taken_for_text(saved):
    with pytest.raises(sm.InputError, match="line 2"):
        count_files([saved(rows("{word},{count}").replace("45", "n/a"))])


@pytest.mark.parametrize("text", ["walk 0.5\ntalk 0.25\n", "walk\tVERB\t5\ntalk\tVERB\t4\n"])
def test_an_unreadable_table_is_not_taken_for_text(saved, text):
    with pytest.raises(sm.InputError, match="--format text"):
        count_files([saved(text)])
    assert count_files([saved(text)], Reading("text"))["walk"] == 1


def test_text_with_numbered_lines_is_text(saved):
    assert count_files([saved("Part 1\nWe walked home.\nPart 2\nWe sat.\n")])["Part"] == 2


def test_the_format_does_not_depend_on_how_the_bytes_arrive(saved, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 1)
    assert count_files([saved("\ufeff" + rows("{count} {word}\r"))]) == COUNTS
    assert list(files.read_lines(saved("ä\r\n\rb\u2028c\n\nd"))) == ["ä", "", "b\u2028c", "", "d"]


@pytest.mark.parametrize("module", [gzip, bz2, lzma])
def test_compressed_files(saved, module):
    data = module.compress(rows("{count} {word}").encode())
    assert sm.read_counts(saved(data)) == COUNTS
    with pytest.raises(sm.FileError, match=r"cannot read .*words\.txt"):
        sm.read_counts(saved(data[:-12]))


@pytest.mark.parametrize(("encoding", "line"), [("latin-1", 2), ("utf-16", 1)])
def test_other_encodings_must_be_named(saved, encoding, line):
    path = saved(rows("{count} {word}\r").encode(encoding))
    assert sm.read_counts(path, encoding) == COUNTS
    with pytest.raises(sm.InputError, match=rf"words\.txt, line {line}: .*--encoding"):
        sm.read_counts(path)


def test_utf_16_without_a_mark_is_not_read_as_single_letters(saved):
    with pytest.raises(sm.InputError, match="--encoding"):
        count_files([saved("We walked home.".encode("utf-16-le"))])


@pytest.mark.parametrize("encoding", ["utf-9", "hex"])
def test_an_unknown_encoding_is_refused(saved, encoding):
    with pytest.raises(sm.OptionError, match=encoding):
        sm.read_counts(saved("walk"), encoding)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(sm.FileError, match=r"absent\.txt"):
        sm.read_counts(tmp_path / "absent.txt")


def test_a_folder_adds_up_its_visible_files(saved, tmp_path):
    saved("We walked.", "text.txt")
    saved("Hidden words", ".notes")
    saved(rows("{count} {word}"))
    assert count_files([tmp_path]) == COUNTS | {"We": 1, "walked": 1201}


def test_wordfreq_lists():
    pytest.importorskip("wordfreq")
    counts = sm.wordfreq_counts("is")
    assert counts["og"] > counts["hestur"] > 0
    with pytest.raises(sm.OptionError, match=r"no list for the language 'finnish'.* fi,"):
        sm.wordfreq_counts("finnish")


def test_a_list_that_leaves_out_many_counts_of_one_is_not_taken_for_text(saved):
    path = saved("50 walked\n7 talked\n" + "".join(f"{letter}ed\n" for letter in "abcdef"))
    assert count_files([path])["walked"] == 50
