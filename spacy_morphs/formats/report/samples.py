"""The sample text of the report, marked with what each kind of model sees in it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ...models.base import Model
from .tables import common_words

_SAMPLE_WORDS, _SAMPLED_FROM, _SAMPLE_PHRASES = 60, 6000, 20
_BITS_PER_SHADE, _DARKEST_SHADE = 6, 4


class Mark(NamedTuple):
    text: str
    style: str = ""
    note: str = ""
    """Shown below the text."""


MarkedWord = list[Mark]


class Sample(NamedTuple):
    legend: list[Mark]
    lines: list[list[MarkedWord]]


def draw_sample(model: Model, lines: list[str] | None) -> Sample:
    """Without `lines`, from the model's own words, if it keeps any that make a text."""
    draw, legend = _DRAWINGS[model.kind]
    return Sample(legend, [list(draw(model, line)) for line in lines or _own_lines(model) if line])


def _own_lines(model: Any) -> list[str]:
    if model.kind in ("segmenter", "analyzer"):
        words = [word for word, _ in common_words(model, _SAMPLED_FROM)]
        return [" ".join(words[:: len(words) // _SAMPLE_WORDS + 1])]
    if model.kind == "constructions":
        phrases = [
            " ".join(word or (row.fillers[0][0] if row.fillers else "_") for word in row.words)
            for row in model.table(top=_SAMPLE_PHRASES, fillers=1)
        ]
        return [". ".join(phrases)]
    return []


def _cuts(model: Any, line: str) -> Iterator[MarkedWord]:
    for token in line.split():
        yield list(map(Mark, model.segment(token), model.categories(token)))


def _base_forms(model: Any, line: str) -> Iterator[MarkedWord]:
    for analysis in map(model.analyze, line.split()):
        morphs = zip(analysis.morphs, analysis.categories, analysis.base_forms, strict=True)
        yield [
            Mark(morph, category, base if model.fold(base) != model.fold(morph) else "")
            for morph, category, base in morphs
        ]


def _matches(model: Any, line: str) -> Iterator[MarkedWord]:
    pieces, done = [], 0
    for match in model.find_text(line):
        if match.start >= done:  # else it lies within the one before, from the level below
            slotted = match.filler is not None
            marked = Mark(match.text, "slotted", match.pattern) if slotted else None
            pieces += [Mark(line[done : match.start]), marked or Mark(match.text, "fixed")]
            done = match.end
    yield [*pieces, Mark(line[done:])]


def _classes(model: Any, line: str) -> Iterator[MarkedWord]:
    for sentence in model._options.tokenizer.sentences(line):
        for token in sentence:
            number = model.class_of(token)
            yield [Mark(token) if number is None else Mark(token, "classed", str(number))]


def _surprisals(model: Any, line: str) -> Iterator[MarkedWord]:
    is_split = model._tokenizer and not model._cuts_tokens and "<s>" not in line
    tokens = (is_split and model._tokenizer.tokens(line)) or line.split()
    # The model takes these for the sentence's own ends, and gives them no figure.
    tokens = tokens[tokens[0] == "<s>" : len(tokens) - (tokens[-1] == "</s>")]
    for token, bits in zip(tokens, model.surprisals(tokens), strict=False):
        shade = int(min(bits / _BITS_PER_SHADE, _DARKEST_SHADE))
        yield [Mark(token, f"shade{shade}", f"{bits:.0f}")]


_CATEGORIES = [Mark(name, name) for name in ("prefix", "stem", "suffix")]
_DRAWINGS: dict[str, tuple[Callable[[Any, str], Iterator[MarkedWord]], list[Mark]]] = {
    "segmenter": (_cuts, _CATEGORIES),
    "analyzer": (_base_forms, [*_CATEGORIES, Mark("changed morph", "stem", "base form")]),
    "constructions": (
        _matches,
        [Mark("fixed", "fixed"), Mark("with a slot", "slotted", "pattern")],
    ),
    "classes": (_classes, [Mark("word", "classed", "class")]),
    "ngrams": (
        _surprisals,
        [Mark("expected", "shade0", "bits"), Mark("surprising", "shade4", "bits")],
    ),
}
