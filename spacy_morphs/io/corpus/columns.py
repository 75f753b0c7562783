"""One column of a CSV or TSV file, whose cells are documents."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

from ...errors import InputError, excerpt, line_error
from ..files import MAX_LINE_LENGTH
from ..tables.layouts import HEADING_LINES
from ..tables.reader import CODE_FENCE

_DELIMITERS = "\t,;|"
_SAMPLED_ROWS = 200
_NAME = re.compile(r"(?:[^\W\d][\w#%()/.:-]*(?: [\w#%()/.:-]+){0,2}(?<!\.))?")
_QUOTED = re.compile(r'"(?:[^"]|"")*"')


class TextColumn(NamedTuple):
    delimiter: str
    is_quoted: bool
    """As in CSV. Many files with tabs are not, and their quotation marks are text."""
    header: list[str]
    """Empty if the column was chosen by its number."""
    first_line: int
    """The number of lines above the first row."""
    place: int
    width: int


def find_column(opening: str, name: str) -> TextColumn | None:
    """By its name in any case, below any title, or by its number from 1."""
    lines = io.StringIO(opening, newline="").readlines()
    find = _numbered if name.isdecimal() else _named
    found = filter(None, (find(lines, delimiter, name.strip()) for delimiter in _DELIMITERS))
    return max(found, key=lambda each: (each.width > 1, -each.first_line), default=None)


def _named(lines: list[str], delimiter: str, name: str) -> TextColumn | None:
    filled = (at for at, line in enumerate(lines) if line.strip(f'{delimiter} "\r\n'))
    for at in islice(filled, HEADING_LINES):
        header = _cells(lines[at], delimiter)
        if name.casefold() in (names := [each.casefold() for each in header]):
            place = header.index(name) if name in header else names.index(name.casefold())
            return _column(lines, delimiter, header, at + 1, place, len(header))
    return None


def _numbered(lines: list[str], delimiter: str, number: str) -> TextColumn | None:
    widths = Counter(map(len, _sample(lines, delimiter, delimiter != "\t")))
    width, n_rows = max(widths.items(), key=itemgetter(1), default=(0, 0))
    if not (0 < int(number[:9]) <= width and 2 * n_rows > widths.total()):
        return None
    return _column(lines, delimiter, [], 0, int(number) - 1, width)


def column_names(opening: str) -> list[str]:
    """Those of what seems to be a table with a header."""
    lines = io.StringIO(opening, newline="").readlines()
    filled = (at for at, line in enumerate(lines) if line.strip(' \t,;"\r\n'))
    for at in islice(filled, HEADING_LINES):
        for delimiter in _DELIMITERS:
            header = _cells(lines[at], delimiter)
            if sum(map(bool, header)) > 1 and all(map(_NAME.fullmatch, header)):
                rows = _sample(lines[at + 1 :], delimiter, delimiter != "\t")
                if rows and sum(len(row) == len(header) for row in rows) >= 0.75 * len(rows):
                    return list(filter(None, header))
    return []


def no_column_error(source: str, opening: str, name: str | None) -> InputError:
    names = ", ".join(map(excerpt, column_names(opening)))
    if name is None:
        return InputError(
            f"{source} is a table with the columns {names}. Name the one to read with --column, or "
            "read whole lines with --format text (in Python or a config, column= and format=)"
        )
    known = f"Its columns are {names}" if names else "With no header, give the column's number"
    return InputError(f"{source} has no column {excerpt(name)}. {known}")


def column_texts(blocks: Iterable[str], source: str, column: TextColumn) -> Iterator[list[str]]:
    """For each run of lines, the cells of the rows that end in it."""
    texts: list[str] = []
    n_read = 0

    def lines() -> Iterator[str]:
        nonlocal n_read
        for block in blocks:
            own = io.StringIO(block, newline="").readlines()
            n_read += len(own)
            yield from (line.lstrip("\ufeff") for line in own)

    reader = _reader(islice(lines(), column.first_line, None), column.delimiter, column.is_quoted)
    number = column.first_line + 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            is_fence = len(cells) == 1 and CODE_FENCE.fullmatch(cells[0])
            if any(cells) and cells != column.header and not is_fence:
                texts.append(_text(row, column, source, number))
            if (number := column.first_line + reader.line_num + 1) > n_read or len(texts) > 4096:
                yield texts
                texts = []
    except csv.Error as error:
        raise line_error(source, number, f"broken quoting ({error})") from None
    yield texts


def _text(row: list[str], column: TextColumn, source: str, number: int) -> str:
    if column.width == 1:
        return column.delimiter.join(row)
    # With a stray delimiter, the cell could be another column's, or only a part of the text.
    if len(row) <= column.place or any(map(str.strip, row[column.width :])):
        cause = f"it has {len(row)} cell(s), and the table has {column.width} columns"
        raise line_error(source, number, f"{cause}. Put a cell with a separator in double quotes")
    cell = row[column.place]
    is_quoted = not column.is_quoted and '""' in cell and _QUOTED.fullmatch(cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _column(
    lines: list[str], delimiter: str, header: list[str], first_line: int, place: int, width: int
) -> TextColumn:
    is_quoted = True
    if delimiter == "\t":  # only if quoting is used, and used rightly
        rows = lines[first_line:]
        quoted = _sample(rows, delimiter, True)
        literal = _sample(rows, delimiter, False)
        is_even = sum(len(row) == width for row in quoted) >= sum(len(r) == width for r in literal)
        is_quoted = quoted != literal and is_even
    return TextColumn(delimiter, is_quoted, header, first_line, place, width)


def _sample(lines: list[str], delimiter: str, is_quoted: bool) -> list[list[str]]:
    """The first rows, up to any broken one."""
    rows = []
    try:
        for row in islice(filter(any, _reader(lines, delimiter, is_quoted)), _SAMPLED_ROWS):
            rows.append(row)
    except csv.Error:
        pass
    return rows


def _cells(line: str, delimiter: str) -> list[str]:
    rows = _sample([line.lstrip("\ufeff")], delimiter, True)
    return [cell.strip() for cell in rows[0]] if rows else []


def _reader(lines: Iterable[str], delimiter: str, is_quoted: bool) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))
    if not is_quoted:
        return csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)
    return csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
