"""Sentences from the files that a user names, one for each line."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ...checks import require_choice
from ...errors import InputError
from ..files import PathLike, lines_of, source_name
from ..tables.word_lists import parse_counts
from .sources import INPUT_FORMATS, as_text, open_source
from .text_kinds import TextKind


def read_sentence_lines(
    files: Iterable[PathLike], encoding: str, format: str = "auto"
) -> Iterator[str]:
    """A word list gives each of its words once. `auto` takes text, and refuses a word list."""
    require_choice("format", format, INPUT_FORMATS)
    return chain.from_iterable(_read(file, encoding, format) for file in files)


def _read(path: PathLike, encoding: str, format: str) -> Iterable[str]:
    (kind, blocks), name = open_source(path, format, encoding, None), source_name(path)
    if kind is TextKind.WORDS:  # letters and morphs can be learned from it
        return lines_of(blocks)
    if kind is not TextKind.COUNTS:
        return lines_of(as_text(path, kind, blocks))
    if format == "counts":
        return sorted(parse_counts(lines_of(blocks), name))
    raise InputError(
        f"{name} looks like a word list, and n-grams need running text. Pass --format counts "
        "to learn from each word once, or --format text to take the lines as sentences"
    )
