"""Tables of words and the times that people took to recognise them."""

import math
import re
import statistics
from collections import defaultdict

from ...errors import InputError, OptionError, excerpt
from ..files import PathLike, read_lines, source_name
from .layouts import WORD_COLUMN, Column, Fit, Schema
from .reader import MISSING, Table

_TIME_NAMES = ("rt", ".* rt", "(.* )?(rt|times?|latency)( .*)?")
_DERIVED = r"\b(sd|se|std|stdev|var|variance|log|ln|z|zscore|n|min|max)\b"
_DECIMAL_COMMA = re.compile(r"(?![1-9]\d{0,2},\d{3}$)-?\d+,\d+")
_GROUPED = re.compile(
    r"\d{1,3}(?:(?:,\d{3})+\.\d+|(?:\.\d{3})+,\d+|(?:[ '’\xa0\u202f]\d{3})+([.,]\d+)?)"
)


def read_reaction_times(
    path: PathLike,
    *,
    word_column: str | None = None,
    time_column: str | None = None,
    encoding: str = "utf-8",
) -> dict[str, float]:
    """Read a table of words and the times that people took to recognise them.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    word_column : str, optional
        The heading of the words, if it is not obvious.
    time_column : str, optional
        The heading of the times, if it is not obvious.
    encoding : str, default "utf-8"
        The encoding of the text.

    Returns
    -------
    dict
        Each word with the mean of its times. Rows with no time, such as NA, are left out.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If it is of another kind, or a row does not fit. The message names the line.
    OptionError
        If a column cannot be found.
    """
    columns = (
        # In such a table, `type` is a word or a nonword.
        Column("word", WORD_COLUMN.names[:-1], word_column),
        Column("time", _TIME_NAMES, time_column, _DERIVED),
    )
    table = Table(read_lines(path, encoding), source_name(path), Schema(*columns, _fit, True))
    if not table.sample:
        raise InputError(f"{table.source} is empty")
    _check_columns(table)

    def parse(number: int, word: str, values: list[str]) -> float | None:
        if not values:
            raise table.error(number, "expected a column of words and one of times")
        if len(values) > 1:
            width = len(table.layout.header) or 2
            raise table.error(number, f"expected {width} columns, not {width + len(values) - 1}")
        if values[0].lower() in MISSING:
            return None
        if (time := _number(values[0])) is None:
            raise table.error(number, f"{excerpt(values[0])} is not a time")
        if not word:
            raise table.error(number, "there is a time but no word")
        return time

    times = defaultdict(list)
    for word, time in table.numbers(parse, float):
        times[word].append(time)
    if not times:
        raise InputError(f"{table.source} has no times")
    if all(_number(word) is not None for word in times):
        raise InputError(f"{table.source} has numbers where the words should be")
    return {word: statistics.fmean(own) for word, own in times.items()}


def _check_columns(table: Table) -> None:
    """With no usable header, there must be just two columns and no wish for a named one."""
    layout, columns = table.layout, (table.schema.word, table.schema.value)
    if layout.header:
        return
    rows = [(number, layout.cells_of(line)) for number, line in table.sample]
    wide = [(number, cells) for number, cells in rows if sum(map(bool, cells)) > 2]
    if 2 * len(wide) <= len(rows) and not any(column.chosen for column in columns):
        return
    number, first = (wide or rows)[0]
    header = [] if any(_number(cell) is not None for cell in first) else first
    if wide and not header:
        raise table.error(number, "more than two columns need a header that names them")
    lacking = [column for column in columns if column.find(header) is None] or [columns[1]]
    column = max(lacking, key=lambda each: each.chosen is not None)
    role, name = column.role, column.chosen
    fault = f"has no column {name!r}" if name else f"has no obvious column of {role}s"
    raise OptionError(
        f"{table.source} {fault}. Name one with --{role}-column (in Python, {role}_column=). "
        f"It has: {excerpt(', '.join(header), 200) if header else 'no header'}"
    )


def _fit(word: str, values: list[str]) -> Fit:
    if len(values) != 1 or not word or word.startswith("# "):
        return Fit.NONE
    if _number(values[0]) is None:
        return Fit.POSSIBLE if values[0] and values[0].lower() in MISSING else Fit.NONE
    return Fit.POSSIBLE if re.search(r"(^|[\s,;|])\d", word) else Fit.GOOD


def _number(cell: str) -> float | None:
    if _GROUPED.fullmatch(cell):
        cell = re.sub(r"\D(?=\d{3}\D)|[^\d.,]", "", cell).replace(",", ".")
    try:
        value = float(cell.replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell)
    except ValueError:
        return None
    return value if math.isfinite(value) else None
