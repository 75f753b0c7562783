"""Documents as JSON lines, each an object with a text."""

import json
from collections.abc import Iterable, Iterator

from ...errors import line_error
from ..files import split_lines


def json_texts(blocks: Iterable[str], source: str, key: str) -> Iterator[list[str]]:
    """For each run of lines, the text of each. A blank line has an empty one."""
    done = 0
    for lines in map(split_lines, blocks):
        yield [_text(line, key, source, number) for number, line in enumerate(lines, done + 1)]
        done += len(lines)


def _text(line: str, key: str, source: str, number: int) -> str:
    if not (line := line.lstrip("\ufeff")).strip():
        return ""
    try:
        text = json.loads(line)[key]
        text.encode()  # refuses all but strings, and half of a surrogate pair
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        cause = f"expected a JSON object with a string {json.dumps(key, ensure_ascii=False)}"
        raise line_error(source, number, cause) from None
    return str(text)
