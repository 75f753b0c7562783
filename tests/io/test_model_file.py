import os
import random
import stat

import numpy as np
import pytest

import spacy_morphs as sm
from spacy_morphs.io import model_file
from spacy_morphs.io.model_file import ModelFile


@pytest.fixture(scope="module")
def data(counts, method):
    words = list(counts)[:120]
    return sm.train_segmenter(words, method=method, fixed={"ab": ["a", "b"]}).to_bytes()


def test_a_loaded_model_is_the_saved_one(model, counts, tmp_path):
    model.save(tmp_path / "model")
    loaded = sm.load(tmp_path / "model")
    assert loaded.to_bytes() == model.to_bytes()
    assert loaded.info() == model.info()
    assert loaded.segment_batch(counts) == model.segment_batch(counts)
    assert os.listdir(tmp_path) == ["model"]


def test_arrays_that_are_not_contiguous_keep_their_values():
    data = ModelFile({}, {"odd": np.arange(6, dtype=np.uint8)[1::2]}).to_bytes()
    assert ModelFile.from_bytes(data).integers("odd").tolist() == [1, 3, 5]


def test_a_file_cut_short_is_called_incomplete(data):
    for size in [*range(50), *range(50, len(data), 37), len(data) - 1]:
        with pytest.raises(sm.ModelFileError, match="incomplete"):
            sm.from_bytes(data[:size])


def test_a_changed_byte_is_noticed(data):
    for at in random.Random(0).sample(range(len(data)), 600):
        with pytest.raises(sm.ModelFileError):
            sm.from_bytes(data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])


def test_other_files_are_not_models(tmp_path):
    with pytest.raises(sm.FileError, match="absent"):
        sm.load(tmp_path / "absent")
    with pytest.raises(sm.ModelFileError, match="not a spacy-morphs model"):
        sm.from_bytes(b"5 walked\n4 talked\n")


def test_a_newer_format_asks_for_an_upgrade(baseline, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(model_file, "FORMAT_VERSION", model_file.FORMAT_VERSION + 1)
        data = baseline.to_bytes()
    with pytest.raises(sm.ModelFileError, match="Upgrade"):
        sm.from_bytes(data)


def alterations(data):
    """Files with one part spoilt, and a checksum that hides it."""
    original = ModelFile.from_bytes(data)
    for name, array in original.arrays.items():
        others = {key: value for key, value in original.arrays.items() if key != name}
        yield ModelFile(original.header, others)
        for spoilt in [
            array[:0],
            array[1:],
            array[::-1],
            array[None],
            np.zeros_like(array),
            np.full(array.shape, 255, np.uint8),
            np.full(array.shape, 2**64 - 1, np.uint64),
            np.full(array.shape, -1),
            np.full(array.shape, np.nan),
        ]:
            yield ModelFile(original.header, others | {name: spoilt})
    for name, value in original.header.items():
        for junk in [None, -1, 10**400, float("nan"), "x", [[]], {}]:
            inner = [value | {key: junk} for key in value] if isinstance(value, dict) else []
            for spoilt in [junk, *inner]:
                yield ModelFile(original.header | {name: spoilt}, original.arrays)


def test_an_altered_file_is_refused_or_still_works(data):
    refused = 0
    for file in alterations(data):
        try:
            model = sm.from_bytes(file.to_bytes())
        except sm.ModelFileError:
            refused += 1
            continue
        for word in ["walked", "ab", "x-ß1"]:
            assert "".join(model.segment(word)) == "".join(model.nbest(word, 2)[0].morphs) == word
        assert model.info()["kind"] == "segmenter"
    assert refused > 100


@pytest.mark.parametrize("part", ["text", "options"])
def test_an_unknown_option_is_not_ignored(baseline, part):
    file = ModelFile.from_bytes(baseline.to_bytes())
    file.header[part]["reverse"] = True
    with pytest.raises(sm.ModelFileError, match="reverse"):
        sm.from_bytes(file.to_bytes())


@pytest.mark.parametrize(
    ("fault", "raised"),
    [
        (OSError(28, "No space left on device"), sm.FileError),
        (KeyboardInterrupt, KeyboardInterrupt),
    ],
)
def test_a_failed_save_loses_nothing(baseline, tmp_path, monkeypatch, fault, raised):
    def fail(_):
        raise fault

    (tmp_path / "model").write_text("earlier")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        baseline.save(tmp_path / "model")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"model": "earlier"}


@pytest.mark.parametrize("name", [".", "absent/model", "x" * 300], ids=len)
def test_an_impossible_place_is_refused(baseline, tmp_path, name):
    with pytest.raises(sm.FileError, match="cannot write"):
        baseline.save(tmp_path / name)
    assert os.listdir(tmp_path) == []


def test_a_read_only_file_is_not_replaced(baseline, tmp_path, monkeypatch):
    # The superuser may write anything, so the permission bits are asked directly.
    monkeypatch.setattr(os, "access", lambda path, _: os.stat(path).st_mode & stat.S_IWUSR)
    (tmp_path / "model").touch(0o444)
    with pytest.raises(sm.FileError, match="permission denied"):
        baseline.save(tmp_path / "model")


def test_saving_keeps_links_and_permissions(baseline, tmp_path):
    (tmp_path / "model").touch(0o600)
    (tmp_path / "link").symlink_to("model")
    baseline.save(tmp_path / "link")
    assert (tmp_path / "model").read_bytes() == baseline.to_bytes()
    assert stat.S_IMODE((tmp_path / "model").stat().st_mode) == 0o600
