"""Using a model of sentences does not wait for the code that trains one."""

import subprocess
import sys

import pytest

import spacy_morphs as sm

TEXT = [["new", "york", "is", "new"]] * 9
TRAINING = ["scipy", "training", "search", "corpus.numbered_text", "ngrams.corpus", "exchange"]
TRAINING += ["frames", "constructing", "ngram_tree", "ngram_tuning"]


@pytest.mark.parametrize(
    ("train", "use"),
    [
        (sm.train_constructions, "find_text('new york')"),
        (sm.train_classes, "class_of('new')"),
        (sm.train_ngrams, "score(['new york']).total"),
        (lambda text: sm.interpolate([sm.train_ngrams(text)], text), "score(['new york']).total"),
    ],
    ids=["constructions", "classes", "ngrams", "mixture"],
)
def test_no_training_code_is_imported(train, use, tmp_path):
    train(TEXT).save(tmp_path / "model")
    code = f"import sys, spacy_morphs as sm; sm.load(sys.argv[1]).{use}; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / "model"], text=True)
    assert [name for name in modules.split() if name.endswith(tuple(TRAINING))] == []
