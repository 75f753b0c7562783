"""Sentences from the files that a user names, one for each line."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from ..errors import InputError, require_choice
from ..files import PathLike, read_lines, source_name
from .sources import INPUT_FORMATS
from .word_lists import looks_like_counts, parse_counts

_OPENING_LINES = 1000


def read_sentence_lines(
    files: Iterable[PathLike], encoding: str, format: str = "text"
) -> Iterator[str]:
    """A word list gives each of its words once. `auto` takes text, and refuses a word list."""
    require_choice("format", format, INPUT_FORMATS)
    return chain.from_iterable(_read(file, encoding, format) for file in files)


def _read(path: PathLike, encoding: str, format: str) -> Iterable[str]:
    lines, name = read_lines(path, encoding), source_name(path)
    if format == "counts":
        return sorted(parse_counts(lines, name))
    opening = list(islice(lines, _OPENING_LINES))
    if format == "auto" and looks_like_counts(opening):
        raise InputError(
            f"{name} looks like a word list, and n-grams need running text. Pass --format counts "
            "to learn from each word once, or --format text to take the lines as sentences"
        )
    return chain(opening, lines)
