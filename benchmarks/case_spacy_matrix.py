"""Each component on each workload, beside the bare tokenizer or what a user would write instead."""

from collections import deque
from functools import partial
from itertools import accumulate

import spacy
from spacy.language import Language
from spacy.tokens import Token

import spacy_morphs as sm

from .harness import Stopwatch, case
from .matrix import Row, print_matrix
from .peers import train_sentencepiece

CHARACTERS = 500_000
MAX_LENGTH = 1_000_000  # spaCy's, for one document
SPACY_LANGUAGES = {"fi": "fi", "ka": "xx"}
SEGMENTER, ANALYZER, DETECTOR = "morph_segmenter", "allomorph_analyzer", "construction_detector"
SURPRISAL, TOKENIZER = "morph_surprisal", "tokenizer"


def prepare(folder, lang):
    counts = sm.read_counts(folder / "words")
    analyzer = sm.train_analyzer(counts, lang=lang)
    lines = (folder / "corpus").read_text("utf-8").splitlines()
    docs = spacy.blank(SPACY_LANGUAGES[lang]).pipe(lines)
    sentences = [[token.text for token in doc if not token.is_space] for doc in docs]
    analyzer.save(folder / ANALYZER)
    analyzer.segmenter.save(folder / SEGMENTER)
    sm.train_constructions(sentences).save(folder / DETECTOR)
    sm.train_ngrams(sentences, units="morphs", segmenter=analyzer.segmenter).save(
        folder / SURPRISAL
    )
    (folder / "pieces").write_bytes(train_sentencepiece(Stopwatch(), counts, 8000))


@Language.factory("sentencepiece")
def make_sentencepiece(nlp, name, folder: str):
    import sentencepiece

    model = sentencepiece.SentencePieceProcessor(model_file=f"{folder}/pieces")
    return _setting(lambda words: [model.encode(word, out_type=str) for word in words])


@Language.factory("pystemmer")
def make_pystemmer(nlp, name, folder: str):
    import Stemmer

    return _setting(Stemmer.Stemmer("finnish").stemWords)


def _setting(analyze):
    Token.set_extension("theirs", default=None, force=True)

    def component(doc):
        for token, value in zip(doc, analyze([token.text for token in doc]), strict=True):
            token._.theirs = value
        return doc

    return component


def _texts(workload):
    lines = workload.lines()
    starts = accumulate(map(len, lines), initial=0)
    return [line[:MAX_LENGTH] for line, at in zip(lines, starts, strict=False) if at < CHARACTERS]


def _pipeline(names, workload):
    lang, folder = SPACY_LANGUAGES[workload.lang], workload.folder
    if names == [TOKENIZER]:
        tokenizer = {"@tokenizers": "spacy_morphs.MorphTokenizer.v1"}
        nlp = spacy.blank(lang, config={"nlp": {"tokenizer": tokenizer}})
        nlp.tokenizer.model = sm.load(folder / SEGMENTER)
        return nlp
    nlp = spacy.blank(lang)
    for name in names:
        if name in ("sentencepiece", "pystemmer"):
            nlp.add_pipe(name, config={"folder": str(folder)})
        else:
            nlp.add_pipe(name).model = sm.load(folder / name)
    return nlp


def run_pipe(names, stopwatch, workload):
    if names == ["pystemmer"] and workload.lang != "fi":  # Snowball has no Georgian
        return
    nlp, texts = _pipeline(names, workload), _texts(workload)
    with stopwatch:
        deque(nlp.pipe(texts), maxlen=0)


def run_reader(name, read, stopwatch, workload):
    docs = list(_pipeline([name], workload).pipe(_texts(workload)))
    with stopwatch:
        deque(map(read, docs), maxlen=0)


def _by_token(name, doc):
    return [getattr(token._, name) for token in doc]


def _in_bulk(name, doc):
    return getattr(doc._, name)


def _piping(title, names, peer="Bare tokenizer", theirs=()):
    return Row(title, partial(run_pipe, names), peer, partial(run_pipe, list(theirs)))


def _reading(title, name, read):
    stored = partial(run_reader, "sentencepiece", partial(_by_token, "theirs"))
    return Row(title, partial(run_reader, name, read), "A stored `token._`", stored)


ROWS = [
    _piping("Segmenter", [SEGMENTER]),
    _piping("Analyzer", [ANALYZER]),
    _piping("Detector", [DETECTOR]),
    _piping("All three", [SEGMENTER, ANALYZER, DETECTOR]),
    _piping("Surprisal", [SURPRISAL]),
    _piping("Morph tokenizer", [TOKENIZER]),
    _piping("Segmenter", [SEGMENTER], "SentencePiece", ["sentencepiece"]),
    _piping("Analyzer", [ANALYZER], "PyStemmer", ["pystemmer"]),
    _reading("Reading `token._.morphs`", SEGMENTER, partial(_by_token, "morphs")),
    _reading("Reading `doc._.morphs`", SEGMENTER, partial(_in_bulk, "morphs")),
]


@case
def spacy_matrix(data):
    print_matrix("spaCy", data, prepare, ROWS)
