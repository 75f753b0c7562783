import gzip
import pickle

import pytest
from hypothesis import given, settings, strategies as st

from spacy_morphs import MorphsError
from spacy_morphs.annotations import Annotations, format_annotations, surface_annotations
from spacy_morphs.io.tables.annotations import read_annotations

WALKS = {"walked": [["walk", "ed"], ["walked"]], "pää": [["pää"]]}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "gold.txt"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_annotations(path, **options)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "walked\twalk ed, walked\npää\tpää\n",
        "walked walk ed,walked\npää pää",
        "walked  walk  ed , walked \npää\tpää\n",
        "\ufeff# note\r\n\r\nwalked\twalk ed\r\n\ufeffpää\tpää\r\nwalked\twalked\r\npää\tpää\r\n",
        "Word\tSegmentation\nwalked\twalk ed, walked\t\n\t\t\npää\tpää\t\n",
        "\twalked\t\twalk ed, walked\n\tpää\t\tpää\n",
        'word,morphs\nwalked,"walk ed, walked"\npää,pää\n',
        "walked;walk ed, walked\npää;pää\n",
        '"walked"\t"walk ed, walked"\n"pää"\t"pää"\n',
        'walked\t"walk ed, walked"\npää\tpää\n',
        gzip.compress("walked\twalk ed, walked\npää\tpää\n".encode(), mtime=0),
    ],
)
def test_ways_of_saving_give_one_result(read, content):
    annotations = read(content)
    assert annotations == WALKS
    assert annotations.is_surface and not annotations.labels


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("1,5\t1,5", {"1,5": [["1,5"]]}),
        ("1,5 1,5", {"1,5": [["1,5"]]}),
        ("1,5\t1, 5, 1 , 5", {"1,5": [["1,", "5"], ["1", ",", "5"]]}),
        ("isn't\tis n't", {"isn't": [["is", "n't"]]}),
        ("replay re play", {"replay": [["re", "play"]]}),
        ("eu:ssa\teu:ssa", {"eu:ssa": [["eu:ssa"]]}),
        ("#dogs\t# dog s\n#cats\tcat s", {"#dogs": [["#", "dog", "s"]]}),
        ('"a"\t" a "\nb\tb', {'"a"': [['"', "a", '"']], "b": [["b"]]}),
        ("word-stem\tword - stem", {"word-stem": [["word", "-", "stem"]]}),
        ("words\tword s", {"words": [["word", "s"]]}),
    ],
)
def test_punctuation_in_words(read, line, expected):
    assert read(line) == expected


def test_morph_label(read):
    annotations = read(
        "feet's\tfeet:foot_N ~:+PL 's:+GEN\n"
        "eu:n\teu\\::eu n:+GEN, eu\\::eu n:+ACC\n"
        "x-ray\tx:ROOT|ROOT::NOMINAL -:~ ray:ray_N\n"
    )
    assert annotations.is_surface
    assert annotations == {
        "feet's": [["feet", "'s"]],
        "eu:n": [["eu:", "n"], ["eu:", "n"]],
        "x-ray": [["x", "-", "ray"]],
    }
    assert annotations.labels == {
        "feet's": [[("feet", "foot_N"), ("", "+PL"), ("'s", "+GEN")]],
        "eu:n": [[("eu:", "eu"), ("n", "+GEN")], [("eu:", "eu"), ("n", "+ACC")]],
        "x-ray": [[("x", "ROOT|ROOT::NOMINAL"), ("-", ""), ("ray", "ray_N")]],
    }
    assert surface_annotations(annotations).labels == annotations.labels
    assert pickle.loads(pickle.dumps(annotations)).labels == annotations.labels
    assert format_annotations(annotations) == "feet's\tfeet 's\neu:n\teu: n\nx-ray\tx - ray\n"


def test_labels_only(read):
    annotations = read("flies\tfly_N +PL, fly_V +3SG\nran\trun_V +PAST\nof\tof\n")
    assert annotations["flies"] == [["fly_N", "+PL"], ["fly_V", "+3SG"]]
    assert not annotations.is_surface
    assert read("tried\ttry ed\n", format="labels") == {"tried": [["try", "ed"]]}


