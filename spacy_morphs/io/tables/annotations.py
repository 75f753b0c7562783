"""Reads gold standards and predictions in the forms in which they are published."""

import re
from typing import NamedTuple

from ...annotations import Annotations, describe_misspelling
from ...checks import require_choice
from ...errors import InputError, excerpt, line_error
from ..files import PathLike, read_lines, source_name
from .layouts import WORD_COLUMN, Column, Fit, Schema
from .reader import Table

_EMPTY = "~"
_CONTINUATION = "@@"
_MORPH_AND_LABEL = re.compile(r"((?:\\:|[^:])+):(.+)")
_MORPHO_CHALLENGE_TAG = re.compile(r"(?:^| )\+\d*[A-Z]|\w_[A-Za-z]\b")
_WORD_CLASS = re.compile(r"[01]{1,3}")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b]")
_ANALYSIS_COLUMN = Column(
    "analysis",
    (
        "(morph|morpheme|segment|segmentation|gold|prediction)s?|analys[ie]s",
        "(annotation|label)s?",
        "(.* )?((morph|morpheme|segment|segmentation|annotation|gold|label)s?|analys[ie]s)( .*)?",
        "(lemma|stem)s?",
    ),
)
_PART_COLUMN = r"(prefix|stem|root|suffix|ending|morph|morpheme)(es|s)?[ _]?\d*"

# An analysis as (morph, label) pairs; the labels are empty where a format has none.
_Pairs = list[tuple[str, str]]


class _Row(NamedTuple):
    line_number: int
    word: str
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.cells)


def read_annotations(path: PathLike, format: str = "auto", encoding: str = "utf-8") -> Annotations:
    """Read words and their analyses. A repeated word gathers alternatives.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    format : str, default "auto"
        "morfessor" (``walk ed, walked``), "morph-label" (``walk:walk_V ed:+PAST``), "labels"
        (``walk_V +PAST``, or any morphemes that need not spell the word), "sigmorphon" (``try
        @@ed``), or "auto" to tell from the content.
    encoding : str, default "utf-8"
        The encoding of the text.

    Returns
    -------
    Annotations
        Each word with its alternatives.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If it is of another kind, or a row does not fit. The message names the line.
    """
    require_choice("format", format, ANNOTATION_FORMATS)
    source = source_name(path)
    rows = _read_rows(path, encoding)
    if not rows:
        raise InputError(f"{source} holds no annotations")
    if format == "auto":
        format = _detect_format(rows)

    entries: dict[str, list[_Pairs]] = {}
    for row in rows:
        try:
            if not row.word or not row.cells:
                found = excerpt(row.word or row.text)
                raise InputError(f"expected a word, a tab and its morphs, not only {found}")
            alternatives = _PARSERS[format](row)
        except InputError as error:
            raise line_error(source, row.line_number, str(error)) from None
        known = entries.setdefault(row.word, [])
        known.extend(pairs for pairs in alternatives if pairs not in known)

    analyses = {word: [_morphs(pairs) for pairs in known] for word, known in entries.items()}
    return Annotations(
        analyses,
        labels=entries if format == "morph-label" else None,
        is_surface=format != "labels"
        and all("".join(morphs) == word for word in analyses for morphs in analyses[word]),
    )


def _read_rows(path: PathLike, encoding: str) -> list[_Row]:
    schema = Schema(WORD_COLUMN, _ANALYSIS_COLUMN, _fit, part=_PART_COLUMN)
    table, rows = Table(read_lines(path, encoding), source_name(path), schema), []
    for number, word, cells in table.rows():
        if control := _CONTROL.search(table.line):
            cause = f"the control character {control[0]!r} is not text. Is the encoding right?"
            raise table.error(number, cause)
        if table.layout.delimiter == " " and cells:
            cells = [" ".join(cells)]
        rows.append(_Row(number, word, cells if any(cells) else []))
    return rows


def _fit(word: str, cells: list[str]) -> Fit:
    # A word such as #tag is told from a comment by its analysis, which starts alike.
    if not word or not any(cells) or (word.startswith("#") and not cells[0].startswith("#")):
        return Fit.NONE
    if _split_surface(word, " ".join(cells)) or _split_surface(word, cells[0]):
        return Fit.GOOD
    return Fit.NONE if " " in word and " " not in cells[0] else Fit.POSSIBLE


