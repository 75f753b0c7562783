"""Paragraphs whose lines were broken to fit a page."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_LONGEST_PARAGRAPH = 1 << 22
_NARROWEST, _WIDEST = 40, 130
_FEWEST_BREAKS, _LEAST_FULL_SHARE, _LEAST_MIDWAY_SHARE = 3, 0.8, 0.5
_SLACK = 0.85  # of the width, as a page in print has letters of many widths

_LINE_END = re.compile(r"\r\n?|\n")
_MIDWAY = re.compile(r"[^\W\d_][,;-]?$")
_WORD_GOES_ON = re.compile(r"[^\W_][-\u2010]$|\u00ad$")


def unwrapped(blocks: Iterable[str]) -> Iterator[str]:
    """From runs of whole lines to runs of paragraphs, each on a line. A blank line ends one."""
    parts: list[str] = []
    size = 0
    for block in blocks:
        done = []
        for line in map(str.strip, _LINE_END.split(block.removesuffix("\n").removesuffix("\r"))):
            if parts and (not line or size > _LONGEST_PARAGRAPH):
                done.append("".join(parts) + "\n")
                parts, size = [], 0
            if line:
                parts += (
                    [line] if not parts or _WORD_GOES_ON.search(parts[-1][-2:]) else [" ", line]
                )
                size += len(line)
        if done:
            yield "".join(done)
    if parts:
        yield "".join(parts) + "\n"


def looks_wrapped(opening: str) -> bool:
    """Whether the lines of paragraphs stop where the next word would not fit, in mid-sentence."""
    lines = [line.rstrip() for line in _LINE_END.split(opening)]
    breaks = [(line, after) for line, after in pairwise(lines) if line and after]
    if len(breaks) < _FEWEST_BREAKS:
        return False
    width = sorted(len(line) for line, _ in breaks)[len(breaks) * 98 // 100]
    if not _NARROWEST <= width <= _WIDEST:
        return False
    full = [(a, b) for a, b in breaks if len(a) + len(b.split(None, 1)[0]) >= _SLACK * width]
    # A list of sentences or titles can be as even, but its lines start alike and have no stops.
    midway = sum(bool(_MIDWAY.search(a[-2:])) and not b.lstrip()[0].isupper() for a, b in full)
    has_stops = any(re.search(r"[^\W\d][.!?।。] ", line) for line in lines)
    is_even = len(full) >= _LEAST_FULL_SHARE * len(breaks)
    return is_even and has_stops and midway >= _LEAST_MIDWAY_SHARE * len(full)
