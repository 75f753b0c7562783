import numpy as np
import pytest

import spacy_morphs as sm
from spacy_morphs.io.model_file import ModelFile
from spacy_morphs.segmentation.labeller import Labeller


def parse(*analyses):
    labels = {}
    for analysis in analyses:
        pairs = [tuple(pair.split(":")) for pair in analysis.split()]
        labels.setdefault("".join(morph for morph, _ in pairs), []).append(pairs)
    return labels


LABELS = parse(
    "talo:talo_N ssa:+INE",
    "kylä:kylä_N ssä:+INE",
    "kala:kala_N n:+GEN",
    "tule:tulla_V n:+SG1",
    "kylä:kylä_N n:+GEN",
    "ilta:ilta_N puku:puku_N",
    "kalo:kala_N ilta:+ABL",
    "talo:talo_N ilta:+ABL",
    "talo:talo_N mme:+PL1 :+GEN",
    "talo:talo_N mme:+PL1",
    "kat:katto_N e: ko:+Q",
    "kala:kala_N si:+SG2 kin:+KIN",
    "talo:talo_N si:+SG2 kin:+KIN",
    "halu:haluta_V si:+PAST mme:+PL1",
)


@pytest.mark.parametrize(
    "morphs, labels",
    [
        ("kala ssa", "kala_N +INE"),
        ("Metsä SSÄ", "Metsä +INE"),
        ("talo n", "talo_N +GEN"),
        ("Tule n", "tulla_V +SG1"),  # as labelled, against the commoner label
        ("talo mme", "talo_N +PL1 +GEN"),
        ("kala mme", "kala_N +PL1"),
        ("kala e ko", "kala_N +Q"),
        ("e", "e"),
        ("ilta kala", "ilta_N kala_N"),  # by its place
        ("kylä ilta", "kylä_N +ABL"),
        ("vasta si mme", "vasta +PAST +PL1"),  # by the next morph
        ("kylä si ko", "kylä_N +SG2 +Q"),
        ("", ""),
    ],
)
def test_labels(morphs, labels):
    assert Labeller(LABELS, str.lower).label(morphs.split()) == labels.split()


def test_spellings_that_fold_alike_keep_their_labels():
    labeller = Labeller(parse("US:US_N", "us:we_PRON"), str.lower)
    assert [labeller.label([word]) for word in ("US", "us")] == [["US_N"], ["we_PRON"]]


@pytest.mark.parametrize(
    "alternatives", [[], [[]], [["ab:x"]], [[("ab", 1)]], [[("a", "x")]], None]
)
def test_bad_labels(alternatives):
    with pytest.raises(sm.InputError, match="'ab'"):
        Labeller({"ab": alternatives}, str.lower)


@pytest.fixture
def file():
    file = ModelFile({})
    Labeller(LABELS, str.lower).write(file)
    return ModelFile.from_bytes(file.to_bytes())


def test_round_trip(file):
    assert Labeller.read(file, str.lower).labels == LABELS
    assert Labeller.read(ModelFile({}), str.lower) is None


@pytest.mark.parametrize(
    "name, spoil",
    [
        ("labels.pairs", lambda array: array + 100),
        ("labels.pairs", lambda array: array[:-1]),
        ("labels.pairs", np.zeros_like),
        ("labels.sizes", lambda array: array + 1),
        ("labels.sizes", np.zeros_like),
        ("labels.sizes", lambda array: array.astype(float)),
        ("labels.lengths", lambda array: array[1:]),
    ],
)
def test_damage_is_found(file, name, spoil):
    file.arrays[name] = spoil(file.arrays[name])
    with pytest.raises(sm.ModelFileError, match="damaged"):
        Labeller.read(file, str.lower)