def _detect_format(rows: list[_Row]) -> str:
    """What fits no other format is Morfessor's, where a misspelling is an error."""
    unspelled = [row for row in rows if row.cells and not _split_surface(row.word, row.text)]
    if not unspelled:
        return "morfessor"
    if any(f" {_CONTINUATION}" in f" {row.text}" for row in unspelled):
        return "sigmorphon"
    if _most([len(row.cells) == 2 and bool(_WORD_CLASS.fullmatch(row.cells[1])) for row in rows]):
        return "sigmorphon"
    if _most([row.text.count(":") > row.word.count(":") for row in rows]):
        return "morph-label"
    tagged = sum(bool(_MORPHO_CHALLENGE_TAG.search(row.text)) for row in unspelled)
    return "labels" if 2 * tagged > len(rows) else "morfessor"


def _most(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def _parse_morfessor(row: _Row) -> list[_Pairs]:
    if alternatives := _split_surface(row.word, row.text):
        return [_unlabelled(morphs) for morphs in alternatives]
    wrong = (part for part in row.text.split(", ") if not _split_surface(row.word, part))
    raise InputError(
        f"{describe_misspelling(row.word, next(wrong, row.text).split())}. "
        "If the file gives base forms or labels, read it in the format 'labels'"
    )


def _split_surface(word: str, text: str) -> list[list[str]]:
    """The alternatives, or none if one of them does not spell the word.

    A comma divides alternatives only once the word is complete, so words may hold commas.
    """
    tokens = text.split()
    if not word:
        return []
    if "".join(tokens) == word:
        return [tokens]
    alternatives: list[list[str]] = []
    morphs: list[str] = []
    missing = len(word)
    tokens.reverse()
    while tokens:
        token = tokens.pop()
        if not missing:
            if not token.startswith(","):
                return []
            token, morphs, missing = token[1:], [], len(word)
        if morph := token[:missing]:
            morphs.append(morph)
            missing -= len(morph)
            if not missing:
                alternatives.append(morphs)
        if rest := token[len(morph) :]:
            tokens.append(rest)
    is_whole = missing in (0, len(word)) and all("".join(a) == word for a in alternatives)
    return alternatives if is_whole else []


def _parse_morph_label(row: _Row) -> list[_Pairs]:
    alternatives = [[_split_pair(token) for token in tokens] for tokens in _split_labelled(row)]
    for morphs in map(_morphs, alternatives):
        if "".join(morphs) != row.word:
            raise InputError(describe_misspelling(row.word, morphs))
    return alternatives


def _split_pair(token: str) -> tuple[str, str]:
    match = _MORPH_AND_LABEL.fullmatch(token)
    if not match:
        raise InputError(f"expected morph:label, not {excerpt(token)}")
    morph, label = ("" if part == _EMPTY else part.replace("\\:", ":") for part in match.groups())
    return morph, label


def _parse_labels(row: _Row) -> list[_Pairs]:
    return [_unlabelled(tokens) for tokens in _split_labelled(row)]


def _split_labelled(row: _Row) -> list[list[str]]:
    if len(row.cells) > 1:
        raise InputError(f"expected two columns, but there is a third: {excerpt(row.cells[-1])}")
    if "," not in row.word and re.search(r",\S", row.text):
        raise InputError(
            f"a comma between alternatives needs a space after it: {excerpt(row.text)}"
        )
    # In the analysis of a word that holds a comma, a comma on its own is a morpheme.
    separator = r"(?<=\S),\s+" if "," in row.word else r",\s+|,$"
    alternatives = [part.split() for part in re.split(separator, row.text) if part.strip()]
    if not alternatives:
        raise InputError(f"the word {excerpt(row.word)} has no analysis")
    return alternatives


def _parse_sigmorphon(row: _Row) -> list[_Pairs]:
    text, *others = row.cells
    if others and not _WORD_CLASS.fullmatch(rest := " ".join(others)):
        raise InputError(f"the third column must be a word class such as 010, not {excerpt(rest)}")
    if "," not in row.word and ", " in text:
        raise InputError("the SIGMORPHON format has no alternatives; give each a line of its own")
    morphemes = [token.removeprefix(_CONTINUATION) for token in text.split()]
    if not any(morphemes):
        raise InputError(f"the word {excerpt(row.word)} has no analysis")
    return [_unlabelled(morphemes)]


def _unlabelled(morphs: list[str]) -> _Pairs:
    return [(morph, "") for morph in morphs if morph]


def _morphs(pairs: _Pairs) -> list[str]:
    return [morph for morph, _ in pairs if morph]


_PARSERS = {
    "morfessor": _parse_morfessor,
    "morph-label": _parse_morph_label,
    "labels": _parse_labels,
    "sigmorphon": _parse_sigmorphon,
}
ANNOTATION_FORMATS = ("auto", *_PARSERS)
