"""What the one table reader does for word lists, annotations, stems and reaction times alike."""

import pytest

import spacy_morphs as sm
from spacy_morphs.io.corpus.sources import count_files

WORDS = ["walked", "pää", "total", "jumps"]
# A reader, the name of its values, those values as written, and as read.
KINDS = {
    "counts": (sm.read_counts, "FREQcount", ["1200", "45", "7", "3"], [1200, 45, 7, 3]),
    "training": (lambda path: count_files([path]), "Frequency", list("9573"), [9, 5, 7, 3]),
    "times": (sm.read_reaction_times, "RT", ["612.5", "540", "700", "90"], [612.5, 540, 700, 90]),
    "stems": (sm.read_stems, "Stem", *[["walk", "pää", "total", "jump"]] * 2),
    "annotations": (
        sm.read_annotations,
        "Segmentation",
        ["walk ed", "pää", "total", "jump s"],
        [[["walk", "ed"]], [["pää"]], [["total"]], [["jump", "s"]]],
    ),
}


@pytest.mark.parametrize("delimiter", ["\t", ",", ";"])
@pytest.mark.parametrize(
    ("before", "row", "after"),
    [
        ("", "{word}|{value}", ""),
        ("", "{value}|{word}", ""),
        ("", "{other}|{value}|{number}|{word}|", ""),
        ("", '"{word}"|"{other}"|"{value}"', ""),
        ("\ufeffMy study of 2024\r\n\r\n", "{word}|{number}|{value}\r", "||\r\n"),
        ("# exported\n", "|{word}||{value}", "# the end\n"),
        ("```csv\n", "{word}|{value}", "```\n"),
        ("", "{number}|{word}|{value}", "Total||9999\n"),
    ],
)
@pytest.mark.parametrize("kind", KINDS)
def test_a_header_is_honoured_in_any_order_and_width(saved, kind, before, row, after, delimiter):
    read, name, written, expected = KINDS[kind]
    rows = [("Word", name, "Dom_PoS", "CDcount")]
    rows += [(word, value, "Noun", 12) for word, value in zip(WORDS, written, strict=True)]
    lines = (row.format(word=w, value=v, other=o, number=n) + "\n" for w, v, o, n in rows)
    text = (before + "".join(lines) + after).replace("|", delimiter)
    assert read(saved(text)) == dict(zip(WORDS, expected, strict=True))


@pytest.mark.parametrize("kind", KINDS)
def test_joined_tables_each_have_their_own_header(saved, kind):
    read, name, (a, b, c, d), expected = KINDS[kind]
    text = f"word\t{name}\nwalked\t{a}\npää\t{b}\n\ufeff{name}\tword\n{c}\ttotal\n{d}\tjumps\n"
    assert read(saved(text)) == dict(zip(WORDS, expected, strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a 1\nb 1\nc 1\nd 3\n", {"a": 1, "b": 1, "c": 1, "d": 3}),
        ("a 4\nb 3\ntotal 2\n", {"a": 4, "b": 3, "total": 2}),
        ("a 4\nb 3\nTotal 1\n", {"a": 4, "b": 3, "Total": 1}),
        ("total 90\na 4\nb 3\n", {"total": 90, "a": 4, "b": 3}),
        ('"word" "freq"\n"1" "walk" 5\n"2" "talk" 4\n', {"walk": 5, "talk": 4}),
        ("rank,word\n1,walk\n2,talk\n", {"walk": 1, "talk": 1}),
        ('word,note,count\nwalk,"two\nlines",5\ntalk,,4\n', {"walk": 5, "talk": 4}),
        ("sep=;\nwalk;5\ntalk;4\n", {"walk": 5, "talk": 4}),
        ("sum 2\ncat 1\ndog 1\n", {"sum": 2, "cat": 1, "dog": 1}),
        ("cat 1\ndog 2\nmean 3\n", {"cat": 1, "dog": 2, "mean": 3}),
        ("cat\t1\ntotal:\t3\ndog\t2\n", {"cat": 1, "total:": 3, "dog": 2}),
        ("cat\t1\ndog\t2\nTotal War\t9\n", {"cat": 1, "dog": 2, "Total War": 9}),
        ("n\tword\tFREQcount\n1\tcat\t9\n2\tdog\t7\n", {"cat": 9, "dog": 7}),
        ("word\tdoc_freq\ttf\ncat\t2\t9\ndog\t1\t7\n", {"cat": 9, "dog": 7}),
        ("#word\tcount\n#tag\t5\ntalk\t4\n", {"#tag": 5, "talk": 4}),
    ],
)
def test_no_row_of_a_word_list_goes_on_a_guess(saved, text, expected):
    assert sm.read_counts(saved(text)) == expected


@pytest.mark.parametrize(
    "last", ["total\t7", "Total\t900", "TOTAL:\t1", "Summe\t7", "Total words\t7", "TOTAL (all)\t7"]
)
def test_a_labelled_total_goes(saved, last):
    with pytest.warns(sm.MorphsWarning, match="line 3: left out"):
        assert sm.read_counts(saved(f"a\t4\nb\t3\n{last}\n")) == {"a": 4, "b": 3}


@pytest.mark.parametrize(
    "text", ["Total,7\na,4\nb,3\nAverage,4\n", "a,4\nSubtotal,4\nb,3\nSubtotal,3\nGrand Total,7\n"]
)
def test_totals_on_top_and_subtotals_go(saved, text):
    with pytest.warns(sm.MorphsWarning, match="which is a total"):
        assert sm.read_counts(saved(f"word,count\n{text}")) == {"a": 4, "b": 3}


