"""Files that earlier versions saved must open whole, and spoilt ones must do no harm.

To add the files of a new format: PYTHONPATH=tests/helpers python tests/models/test_saved_models.py
"""

import copy
import json
import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spacy_morphs as sm
from model_kinds import answers, train_all
from spacy_morphs.io.model_file import FORMAT_VERSION, ModelFile
from spacy_morphs.models.loading import _CLASSES

FOLDER = Path(__file__).parents[1] / "saved"
FILES = sorted(FOLDER.glob("*.morphs"))
CORRUPTIONS = int(os.environ.get("CORRUPTIONS", 250))
JUNK = [None, -1, 0, 1, 2**31, 10**400, 0.5, float("nan"), "", "x", [], [[]], ["x"], {}, True]


def test_there_is_a_file_for_every_method():
    saved = [sm.load(path) for path in FILES if path.name.startswith(f"{FORMAT_VERSION}-")]
    methods = {(kind, method) for kind, classes in _CLASSES.items() for method in classes}
    assert {(model.kind, model.method) for model in saved} == methods


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_saved_file_gives_the_answers_that_it_gave(path):
    model, expected = sm.load(path), json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert answers(model) == answers(sm.from_bytes(model.to_bytes())) == expected


def _spoil_array(array, rng):
    array, at = array.copy(), rng.randrange(len(array) or 1)
    way = rng.randrange(7) if len(array) else 0
    if way == 0:
        return np.append(array, array.dtype.type(rng.randrange(256)))
    if way == 1:
        return array[:at]
    if way == 2:
        array.view(np.uint8)[rng.randrange(array.nbytes)] = rng.randrange(256)
    elif way == 3:
        array[at] = rng.choice([0, 1, array.max(), array[rng.randrange(len(array))]])
    elif way == 4:  # which keeps every sum and range
        other = rng.randrange(len(array))
        array[[at, other]] = array[[other, at]]
    elif way == 5:
        array[at : at + 1] += array.dtype.type(1)
    elif array.dtype.kind == "u":
        array = array.astype(np.uint64)
        array[at] = 2 ** rng.randint(8, 64) - rng.randint(1, 2)
    else:
        array[at] = rng.choice([-6e4, 6e4, np.inf, np.nan, -0.0])
    return array


def _spoil_header(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.9:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.05:
            del value[key]
        else:
            value[key] = _spoil_header(value[key], rng)
        return value
    return rng.choice(JUNK)


def _spoil(data, rng):
    way = rng.random()
    if way < 0.1:
        return data[: rng.randrange(len(data))]
    if way < 0.2:
        at = rng.randrange(len(data))
        return data[:at] + bytes([rng.randrange(256)]) + data[at + 1 :]
    file = ModelFile.from_bytes(data)  # saving it again repairs the checksum
    if way < 0.4:
        key = rng.choice(sorted(file.header))
        file.header[key] = copy.deepcopy(_spoil_header(file.header[key], rng))
    else:
        for name in rng.choices(sorted(file.arrays), k=rng.choice([1, 1, 2])):
            file.arrays[name] = _spoil_array(file.arrays[name], rng)
    return file.to_bytes()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_spoilt_file_is_refused_or_works(path):
    data, refused = path.read_bytes(), 0
    for seed in range(CORRUPTIONS):
        spoilt = _spoil(data, random.Random(seed))
        try:
            model = sm.from_bytes(spoilt)
        except sm.ModelFileError:
            refused += 1
            continue
        assert answers(model), seed
    assert 0.3 * CORRUPTIONS < refused < CORRUPTIONS


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals and limits")
@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)", -9),
        ("resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))", 1),
    ],
    ids=["killed", "no room"],
)
def test_a_save_that_dies_leaves_the_old_model(tmp_path, fault, status):
    old = FILES[0].read_bytes()
    (tmp_path / "model").write_bytes(old)
    code = "import os, resource, signal, sys, spacy_morphs as sm; new = sm.load(sys.argv[1]); "
    command = [sys.executable, "-c", f"{code}{fault}; new.save('model')", FILES[1]]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert result.returncode == status
    assert status < 0 or b"cannot write model" in result.stderr
    assert (tmp_path / "model").read_bytes() == old


if __name__ == "__main__":
    for name, model in train_all().items():
        path = FOLDER / f"{FORMAT_VERSION}-{name}.morphs"
        if not path.exists():
            model.save(path)
            path.with_suffix(".json").write_text(json.dumps(answers(model)) + "\n", "utf-8")
