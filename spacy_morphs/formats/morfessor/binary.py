"""Morfessor's binary model, full or reduced: a pickle of its `BaselineModel`."""

import re
from itertools import chain, pairwise
from typing import Any, NamedTuple

from ...errors import ModelFileError, excerpt
from ...segmentation._word_list import MAX_TOTAL_COUNT
from ...segmentation.baseline.options import WEIGHT_RANGE
from ..records import MorfessorModel
from .inert_pickle import StandIn, unpickle

_MODEL = "morfessor.baseline.BaselineModel"
_NODE = "morfessor.baseline.ConstrNode"
_CORPUS = "morfessor.baseline.CorpusEncoding"
_PATTERN = "re._compile"
_CLASSES = {
    _MODEL,
    _NODE,
    _CORPUS,
    _PATTERN,
    "collections.Counter",
    "morfessor.baseline.AnnotatedCorpusEncoding",
    "morfessor.baseline.AnnotationCorpusWeight",
    "morfessor.baseline.FixedCorpusWeight",
    "morfessor.baseline.LexiconEncoding",
    "morfessor.baseline.MorphLengthCorpusWeight",
    "morfessor.baseline.NumMorphCorpusWeight",
}


class _Node(NamedTuple):
    word_count: int
    uses: int  # as a word, and inside others
    cuts: tuple[int, ...]


def read_binary(data: bytes, source: str) -> MorfessorModel:
    root = unpickle(data, _CLASSES, source)
    if not isinstance(root, StandIn) or root.name != _MODEL:
        kind = root.name if isinstance(root, StandIn) else type(root).__name__
        raise ModelFileError(f"{source} is a pickle of a {kind}, not of a Morfessor Baseline model")
    try:
        return _model(_attributes(root, _MODEL))
    except ValueError as error:
        raise ModelFileError(f"{source} is not a usable Morfessor model: {error}") from None


def _model(model: dict[str, Any]) -> MorfessorModel:
    entries = model.get("_analyses")
    if not isinstance(entries, dict) or not entries:
        raise ValueError("it has learned no morphs")
    nodes = {text: _node(text, entry) for text, entry in entries.items()}
    lexicon = {text: node.uses for text, node in nodes.items() if not node.cuts}
    corpus = _attributes(model.get("_corpus_coding"), _CORPUS)
    n_words = _count(corpus.get("boundaries"), 1, "its number of words")
    if _count(corpus.get("tokens"), 1, "its number of morph tokens") != sum(lexicon.values()):
        raise ValueError("the counts of its morphs do not add up")
    weight = corpus.get("weight")
    if not isinstance(weight, int | float) or not WEIGHT_RANGE[0] <= weight <= WEIGHT_RANGE[1]:
        raise ValueError("its corpus weight is not from {:g} to {:g}".format(*WEIGHT_RANGE))
    analyses = []
    if not model.get("_segment_only"):
        analyses = _analyses(nodes)
        if sum(count for count, _ in analyses) != n_words:
            raise ValueError("the counts of its words do not add up")
    no_split = _no_split(model.get("nosplit_re"))
    return MorfessorModel(lexicon, n_words, analyses, float(weight), no_split)


def _attributes(value: object, name: str) -> dict[str, Any]:
    if not (isinstance(value, StandIn) and value.name == name and isinstance(value.state, dict)):
        raise ValueError(f"it has no valid {name}")
    return value.state


def _arguments(value: object, name: str, size: int) -> tuple[Any, ...]:
    arguments = value.arguments if isinstance(value, StandIn) and value.name == name else None
    if not isinstance(arguments, tuple) or len(arguments) != size:
        raise ValueError(f"it has no valid {name}")
    return arguments


def _count(value: object, least: int, what: str) -> int:
    if type(value) is not int or not least <= value <= MAX_TOTAL_COUNT:
        raise ValueError(f"{what} is not a whole number from {least} to 2**53")
    return value


def _node(text: str, entry: object) -> _Node:
    word_count, count, split = _arguments(entry, _NODE, 3)
    cuts = tuple(split) if isinstance(split, tuple | list) else (split,) if split else ()
    # Cuts lie strictly inside, so each part is shorter than its whole and there can be no cycle.
    if not all(type(b) is int and a < b for a, b in pairwise([0, *cuts, len(text)])):
        raise ValueError(f"the cuts of {excerpt(text)} do not lie inside it, in order")
    what = f"the count of {excerpt(text)}"
    return _Node(_count(word_count, 0, what), _count(count, 1, what), cuts)


def _analyses(nodes: dict[str, _Node]) -> list[tuple[int, list[str]]]:
    morphs: dict[str, list[str]] = {}
    for text in sorted(nodes, key=len):
        cuts = nodes[text].cuts
        parts = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
        if cuts and not all(part in morphs for part in parts):
            raise ValueError(f"a part of {excerpt(text)} is missing")
        morphs[text] = list(chain.from_iterable(map(morphs.__getitem__, parts))) if cuts else parts
    words = sorted(text for text, node in nodes.items() if node.word_count)
    return [(nodes[word].word_count, morphs[word]) for word in words]


def _no_split(value: object) -> str | None:
    if value is None:
        return None
    pattern, flags = _arguments(value, _PATTERN, 2)
    try:
        # Flags that the pattern sets itself, such as (?i), are repeated beside it.
        if isinstance(pattern, str) and re.compile(pattern).flags == flags:
            return pattern
    except (re.error, OverflowError, RecursionError):
        pass
    raise ValueError("its no-split rule is not a plain regular expression")
