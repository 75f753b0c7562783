"""Tables of words and the times that people took to recognise them."""

import csv
import math
import re
import statistics
from collections import defaultdict

from ..errors import InputError, OptionError, excerpt, line_error
from ..files import PathLike, read_lines, source_name

_SAMPLED_LINES = 20
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "#null!", "none", "-", "."}
# Patterns for the heading of a column, the surest first.
_WORD_NAMES = ("words?", "spelling|string|stimulus")
_TIME_NAMES = ("rt", r".*[\W_]rt", r"(.*[\W_])?(rt|times?|latency)([\W_].*)?")
_DECIMAL_COMMA = re.compile(r"(?!\d{1,3},\d{3}$)-?\d+,\d+")

_Rows = list[tuple[int, list[str]]]


def read_reaction_times(
    path: PathLike,
    *,
    word_column: str | None = None,
    time_column: str | None = None,
    encoding: str = "utf-8",
) -> dict[str, float]:
    """Each word with the mean of its times. Rows with no time, such as NA, are left out."""
    source = source_name(path)
    rows = _read_rows(path, encoding)
    if not rows:
        raise InputError(f"{source} is empty")
    number, first = rows[0]
    if len(first) < 2:
        raise line_error(source, number, "expected a column of words and one of times")
    header = [] if any(_number(cell) is not None for cell in first) else first
    if not header and len(first) > 2:
        raise line_error(source, number, "more than two columns need a header that names them")
    n_numbers = [sum(_number(cells[i]) is not None for _, cells in rows) for i in (0, -1)]
    times_first = len(first) == 2 and n_numbers[0] > n_numbers[1]
    word_at = _column(source, header, "word", word_column, _WORD_NAMES, int(times_first))
    time_at = _column(source, header, "time", time_column, _TIME_NAMES, int(word_at == 0))
    times = defaultdict(list)
    for number, cells in rows[bool(header) :]:
        if len(cells) != len(first):
            raise line_error(source, number, f"expected {len(first)} columns, not {len(cells)}")
        if cells[time_at].lower() not in _MISSING:
            if (time := _number(cells[time_at])) is None:
                raise line_error(source, number, f"{excerpt(cells[time_at])} is not a time")
            if not cells[word_at]:
                raise line_error(source, number, "there is a time but no word")
            times[cells[word_at]].append(time)
    if not times:
        raise InputError(f"{source} has no times")
    if all(_number(word) is not None for word in times):
        raise InputError(f"{source} has numbers where the words should be")
    return {word: statistics.fmean(own) for word, own in times.items()}


def _read_rows(path: PathLike, encoding: str) -> _Rows:
    """Without blank lines, comments, and a title or a spreadsheet's `sep=` above the table."""
    lines = [(n, line) for n, line in enumerate(read_lines(path, encoding), 1) if line.strip()]
    lines = [(n, line) for n, line in lines if not line.startswith(("# ", "sep="))]
    start = [line for _, line in lines[:_SAMPLED_LINES]]
    usual = (each for each in "\t;,|" if 2 * sum(each in line for line in start) > len(start))
    delimiter = next(usual, " ")
    rows = []
    for number, line in lines:
        text = line.strip() if delimiter == " " else line
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error as error:
            raise line_error(source_name(path), number, str(error)) from None
        if any(cells := [cell.strip() for cell in cells]):
            rows.append((number, cells))
    has_title = len(rows) > 1 and not any(rows[0][1][1:]) and any(rows[1][1][1:])
    return rows[has_title:]


def _column(
    source: str, header: list[str], role: str, name: str | None, usual: tuple[str, ...], other: int
) -> int:
    if name in header:
        return header.index(name)
    if name is None:
        for pattern in usual:
            found = [i for i, cell in enumerate(header) if re.fullmatch(pattern, cell, re.I)]
            if len(found) == 1:
                return found[0]
        if len(header) <= 2:
            return other
    fault = f"has no column {name!r}" if name else f"has no obvious column of {role}s"
    raise OptionError(
        f"{source} {fault}. Name one with --{role}-column (in Python, {role}_column=). "
        f"It has: {excerpt(', '.join(header), 200) if header else 'no header'}"
    )


def _number(cell: str) -> float | None:
    try:
        value = float(cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
