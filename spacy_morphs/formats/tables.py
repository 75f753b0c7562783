"""Rows as aligned text, TSV, CSV or JSON lines. A cell of text always stays text."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any

TABLE_FORMATS = ("text", "tsv", "csv", "jsonl")

_UNPRINTABLE = re.compile("[\\\\\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_DELIMITERS = {"tsv": "\t", "csv": ","}


def printable(text: str) -> str:
    """Control characters and the backslash are escaped as in Python."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def format_table(
    header: Sequence[str], batches: Iterable[Iterable[Sequence[Any]]], format: str
) -> Iterator[str]:
    """A block of text for each batch of rows. Aligned text needs them all, and is one block."""
    if format == "text":
        yield _align(header, [row for rows in batches for row in rows])
    elif format == "jsonl":
        for rows in batches:
            yield "".join(json_line(dict(zip(header, row, strict=True))) for row in rows)
    else:
        delimit = row_writer(format)
        heading = delimit(header)  # held back, in case the input cannot be read
        for rows in batches:
            yield heading + "".join(map(delimit, rows))
            heading = ""
        yield heading


def json_line(value: object) -> str:
    line = json.dumps(value, ensure_ascii=False)
    return (line if line.isprintable() else json.dumps(value)) + "\n"


def row_writer(format: str) -> Callable[[Iterable[Any]], str]:
    # A writer returns what its file's `write` does.
    file = SimpleNamespace(write=str)
    write = csv.writer(file, delimiter=_DELIMITERS[format], lineterminator="\n").writerow
    return lambda row: write([_inert(cell) if type(cell) is str else cell for cell in row])


def _inert(cell: str) -> str:
    """A spreadsheet takes a leading apostrophe to mean text, and runs no formula."""
    if cell[:1].isalnum() and cell.isprintable() and "\\" not in cell:
        return cell
    return "'" * bool(_FORMULA.match(cell)) + printable(cell)


def _align(header: Sequence[str], rows: list[Sequence[Any]]) -> str:
    columns = []
    for name, *values in zip(header, *rows, strict=True):
        cells = [name, *("" if value is None else printable(str(value)) for value in values)]
        pad = str.rjust if values and isinstance(values[0], int | float) else str.ljust
        width = max(map(len, cells))
        columns.append([pad(cell, width) for cell in cells])
    return "".join("  ".join(cells).rstrip() + "\n" for cells in zip(*columns, strict=True))
