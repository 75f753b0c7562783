import collections
import copy
import gzip
import os
import pickle
import random
import subprocess
import sys
from itertools import product

import morfessor
import pytest
from morfessor.baseline import ConstrNode

import spacy_morphs as sm
from toy_language import toy_analyses, toy_counts

IO = morfessor.MorfessorIO(encoding="utf-8")
ODD = ["x-ray", "-ko-ko", "--", "1999", "5:ssä", "Bade", "BADE", "isn't", "a.b@c.de", "cafe\u0301s"]
COUNTS = toy_counts(250) | dict.fromkeys(ODD, 2)
EXAMPLE = "3 walk\n2 walk + ed\n1 talk + ed\n1 talk + s\n"


def train_peer(dampen=lambda count: 1, algorithm="recursive", labels=None, **settings):
    morfessor.utils.show_progress_bar = False
    random.seed(0)
    peer = morfessor.BaselineModel(forcesplit_list=["-"], **settings)
    peer.load_data([(count, word) for word, count in COUNTS.items()], 1, dampen)
    if labels:
        peer.set_annotations(labels)
    peer.train_batch(algorithm, max_epochs=2)
    return peer


def probes():
    rng = random.Random(1)
    words = [*COUNTS, *toy_analyses(150, seed=1), "q", "qqq", "жук", "😀de", "de" * 25]
    for word in rng.sample(words, 150):
        at = rng.randrange(len(word))
        words += [word[:at] + rng.choice("-7QЖ'\u0301") + word[at:], word.title()]
    return words


@pytest.fixture(scope="module")
def peer():
    return train_peer()


@pytest.fixture
def import_bytes(tmp_path):
    def run(data, **options):
        (tmp_path / "model").write_bytes(data.encode() if isinstance(data, str) else data)
        return sm.import_morfessor(tmp_path / "model", **options)

    return run


def assert_same_cuts(model, peer, words, smoothing=0, maxlen=30):
    theirs = [peer.viterbi_segment(word, smoothing, maxlen)[0] for word in words]
    assert list(model.segment_batch(words)) == theirs


@pytest.mark.parametrize("smoothing, maxlen", [(0, 30), (1, 30), (0.1, 30), (0, 3)])
def test_cuts_are_morfessors(peer, import_bytes, smoothing, maxlen):
    model = import_bytes(pickle.dumps(peer), smoothing=smoothing, max_morph_length=maxlen)
    assert_same_cuts(model, peer, probes(), smoothing, maxlen)


def test_only_rounding_tells_equally_dear_unseen_morphs_apart(peer, import_bytes):
    """Such as 1Q 999 and 1Q9 99, where Morfessor's choice hangs on the last bit of a sum."""
    model = import_bytes(pickle.dumps(peer), smoothing=0.1, max_morph_length=4)
    for word in probes():
        morphs, cost = peer.viterbi_segment(word, 0.1, 4)
        best = model.nbest(word, 50)
        assert best[0].cost == pytest.approx(cost, abs=1e-10)
        tied = [each.morphs for each in best if each.cost < cost + 1e-10]
        assert morphs in tied and model.segment(word) in tied


@pytest.mark.parametrize(
    "settings",
    [
        {"corpusweight": 0.4},
        {"nosplit_re": "[^aeiou][aeiou]"},
        {"dampen": None},
        {"algorithm": "viterbi"},
        {"labels": {word: [morphs] for word, morphs in toy_analyses(20, seed=3).items()}},
        {"corpusweight": morfessor.baseline.NumMorphCorpusWeight(60)},
        {"corpusweight": morfessor.baseline.MorphLengthCorpusWeight(3)},
        {"corpusweight": morfessor.baseline.AnnotationCorpusWeight({"bade": [["ba", "de"]]})},
    ],
)
def test_a_binary_model_brings_its_settings(import_bytes, settings):
    peer = train_peer(**settings)
    for smoothing in (0, 1):
        model = import_bytes(pickle.dumps(peer), smoothing=smoothing)
        assert_same_cuts(model, peer, probes(), smoothing)
    assert list(model._words) == [(count, morphs) for count, _, morphs in peer.get_segmentations()]


@pytest.mark.parametrize("smoothing", [0, 1])
def test_ties_fall_as_in_morfessor(import_bytes, smoothing):
    peer = morfessor.BaselineModel()
    peer.load_data([(2, word) for word in ["a", "b", "ab", "ba", "aa", "bab"]])
    words = ["".join(each) for size in range(1, 7) for each in product("abc", repeat=size)]
    assert_same_cuts(import_bytes(pickle.dumps(peer), smoothing=smoothing), peer, words, smoothing)


@pytest.mark.parametrize("name", ["model.segm", "model.segm.gz", "model.bz2"])
def test_a_segmentation_file_gives_the_live_model(peer, tmp_path, name):
    IO.write_segmentation_file(str(tmp_path / name), peer.get_segmentations())
    model = sm.import_morfessor(tmp_path / name)
    assert model.lexicon == dict(peer.get_constructions())
    assert model.cost == pytest.approx(peer.get_cost(), abs=0.05)  # it uses Stirling's formula
    assert_same_cuts(model, peer, probes())


