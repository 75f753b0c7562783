import random

import numpy as np
import pytest

import spacy_morphs as sm
from spacy_morphs.io import files
from spacy_morphs.io.corpus.reading import Reading
from spacy_morphs.io.corpus.sources import count_files
from spacy_morphs.segmentation.word_arrays import with_few_giants
from spacy_morphs.text.addresses import find_addresses

LINE = "walked a@@ b+ +c, pää\tjumps " * 300


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BLOCK_BYTES", 64)
    monkeypatch.setattr(files, "MAX_LINE_LENGTH", 1000)
    (tmp_path / "text").write_text(f"first\n{LINE}\n", "utf-8")
    return tmp_path / "text"


def test_running_text_streams_through_a_line_of_any_length(path):
    blocks = list(files.read_blocks(path, whole_lines=False))
    assert "".join(blocks) == f"first\n{LINE}\n"
    assert max(map(len, blocks)) < 300
    assert count_files([path], Reading("text")) == sm.count_words(["first", LINE])


@pytest.mark.parametrize("marker", ["suffix", "prefix", "both"])
def test_a_line_in_pieces_is_marked_and_joined_as_a_whole_one(path, baseline, marker):
    blocks = files.read_blocks(path, whole_lines=False)
    marked = "".join(baseline.segment_text(block, marker) for block in blocks)
    assert marked == baseline.segment_text(f"first\n{LINE}\n", marker)
    path.write_text(marked, "utf-8")
    blocks = files.read_blocks(path, whole_lines=False)
    assert "".join(sm.join_text(block, marker) for block in blocks) == f"first\n{LINE}\n"


@pytest.mark.parametrize("read", [lambda path: list(files.read_lines(path)), sm.read_annotations])
def test_a_line_that_must_be_held_whole_is_refused_past_the_limit(path, read):
    with pytest.raises(sm.InputError, match="line 2: it has more than 1,000 characters"):
        read(path)


def test_an_endless_token_is_refused(path):
    path.write_text("x" * 2000)
    with pytest.raises(sm.InputError, match="line 1"):
        count_files([path])


@pytest.mark.parametrize("marker", ["suffix", "prefix", "both", "boundary"])
def test_a_paragraph_without_spaces_is_broken_at_its_punctuation(marker):
    paragraph = "我们学习，你们学习。他们工作，我们工作。" * 60
    counts = sm.count_words(paragraph)
    assert counts == dict.fromkeys(["我们学习", "你们学习", "他们工作", "我们工作"], 60)
    model = sm.train_segmenter(counts, fixed={"我们学习": ["我们", "学习"]})
    marked = model.segment_text(paragraph, marker)
    assert marked.count("我们学习") == 0
    assert sm.join_text(marked, marker) == paragraph


def test_very_long_words_are_practised_no_more_than_their_letters_warrant():
    rng, steps = random.Random(0), {}
    words = ["".join(rng.choices("abcdefgh", k=400)) for _ in range(300)]
    sm.train_analyzer(words, progress=lambda stage, _, total: steps.update({stage: total}))
    assert steps["semi-CRF, epoch 1"] * 400 < 700_000


def test_a_long_run_of_an_addresss_characters_is_one_unit():
    token = "%3C" * 100_000
    assert sm.TextUnits()(f"q:{token}") == ["q", token.lower()]
    assert list(find_addresses("q:%3Cann@example.org,mailto:a@b.org")) == [(2, 20), (21, 35)]


def test_only_the_first_giant_words_are_studied():
    lengths = np.array([5, *[400] * 200, 150, 7])
    assert with_few_giants(lengths).tolist() == [*range(126), 201, 202]
