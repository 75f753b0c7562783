"""Constructions beside gensim and n-grams beside KenLM, through each interface on each workload.

KenLM's programs `lmplz`, `build_binary` and `query` must be on the PATH.
"""

import gc
import os
import resource
import subprocess
from collections import deque
from functools import partial

import spacy_morphs as sm

from .harness import case
from .matrix import Row, print_matrix, run_command, run_python

ORDER = 3
BATCH = 10_000
# More memory than the text needs costs `lmplz` time.
LMPLZ = ["lmplz", "-o", ORDER, "-S", "50M", "--vocab_estimate", 400_000, "--discount_fallback"]
QUERY = ["query", "-l", "lazy", "-v", "sentence"]
GENSIM_TRAINING = """
import sys
from gensim.models.phrases import Phrases
with open(sys.argv[1], encoding="utf-8") as file:
    Phrases(map(str.split, file)).freeze().save(sys.argv[2])
"""
GENSIM_FINDING = """
import sys
from gensim.models.phrases import FrozenPhrases
phrases = FrozenPhrases.load(sys.argv[1])
with open(sys.argv[2], encoding="utf-8") as file:
    sys.stdout.writelines(" ".join(phrases[line.split()]) + "\\n" for line in file)
"""


@case
def construction_matrix(data):
    print_matrix("Constructions", data, prepare_constructions, CONSTRUCTION_ROWS)


@case
def ngram_matrix(data):
    print_matrix("N-grams", data, prepare_ngrams, NGRAM_ROWS)


def _token_lists(path):
    return [line.split() for line in path.read_text("utf-8").splitlines()]


def _beside(workload, suffix):
    return workload.text.with_name(f"{workload.name}.{suffix}")


def _each(stopwatch, function, items):
    gc.collect()  # or the job might pay for walking through the inputs
    with stopwatch:
        deque(map(function, items), 0)


def _batches(items):
    return [items[start : start + BATCH] for start in range(0, len(items), BATCH)]


# Constructions. Both tools take the tokens between white space, and only ours folds them.


def prepare_constructions(folder, lang):
    from gensim.models.phrases import Phrases

    sentences = _token_lists(folder / "corpus")
    sm.train_constructions(sentences, lang=lang).save(folder / "constructions")
    Phrases(sentences).freeze().save(str(folder / "phrases"))


def train_constructions(stopwatch, workload):
    sm.train_constructions([["a"]])  # so that no import is timed
    _each(stopwatch, sm.train_constructions, [_token_lists(workload.text)])


def train_phrases(stopwatch, workload):
    from gensim.models.phrases import Phrases

    _each(stopwatch, lambda sentences: Phrases(sentences).freeze(), [_token_lists(workload.text)])


def train_constructions_command(stopwatch, workload):
    output = _beside(workload, "out")
    run_command(stopwatch, "train", "constructions", workload.text, "--tokenized", "-qo", output)


def train_phrases_script(stopwatch, workload):
    run_python(stopwatch, "-c", GENSIM_TRAINING, workload.text, _beside(workload, "peer"))


def load_constructions(stopwatch, workload):
    sm.load(workload.folder / "constructions")  # so that no import is timed
    _each(stopwatch, sm.load, [workload.folder / "constructions"])


def load_phrases(stopwatch, workload):
    from gensim.models.phrases import FrozenPhrases

    FrozenPhrases.load(str(workload.folder / "phrases"))
    _each(stopwatch, FrozenPhrases.load, [str(workload.folder / "phrases")])


def find(stopwatch, workload):
    _each(stopwatch, sm.load(workload.folder / "constructions").find, _token_lists(workload.text))


def find_batch(stopwatch, workload):
    model = sm.load(workload.folder / "constructions")
    batches = _batches(_token_lists(workload.text))
    _each(stopwatch, lambda batch: deque(model.find_batch(batch), 0), batches)


def join(stopwatch, workload):
    _each(stopwatch, sm.load(workload.folder / "constructions").join, _token_lists(workload.text))


def apply_phrases(stopwatch, workload):
    from gensim.models.phrases import FrozenPhrases

    phrases = FrozenPhrases.load(str(workload.folder / "phrases"))
    _each(stopwatch, phrases.__getitem__, _token_lists(workload.text))


def find_command(stopwatch, workload):
    run_command(stopwatch, "find", workload.folder / "constructions", workload.text, "--tokenized")


def apply_phrases_script(stopwatch, workload):
    run_python(stopwatch, "-c", GENSIM_FINDING, workload.folder / "phrases", workload.text)


CONSTRUCTION_ROWS = [
    Row("`train_constructions`", train_constructions, "gensim, one pass", train_phrases),
    Row("Command `train`", train_constructions_command, "a gensim script", train_phrases_script),
    Row("`load`", load_constructions, "gensim", load_phrases),
    Row("`find`", find, "gensim", apply_phrases),
    Row("`find_batch`, read as lists", find_batch, "gensim", apply_phrases),
    Row("`join`", join, "gensim", apply_phrases),
    Row("Command `find`", find_command, "a gensim script", apply_phrases_script),
]