def test_sigmorphon(read):
    annotations = read("tried\ttry @@ed\t100\nice cream\tice cream\t001\na , b\ta , b\n")
    assert annotations == {
        "tried": [["try", "ed"]],
        "ice cream": [["ice", "cream"]],
        "a , b": [["a", ",", "b"]],
    }
    assert not annotations.is_surface
    assert read("walked\twalk @@ed\n").is_surface
    quoted = read('tried\ttry @@ed\n" I tried "\t" I try @@ed "\n')
    assert quoted['" I tried "'] == [['"', "I", "try", "ed", '"']]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a\ta\n\ntried\ttry ed\n", "line 3: the morphs 'try ed' do not spell the word 'tried'"),
        ("tried\ttry ed\nran\trun\n", "line 1: .* format 'labels'"),
        ("ab\ta b, a c\n", "line 1: the morphs 'a c'"),
        ("ab\ta b, a\n", "line 1: the morphs 'a'"),
        ("ab\ta b a b\n", "line 1: the morphs"),
        ("Ab\ta b\n", "differ in case"),
        ("5 walked\n", "line 1: the morphs"),
        ("a\ta\nwalked\n", "line 2: expected a word, a tab"),
        ("a\ta:A\nab\ta:A c:C\n", "line 2: the morphs 'a c'"),
        ("a\ta:A\nab\ta:A b\n", "line 2: expected morph:label, not 'b'"),
        ("a\ta:A,a:B\n", "line 1: a comma"),
        ("ran\trun_V +PAST\tchecked\n", "line 1: expected two columns"),
        ("ran\trun_V +PAST\0\n", "line 1: the control character"),
        ("tried\ttry @@ed\t100\nTotal\t\t100\n", "line 2: the word 'Total' has no analysis"),
        ("tried\ttry @@ed\ttri @@ed\n", "line 1: the third column"),
        ("tried\ttry @@ed, tried\n", "line 1: .* no alternatives"),
        ("a\ta\npää\tpää\n".encode("latin-1"), "line 2: .*--encoding"),
        ("# nothing\n", "holds no annotations"),
    ],
)
def test_faults_name_line_and_cause(read, content, message):
    with pytest.raises(MorphsError, match=message):
        read(content)


def test_options(read):
    assert read("pää\tpää".encode("latin-1"), encoding="latin-1") == {"pää": [["pää"]]}
    with pytest.raises(MorphsError, match="format must be one of"):
        read("a\ta", format="xml")


def test_mappings_are_normalised():
    result = surface_annotations({"walked": (("walk", "ed"), ["walked"]), "pää": ["pää"]})
    assert isinstance(result, Annotations)
    assert result == WALKS


@pytest.mark.parametrize(
    "value", ["ab", [], [[]], ["ab", ""], ["a", ["b"]], [["a", 2]], None, {"ab"}, ["a", "c"]]
)
def test_bad_mappings_name_the_word(value):
    with pytest.raises(MorphsError, match="'ab'"):
        surface_annotations({"a": ["a"], "ab": value})


def test_white_space_cannot_be_written():
    with pytest.raises(MorphsError, match="white space in 'a b'"):
        format_annotations({"a b": ["a", " ", "b"]})


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.lists(st.text('a,:#@~";', min_size=1, max_size=3), min_size=1), min_size=1))
def test_what_is_written_is_read_back(tmp_path_factory, analyses):
    annotations = {"b": [["b"]]}  # quotation marks around every cell would be a spreadsheet's
    for morphs in analyses:
        word = "".join(morphs)
        annotations[word] = [morphs, [word]] if len(morphs) == 2 else [morphs]
    path = tmp_path_factory.getbasetemp() / "written.tsv"
    path.write_text(format_annotations(annotations), encoding="utf-8")
    assert read_annotations(path) == annotations
