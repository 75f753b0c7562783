"""Documents as JSON lines, each an object with a "text"."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ...errors import line_error
from ..files import PathLike, split_lines


def is_json_lines(path: PathLike) -> bool:
    """By its suffix, which that of a compression may follow."""
    return not {".jsonl", ".ndjson"}.isdisjoint(Path(os.fspath(path).lower()).suffixes[-2:])


def json_text(line: str, source: str, number: int) -> str:
    if not line.strip():
        return ""
    try:
        text = json.loads(line)["text"]
        text.encode()  # refuses all but strings, and half of a surrogate pair
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise line_error(source, number, 'expected a JSON object with a string "text"') from None
    return str(text)


def json_blocks(blocks: Iterable[str], source: str) -> Iterator[str]:
    """From runs of JSON lines to runs of their texts, each with a line end."""
    done = 0
    for lines in map(split_lines, blocks):
        yield "".join(f"{json_text(line, source, i)}\n" for i, line in enumerate(lines, done + 1))
        done += len(lines)
