"""Sentences from the files that a user names, one for each line."""

from collections.abc import Iterable, Iterator
from itertools import chain

from ..errors import InputError, require_choice
from ..files import PathLike, source_name, split_lines
from .sources import INPUT_FORMATS, text_blocks
from .word_lists import looks_like_counts, parse_counts


def read_sentence_lines(
    files: Iterable[PathLike], encoding: str, format: str = "text"
) -> Iterator[str]:
    """A word list gives each of its words once. `auto` takes text, and refuses a word list."""
    require_choice("format", format, INPUT_FORMATS)
    return chain.from_iterable(_read(file, encoding, format) for file in files)


def _read(path: PathLike, encoding: str, format: str) -> Iterable[str]:
    blocks, name = map(split_lines, text_blocks(path, encoding, None)), source_name(path)
    opening = next(blocks)
    lines = chain(opening, chain.from_iterable(blocks))
    if format == "counts":
        return sorted(parse_counts(lines, name))
    if format == "auto" and looks_like_counts(opening):
        raise InputError(
            f"{name} looks like a word list, and n-grams need running text. Pass --format counts "
            "to learn from each word once, or --format text to take the lines as sentences"
        )
    return lines
