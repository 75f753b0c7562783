"""Morfessor's text files: the segmentation model (`2 walk + ed`) and the lexicon (`3 ed`)."""

import re
import shlex
import warnings
from collections import Counter

from ...errors import InputError, MorphsWarning, OptionError, excerpt, line_error
from ...io.files import PathLike, read_lines, source_name
from ...segmentation.baseline.model import BaselineSegmenter
from ...segmentation.segmenter import Segmenter
from ..records import ExportReport, MorfessorModel, is_encodable

_JOINER = " + "
_HEADER = "# Morfessor Baseline segmentations, written by spacy-morphs\n"
_LINE = re.compile(r"([0-9]{1,18}) (.+)")
_FLATCAT_TAGS = ("/PRE", "/STM", "/SUF", "/ZZZ")


def read_segmentations(path: PathLike, encoding: str) -> MorfessorModel:
    """Each line counts as it is written, whatever other lines say about the same strings."""
    source = source_name(path)
    analyses = []
    lexicon: Counter[str] = Counter()
    for number, line in enumerate(map(str.rstrip, read_lines(path, encoding)), 1):
        if not line or line.startswith("#"):
            continue
        match = _LINE.fullmatch(line)
        count, morphs = (int(match[1]), match[2].split(_JOINER)) if match else (0, [])
        if not count or not all(morphs):
            raise line_error(
                source,
                number,
                "expected a count above 0, a space and morphs, as in '2 walk + ed', "
                f"but found {excerpt(line)}",
            )
        analyses.append((count, morphs))
        for morph in morphs:
            lexicon[morph] += count
    _check_kind(lexicon, analyses, source)
    return MorfessorModel(lexicon, sum(count for count, _ in analyses), analyses)


def format_segmentations(model: Segmenter) -> tuple[str, ExportReport]:
    words = model._words
    if not len(words):
        raise OptionError(
            "this model does not hold its training words, which a Morfessor segmentation model "
            "lists. Its lexicon can still be exported"
        )
    weights = [1] * len(words)
    if isinstance(model, BaselineSegmenter):
        weights = model._options.weigh(words.counts).tolist()
    rows = sorted(
        ("".join(morphs), weight, morphs)
        for weight, (_, morphs) in zip(weights, words, strict=True)
    )
    lines, skipped = [], []
    for word, weight, morphs in rows:
        text = _JOINER.join(morphs)
        if _fits_a_line(text) and text.split(_JOINER) == morphs:
            lines.append(f"{weight} {text}\n")
        else:
            skipped.append(word)
    return _HEADER + "".join(lines), ExportReport(len(lines), tuple(skipped), _notes(model))


def format_lexicon(model: Segmenter) -> tuple[str, ExportReport]:
    lines, skipped = [], []
    for morph, count in sorted(model.lexicon.items()):
        if _fits_a_line(morph) and not morph[0].isspace():
            lines.append(f"{count} {morph}\n")
        else:
            skipped.append(morph)
    return "".join(lines), ExportReport(len(lines), tuple(skipped))


def _check_kind(lexicon: Counter[str], analyses: list[tuple[int, list[str]]], source: str) -> None:
    """Files of other kinds have lines of the same shape."""
    if not lexicon:
        raise InputError(f"{source} holds no segmentations")
    if all(morph.endswith(_FLATCAT_TAGS) for morph in lexicon):
        raise InputError(f"{source} is a FlatCat model, with a category on each morph")
    doubt = None
    if all(len(morphs) == 1 for _, morphs in analyses):
        doubt = f"no word is cut by {_JOINER!r}. Is this a word list or a lexicon, and not a model?"
    elif spaced := [morph for morph in lexicon if morph.split() != [morph]]:
        doubt = f"white space was taken as a part of morphs such as {excerpt(spaced[0])}"
    if doubt:
        warnings.warn(f"{source}: {doubt}", MorphsWarning, stacklevel=4)


def _fits_a_line(text: str) -> bool:
    """Morfessor has no escapes, strips lines, and ends them at any Unicode separator."""
    return text.rstrip().splitlines() == [text] and is_encodable(text)


def _notes(model: Segmenter) -> tuple[str, ...]:
    text, notes = model._rules.options, []
    if isinstance(model, BaselineSegmenter):
        flags = (
            f"-w {model.corpus_weight!r} --viterbi-smoothing {model._options.smoothing!r} "
            f"--viterbi-maxlen {model._options.max_morph_length}"
        )
        if text.no_split:
            flags += f" --nosplit-re {shlex.quote(text.no_split)}"
        notes.append(f"The file holds no settings. Give Morfessor: {flags}")
    else:
        notes.append("Morfessor will learn a Baseline model from these cuts, and may cut otherwise")
    if text.fold_case or text.normalize:
        notes.append("The words are folded. Fold Morfessor's input too, as --lowercase nearly does")
    if text.protect or text.force_split or text.units or model._rules.fixed:
        notes.append("Morfessor decodes without forced cuts, protected tokens or fixed words")
    return tuple(notes)
