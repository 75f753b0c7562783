"""Tables of words and the stems that they are to get."""

import warnings

from ...errors import InputError, MorphsWarning, excerpt
from ..files import PathLike, read_lines, source_name
from .layouts import WORD_COLUMN, Column, Fit, Schema
from .reader import NUMBER, Table

_STEM_COLUMN = Column("stem", ("stems?", "lemmas?|lemmata", "base( ?forms?)?|roots?|head ?words?"))
_SHARED_LETTERS = 3


def read_stems(path: PathLike, encoding: str = "utf-8") -> dict[str, str]:
    """Read a word and its stem from each row, in that order unless a header says otherwise.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    encoding : str, default "utf-8"
        The encoding of the text.

    Returns
    -------
    dict
        Each word with its stem.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If it is of another kind, or a row does not fit. The message names the line.
    """
    schema = Schema(WORD_COLUMN, _STEM_COLUMN, _fit)
    table = Table(read_lines(path, encoding), source_name(path), schema)
    stems: dict[str, str] = {}
    for number, word, values in table.rows():
        if not word or not any(values):
            raise table.error(number, f"expected a word and its stem, not {excerpt(table.line)}")
        if _fit(word, values) == Fit.NONE:
            raise table.error(
                number,
                f"{excerpt(word)} must have exactly one stem, but found {excerpt(table.line)}. "
                "More than two columns need a header that names 'word' and 'stem'",
            )
        if stems.setdefault(word, values[0]) != values[0]:
            raise table.error(
                number,
                f"{excerpt(word)} must have exactly one stem, and already has "
                f"{excerpt(stems[word])}. If the stems come first, head them 'stem' and 'word'",
            )
    if not stems:
        raise InputError(f"{table.source} holds no stems")
    n_counts = sum(bool(NUMBER.fullmatch(a)) != bool(NUMBER.fullmatch(b)) for a, b in stems.items())
    if n_counts == len(stems) > 1:
        raise InputError(f"{table.source} looks like a list of counts, not of words and stems")
    extended = [word for word, stem in stems.items() if _extends(stem, word)]
    if not table.layout.header and len(extended) > max(1, len(stems) / 2):
        message = (
            f"{table.source}: took {excerpt(stems[extended[0]])} for the stem of "
            f"{excerpt(extended[0])}. If the stems come first, head the columns 'stem' and 'word'"
        )
        warnings.warn(message, MorphsWarning, stacklevel=2)
    return stems


def _extends(longer: str, shorter: str) -> bool:
    return len(longer) > len(shorter) and longer[:2].lower() == shorter[:2].lower()


def _fit(word: str, values: list[str]) -> Fit:
    if len(values) != 1 or len(values[0].split()) != 1 or not word:
        return Fit.NONE
    stem = values[0]
    if word.startswith("#") and not stem.startswith("#"):
        return Fit.NONE
    starts_alike = stem[0].isalnum() and word.lower().startswith(stem[:_SHARED_LETTERS].lower())
    return Fit.GOOD if starts_alike else Fit.POSSIBLE
