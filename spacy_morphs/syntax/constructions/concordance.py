"""The matches of one construction, each with the text around it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from ...errors import InputError
from ...io.files import split_lines
from ._matching import Finder
from .results import ConcordanceLine


def concordance(
    finder: Finder,
    wanted: list[int],
    lines: Iterable[str | Sequence[str]],
    width: int,
    tokenized: bool,
    overlapping: bool,
) -> Iterator[ConcordanceLine]:
    if not isinstance(lines, Iterable):
        raise InputError(f"expected lines of text or sentences, not {type(lines).__name__}")
    for number, line in enumerate(split_lines(lines) if isinstance(lines, str) else lines, 1):
        if isinstance(line, str):
            text = line.rstrip("\r\n")
            rows = finder.find_text(line, tokenized, overlapping).tolist()
        else:
            text, rows = _join(line, finder.find_batch([line], overlapping)[1].tolist())
        for start, end, slot_start, slot_end, index in rows:
            if index in wanted:
                left, right = text[max(start - width, 0) : start], text[end : end + width]
                filler = text[slot_start:slot_end] or None
                yield ConcordanceLine(number, left, text[start:end], right, filler)


def _join(tokens: Sequence[str], rows: list[list[int]]) -> tuple[str, list[list[int]]]:
    """The tokens between spaces, and the matches by character offset."""
    starts = [0, *accumulate(len(token) + 1 for token in tokens)]
    return " ".join(tokens), [
        [starts[start], starts[end] - 1, starts[at], starts[stop] - 1, index]
        for start, end, at, stop, index in rows
    ]