# N-grams. Both tools score with the same n-grams, from a file that KenLM estimated.


def prepare_ngrams(folder, lang):
    _estimate(folder / "corpus", folder / "arpa", folder / "kenlm", folder / "ngrams")
    lines = (folder / "corpus").read_text("utf-8").splitlines()
    segmenter = sm.train_segmenter(sm.read_counts(folder / "words"), lang=lang)
    sm.train_ngrams(lines, segmenter=segmenter, order=ORDER).save(folder / "morphs")


def _estimate(text, arpa, theirs, ours):
    _run(*LMPLZ, "--text", text, "--arpa", arpa)
    _run("build_binary", arpa, theirs)
    sm.import_arpa(arpa).save(ours)


def _own_model(workload, suffix):
    """A file of the model that is estimated from the workload itself."""
    paths = {each: _beside(workload, each) for each in ("arpa", "kenlm", "ngrams")}
    if not paths["ngrams"].exists():
        _estimate(workload.text, *paths.values())
    return paths[suffix]


def _run(*command, text=os.devnull):
    """Returns the program's CPU time."""
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with open(text, "rb") as file:
        silent = dict.fromkeys(["stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(list(map(str, command)), stdin=file, check=True, **silent)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _kenlm(path):
    import kenlm

    config = kenlm.Config()
    config.show_progress, config.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    return kenlm.Model(str(path), config)


def train_ngrams(stopwatch, workload):
    train, export, output = sm.train_ngrams, sm.export, _beside(workload, "out")
    export(train(["a"]), output, "arpa")  # so that no import is timed
    with stopwatch:
        export(train(workload.lines(), order=ORDER), output, "arpa")


def train_ngrams_command(stopwatch, workload):
    output = _beside(workload, "model")
    as_lines = "--format=sentences"  # as the peer reads them
    run_command(
        stopwatch, "train", "ngrams", workload.text, as_lines, "--order", ORDER, "-qo", output
    )


def lmplz(stopwatch, workload):
    stopwatch.cpu += _run(*LMPLZ, "--text", workload.text, "--arpa", _beside(workload, "out"))


def lmplz_and_build_binary(stopwatch, workload):
    lmplz(stopwatch, workload)
    stopwatch.cpu += _run("build_binary", _beside(workload, "out"), _beside(workload, "binary"))


def read_model(suffix, ours, stopwatch, workload):
    """Up to the first score, so that nothing can be put off."""
    path = _own_model(workload, suffix)

    def read(path):
        if not ours:
            return _kenlm(path).score("a")
        return (sm.import_arpa if suffix == "arpa" else sm.load)(path).log_prob("a")

    read(path)  # so that no import is timed
    _each(stopwatch, read, [path])


def export_arpa(stopwatch, workload):
    model, export = sm.load(_own_model(workload, "ngrams")), sm.export
    with stopwatch:
        export(model, _beside(workload, "out"), "arpa")


def score_lines(stopwatch, workload):
    _each(stopwatch, sm.load(workload.folder / "ngrams").log_prob, workload.lines())


def score_lists(stopwatch, workload):
    _each(stopwatch, sm.load(workload.folder / "ngrams").log_prob, _token_lists(workload.text))


def score_batch(name, stopwatch, workload):
    model = sm.load(workload.folder / name)
    _each(
        stopwatch, lambda batch: model.score(batch).log_probs.tolist(), _batches(workload.lines())
    )


def kenlm_lines(stopwatch, workload):
    _each(stopwatch, _kenlm(workload.folder / "kenlm").score, workload.lines())


def kenlm_lists(stopwatch, workload):
    score = _kenlm(workload.folder / "kenlm").score
    _each(stopwatch, score, map(" ".join, _token_lists(workload.text)))


def score_command(stopwatch, workload):
    run_command(
        stopwatch, "score", "-q", "--from=sentences", workload.folder / "ngrams", workload.text
    )


def query(stopwatch, workload):
    stopwatch.cpu += _run(*QUERY, workload.folder / "kenlm", text=workload.text)


NGRAM_ROWS = [
    Row("`train_ngrams` and `export`", train_ngrams, "`lmplz`", lmplz),
    Row("Command `train`", train_ngrams_command, "`lmplz`, `build_binary`", lmplz_and_build_binary),
    Row(
        "`import_arpa`",
        partial(read_model, "arpa", True),
        "KenLM",
        partial(read_model, "arpa", False),
    ),
    Row("`export` alone", export_arpa),
    Row(
        "`load`",
        partial(read_model, "ngrams", True),
        "KenLM, binary",
        partial(read_model, "kenlm", False),
    ),
    Row("`log_prob` of lines", score_lines, "KenLM", kenlm_lines),
    Row("`log_prob` of token lists", score_lists, "KenLM, given lines", kenlm_lines),
    Row("`log_prob` of lists, again", score_lists, "KenLM, joining them", kenlm_lists),
    Row("`score`, read as a list", partial(score_batch, "ngrams"), "KenLM", kenlm_lines),
    Row("`score` by morphs", partial(score_batch, "morphs")),
    Row("Command `score`", score_command, "`query`", query),
]