def test_lines_are_taken_literally(import_bytes):
    assert import_bytes(EXAMPLE).cost == pytest.approx(66.209497279)
    assert import_bytes(EXAMPLE, corpus_weight=0.5).cost == pytest.approx(53.371497374)
    assert import_bytes("1 ers\n1 walk + er + s\n").cost == pytest.approx(40.877, abs=1e-3)


@pytest.mark.parametrize("protocol", [2, 3, 4, 5])
def test_reduced_and_compressed_binaries(peer, import_bytes, tmp_path, protocol):
    reduced = copy.deepcopy(peer)
    reduced.make_segment_only()
    model = import_bytes(gzip.compress(pickle.dumps(reduced, protocol)))
    assert_same_cuts(sm.from_bytes(model.to_bytes()), peer, list(COUNTS))
    with pytest.raises(sm.OptionError, match="training words"):
        sm.train_segmenter(["bade"], continue_from=model)
    with pytest.raises(sm.OptionError, match="training words"):
        sm.export(model, tmp_path / "out.segm")


def test_an_import_saves_loads_and_continues(peer, import_bytes):
    model = sm.from_bytes(import_bytes(pickle.dumps(peer)).to_bytes())
    assert_same_cuts(model, peer, probes())
    grown = sm.train_segmenter(["Zuzu", "Zuzuler", "Zuzude"], continue_from=model)
    assert len(grown._words) == len(COUNTS) + 3
    assert grown.segment("Zuzulerde")[0] == "Zuzu"
    small = import_bytes(EXAMPLE)
    assert sm.train_segmenter([], continue_from=small, max_epochs=0).lexicon == small.lexicon


@pytest.mark.parametrize(
    "text, cause",
    [
        ("1 a + b\nwalk + ed\n", "line 2: expected a count"),
        ("0 a + b\n", "line 1: expected a count"),
        ("-1 a + b\n", "line 1: expected a count"),
        ("1 a +  + b\n", "line 1: expected a count"),
        (f"{2**53} a + b\n", "add up to more"),
        ("# only this\n", "holds no segmentations"),
        ("5 walk/STM + ed/SUF\n", "FlatCat"),
        (b"1 p\xe4\xe4 + t\n", "--encoding"),
    ],
)
def test_bad_text_models(import_bytes, text, cause):
    with pytest.raises(sm.InputError, match=cause):
        import_bytes(text)


@pytest.mark.parametrize(
    "text, doubt",
    [
        ("5 walked\n3 talks\n", "a word list or a lexicon"),
        ("1 a + b\n1 walk +\n", "white space"),
        (f"1 a + b\n1 a + {'c' * 501}\n", "1 of the words and 1 of the morphs"),
    ],
)
def test_doubtful_text_models(import_bytes, text, doubt):
    with pytest.warns(sm.MorphsWarning, match=doubt):
        sm.from_bytes(import_bytes(text).to_bytes())


def test_other_pickles_are_refused_unrun(import_bytes, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "made"),)

    loop = []
    loop.append(loop)
    for value, cause in [
        (MakesFolder(), "names '.*mkdir'"),
        (loop, "pickle of a list"),
        (collections.Counter("ab"), "pickle of a collections.Counter"),
        (b"bytes", "pickle of something else"),
        ({("a", "b"): 1}, "--atom-separator"),
    ]:
        with pytest.raises(sm.ModelFileError, match=cause):
            import_bytes(pickle.dumps(value))
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    "node, cause",
    [
        (ConstrNode(1, 1, 4), "do not lie inside"),
        (ConstrNode(1, 1, (0,)), "do not lie inside"),
        (ConstrNode(1, 1, (2, 1)), "do not lie inside"),
        (ConstrNode(1, 1, "2"), "do not lie inside"),
        (ConstrNode(1, 1, 2), "part of 'qqqq' is missing"),
        (ConstrNode(1, 2**70, 0), "count of 'qqqq'"),
        (ConstrNode(-1, 1, 0), "count of 'qqqq'"),
        (ConstrNode(1, 1.5, 0), "count of 'qqqq'"),
        (ConstrNode(1, 1, 0), "do not add up"),
        ((1, 1, 0), "no valid .*ConstrNode"),
    ],
)
def test_bad_entries(peer, import_bytes, node, cause):
    spoilt = copy.copy(peer)
    spoilt._analyses = peer._analyses | {"qqqq": node}
    with pytest.raises(sm.ModelFileError, match=cause):
        import_bytes(pickle.dumps(spoilt))