@pytest.mark.parametrize(
    "last", ["Total,1100", "total,1100", "Total,520", "mean,550", "Mean,550\nSD,50\nMedian,550"]
)
def test_a_total_is_no_reaction_time(saved, last):
    text = f"word,rt\ncat,500\ndog,600\n{last}\nTotal,\n"
    with pytest.warns(sm.MorphsWarning, match="which is a total"):
        assert sm.read_reaction_times(saved(text)) == {"cat": 500, "dog": 600}


@pytest.mark.parametrize("header", ["word,rt_mean,sd_rt", "word,rt_ms,log_rt", "word,z_rt,errors"])
def test_a_statistic_is_the_time_only_for_lack_of_another(saved, header):
    assert sm.read_reaction_times(saved(f"{header}\ncat,500,6\n")) == {"cat": 500}


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (sm.read_reaction_times, "item,type,rt\ncat,word,500\nblick,nonword,700\n"),
        (sm.read_counts, "word\tfrequency rank\thits\ncat\t1\t90\ndog\t2\t70\n"),
        (sm.read_annotations, "word\tgold\tsegmentation\ncats\tcat s\tca ts\n"),
    ],
)
def test_a_doubtful_column_is_not_chosen(saved, read, text):
    with pytest.raises(sm.MorphsError):
        read(saved(text))


def test_a_column_of_an_unknown_name_is_told(saved):
    with pytest.warns(sm.MorphsWarning, match="'length' for the count column"):
        assert sm.read_counts(saved("word\tlength\ncat\t3\n")) == {"cat": 3}


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize(
    "rows",
    [
        ["words\tword_N +PL", "cats\tcat_N +PL", "dogs\tdog_N +PL"],
        ["golden\tgold_N en_s", "cats\tcat_N +PL", "dogs\tdog_N +PL"],
        ["labelled\tlabel @@ed", "tried\ttry @@ed", "cats\tcat @@s"],
        ["analysis\tanaly:analyze_V sis:sis_s", "cats\tcat:cat_N s:+PL", "a\ta:a_p"],
    ],
)
def test_a_row_whose_word_could_name_a_column_is_a_row(saved, rows, place):
    tricky, *lines = rows
    lines.insert(place, tricky)
    assert list(sm.read_annotations(saved("\n".join(lines)))) == [row.split()[0] for row in lines]


def test_morphs_may_have_a_column_each(saved):
    text = "word\tprefix\tstem\tsuffix\nwalked\t\twalk\ted\nundo\tun\tdo\t\n"
    assert sm.read_annotations(saved(text)) == {"walked": [["walk", "ed"]], "undo": [["un", "do"]]}


@pytest.mark.parametrize(
    "text",
    ["went\tgo\nradices\troot\ncats\tcat\n", "ging\tgehen\nsah\tsehen\nkam\tkommen\nwar\tsein\n"],
)
def test_irregular_stems_need_no_header(saved, text):
    assert sm.read_stems(saved(text)) == dict(map(str.split, text.splitlines()))


def test_stems_that_seem_to_come_first_are_told(saved):
    with pytest.warns(sm.MorphsWarning, match="If the stems come first"):
        sm.read_stems(saved("go\twent\nGlas\tGläser\nKonto\tKonten\n"))


def test_total_can_be_a_stimulus(saved):
    assert "TOTAL" in sm.read_reaction_times(saved("word,rt\nCAT,500\nDOG,600\nTOTAL,520\n"))


@pytest.mark.parametrize("first", ["inf\twalk", "\twalk", "#DIV/0!\twalk", "about 12\twalk"])
def test_a_spoilt_first_row_is_not_taken_for_a_heading(saved, first):
    with pytest.raises(sm.InputError, match="line 1: expected a count"):
        sm.read_counts(saved(f"{first}\n5\ttalk\n4\tjump\n3\tplay\n"))


@pytest.mark.parametrize(
    "text",
    [
        "forms\tform\nstemming\tstem\n",
        "lemma\tform\nform\tforms\nstem\tstemming\n",
        "stem word\nform forms\nstem stemming\n",
    ],
)
def test_the_names_of_columns_can_be_words_with_stems(saved, text):
    assert sm.read_stems(saved(text)) == {"forms": "form", "stemming": "stem"}


def test_one_known_name_makes_a_header_of_two_columns(saved):
    with pytest.warns(sm.MorphsWarning, match="'Wort' for the word column"):
        assert sm.read_stems(saved("stem,Wort\nform,forms\n")) == {"forms": "form"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("went\tgo\nwent\twend\n", "line 2: 'went' must have exactly one stem"),
        ("walked\twalk ed\n", "line 1: 'walked' must have exactly one stem"),
        ("walked\twalk\tVERB\n", "need a header"),
        ("walked\twalk\nwent\n", "line 2: expected a word and its stem"),
        ("walked\t5\nwent\t4\n", "list of counts"),
    ],
)
def test_doubtful_stems_are_refused(saved, text, message):
    with pytest.raises(sm.InputError, match=message):
        sm.read_stems(saved(text))


def test_the_command_line_reads_stems_by_their_header(cli, saved, analyzer, tmp_path):
    analyzer.save(tmp_path / "model")
    options = ["--stems", saved("stem\tword\nKonto\tKonten\n"), "--to", "stems"]
    assert cli("analyze", "model", *options, stdin=b"Konten Konto").stdout == b"konto konto\n"
