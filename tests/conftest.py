import itertools
import os
import random
import subprocess
import sys

import hypothesis
import pytest

import spacy_morphs as sm
from changing_language import changing_counts
from spacy_morphs.models.options import TextOptions
from spacy_morphs.segmentation.baseline.model import BaselineSegmenter
from spacy_morphs.segmentation.baseline.options import BaselineOptions
from spacy_morphs.segmentation.text_rules import TextRules
from spacy_morphs.segmentation.training import SEGMENTERS
from spacy_morphs.segmentation.training_words import AnalysedWords

hypothesis.settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("HYPOTHESIS_EXAMPLES", 60)),
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("seeded")


@pytest.fixture(scope="session")
def counts():
    """A small regular language: a few real stems and many made-up ones, with English endings."""
    rng = random.Random(0)
    syllables = ["".join(pair) for pair in itertools.product("bdfghjklmnprstvz", "aeiouä")]
    stems = ["walk", "talk", "jump", "play", "green", "tea", "cup", "home", "café", "pää"]
    stems += ["".join(rng.choices(syllables, k=3)) + rng.choice("klmpt") for _ in range(150)]
    endings = ["", "s", "ed", "ing", "er", "ers"]
    return {stem + ending: int(rng.paretovariate(0.8)) for stem in stems for ending in endings}


@pytest.fixture(scope="session", params=list(SEGMENTERS))
def method(request):
    return request.param


@pytest.fixture(scope="session")
def model(counts, method):
    """One model of each method, for what must hold for them all."""
    return sm.train_segmenter(counts, method=method)


@pytest.fixture(scope="session")
def baseline(counts):
    return sm.train_segmenter(counts, method="baseline")


@pytest.fixture(scope="session")
def baseline_path(baseline, tmp_path_factory):
    path = tmp_path_factory.mktemp("models") / "baseline.morphs"
    baseline.save(path)
    return path


@pytest.fixture(scope="session")
def analyzer():
    return sm.train_analyzer(changing_counts())


@pytest.fixture(scope="session")
def allomorfessor():
    return sm.train_analyzer(changing_counts(), method="allomorfessor")


@pytest.fixture(scope="session", params=["analyzer", "allomorfessor"])
def any_analyzer(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def from_lexicon():
    """Makes a Baseline model of given morph counts, by default with Morfessor's lack of rules."""

    def make(lexicon, n_words, text=None, **options):
        rules = TextRules(TextOptions(**({"protect": False} if text is None else text)))
        words = AnalysedWords.from_analyses([])
        return BaselineSegmenter._from_lexicon(
            lexicon, n_words, words, rules, BaselineOptions(**options)
        )

    return make


@pytest.fixture(scope="session")
def oversegmenter(from_lexicon):
    """Makes a model that cuts wherever its text options allow, whatever the script."""
    return lambda **text: from_lexicon({"a": 1}, 1, text, smoothing=0, max_morph_length=1)


@pytest.fixture(scope="session")
def command():
    """The start of a command line that runs the installed program."""
    return [sys.executable, "-m", "spacy_morphs"]


@pytest.fixture
def cli(command, tmp_path):
    """Runs the real program in the test's folder, and checks its exit status."""

    def run(*arguments, stdin=b"", status=0, env=None):
        result = subprocess.run(
            [*command, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
        )
        assert result.returncode == status, result.stderr.decode()
        assert b"Traceback" not in result.stderr
        return result

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file in the test's folder, and gives its path."""

    def save(content, name="words.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save