@pytest.mark.parametrize(
    "name, value", [("weight", float("nan")), ("weight", "1"), ("boundaries", 0), ("boundaries", 7)]
)
def test_bad_totals(peer, import_bytes, name, value):
    spoilt = copy.deepcopy(peer)
    setattr(spoilt._corpus_coding, name, value)
    with pytest.raises(sm.ModelFileError, match=r"weight|words"):
        import_bytes(pickle.dumps(spoilt))


def test_damaged_pickles_give_our_errors(import_bytes):
    peer = morfessor.BaselineModel(nosplit_re="xy")
    peer.load_segmentations([(2, "walked", ["walk", "ed"]), (1, "walk", ["walk"])])
    data, rng = pickle.dumps(peer), random.Random(0)
    with pytest.raises(sm.ModelFileError, match="incomplete"):
        import_bytes(data[: len(data) // 2])
    refused = 0
    for at in range(1, len(data)):
        try:
            import_bytes(data[:at] + rng.randbytes(1) + data[at + 1 :])
        except sm.MorphsError:
            refused += 1
    assert refused > len(data) / 2


def test_load_points_to_import(peer, tmp_path):
    path = tmp_path / "model"
    for data in [pickle.dumps(peer), EXAMPLE.encode(), gzip.compress(EXAMPLE.encode())]:
        path.write_bytes(data)
        with pytest.raises(sm.ModelFileError, match="spacy-morphs import"):
            sm.load(path)
    sm.import_morfessor(path).save(path)
    with pytest.raises(sm.InputError, match="needs no import"):
        sm.import_morfessor(path)


@pytest.mark.parametrize("weighting", ["types", "log", "tokens"])
@pytest.mark.parametrize("suffix", ["", ".gz", ".bz2"])
def test_morfessor_reads_our_files(tmp_path, weighting, suffix):
    model = sm.train_segmenter(COUNTS, method="baseline", weighting=weighting)
    segmentations, lexicon = (str(tmp_path / f"m.{kind}{suffix}") for kind in ("segm", "lexicon"))
    assert sm.export(model, segmentations).entries == len(model._words)
    sm.export(model, lexicon)
    rows = list(IO.read_segmentation_file(segmentations))
    assert sorted(list(row[2]) for row in rows) == sorted(morphs for _, morphs in model._words)
    peer = morfessor.BaselineModel()
    peer.load_segmentations(rows)
    assert peer._corpus_coding.boundaries == model._n_words
    assert {morph: count for count, morph in IO.read_corpus_list_file(lexicon)} == model.lexicon
    assert sm.import_morfessor(segmentations).cost == pytest.approx(model.cost, abs=1e-6)


def test_what_morfessor_cannot_spell_is_reported(tmp_path):
    bad = ["a + b", "a\u2028b", "ab ", "a\ud800"]
    settings = {"method": "baseline", "protect": False, "max_epochs": 0}
    model = sm.train_segmenter(dict.fromkeys(["good", *bad], 1), **settings)
    with pytest.warns(sm.MorphsWarning, match="cannot spell 4"):
        report = sm.export(model, tmp_path / "m.segm")
    assert set(report.skipped) == set(bad)
    with pytest.raises(sm.InputError, match="no others"):
        sm.export(sm.train_segmenter(dict.fromkeys(bad, 1), **settings), tmp_path / "m.segm")
    assert [row[1] for row in IO.read_segmentation_file(str(tmp_path / "m.segm"))] == ["good"]


@pytest.mark.parametrize(
    "name, to, cause",
    [("m.bin", None, "--to"), ("m.segm.zip", None, ".gz"), ("m.segm", "arpa", "one of")],
)
def test_unknown_formats(import_bytes, tmp_path, name, to, cause):
    with pytest.raises(sm.OptionError, match=cause):
        sm.export(import_bytes(EXAMPLE), tmp_path / name, to)


def test_word_lists_and_annotations_read_as_in_morfessor(tmp_path):
    path = tmp_path / "file.gz"
    path.write_bytes(
        gzip.compress("# note\n5 walked\n\n2\tpää \ntalks\n1 1999\n3 walked\n".encode())
    )
    expected = collections.Counter()
    for count, word in IO.read_corpus_list_file(str(path)):
        expected[word] += count
    assert sm.read_counts(path) == expected
    path.write_bytes(gzip.compress(b"# note\nwalked walk ed, walked\n\nab\ta b\nab ab\n"))
    assert sm.read_annotations(path) == IO.read_annotations_file(str(path))


def test_commands(tmp_path):
    def run(line):
        command = [sys.executable, "-m", "spacy_morphs", *line.split()]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr

    (tmp_path / "old").write_text(EXAMPLE)
    assert "4 morphs and 4 words" in run("import old -o new --smoothing 1")
    assert sm.load(tmp_path / "new").segment("jumped") == ["jump", "ed"]
    assert "4 of the 4 training words" in run("export new -o tokenizer.json")
    assert run("export new -o out --to morfessor-lexicon -q") == ""
    assert (tmp_path / "out").read_text() == "3 ed\n1 s\n2 talk\n5 walk\n"
    assert "overwrite the input" in run("import old -o old")
