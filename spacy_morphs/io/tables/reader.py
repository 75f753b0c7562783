"""The one reader of tables, as people and spreadsheets save them.

The first lines decide the layout. After that a line is a row, or is plainly none: blank, a comment,
a title, a header or a labelled total. Whoever reads the rows refuses those that do not fit.
"""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, repeat
from typing import TypeVar

from ...errors import InputError, MorphsWarning, excerpt, line_error
from .layouts import HEADING_LINES, Fit, Layout, Schema, choose_layout, is_delimiter_hint
from .totals import LABELS, is_label, is_total

SAMPLE_LINES = 500
MISSING = frozenset(["", "na", "n/a", "#n/a", "nan", "null", "#null!", "none", "-", "."])
NUMBER = re.compile(r"[-+]?(?:\d[\d.,]*|\.\d+)(?:[eE][-+]?\d+)?%?")

Row = tuple[int, str, list[str]]
"""The number of its line, the word, and its value followed by any stray cells."""
Number = TypeVar("Number", int, float)
_Lines = Iterator[tuple[int, str]]

_BLANK = re.compile(r'[\s,;"\ufeff]*')
_COMMENT = re.compile(r'[ "]*#(?!N/A|[A-Z/0]+[!?])')  # but for a spreadsheet's errors
CODE_FENCE = re.compile(r"```\w*\s*")
_VALUE_LIKE = re.compile(r"\d|^#|^[-+]?inf(inity)?$", re.IGNORECASE)
_MOST_LINES_IN_A_CELL, _LINES_AT_ONCE = 100, 512


class Table:
    """Its rows can be read once."""

    def __init__(self, lines: Iterable[str], source: str, schema: Schema) -> None:
        self.source, self.schema = source, schema
        # Files that were joined have byte-order marks inside too.
        self._lines = enumerate(map(str.lstrip, lines, repeat("\ufeff")), 1)
        filled = (each for each in self._lines if not _is_blank(each[1]))
        self.sample = list(islice(filled, SAMPLE_LINES))
        """The first lines that are not blank, with their numbers."""
        self.layout = choose_layout([line for _, line in self.sample], schema)
        self.line = ""
        """That of the latest row."""

    def rows(self) -> Iterator[Row]:
        lines = self._below_heading()
        return self._rows_of(lines, lines)

    def lines(self) -> Iterator[tuple[int, str]]:
        """In place of `rows`, for a table of one column: all but blank lines and comments."""
        for number, line in chain(self.sample, self._lines):
            if not _is_blank(line) and not (_is_comment(line) and len(line.split()) > 1):
                yield number, line

    def numbers(
        self, parse: Callable[[int, str, list[str]], Number | None], whole: Callable[[str], Number]
    ) -> Iterator[tuple[str, Number]]:
        """Each word with its value, but for totals and the rows that `parse` gives no value.

        A long list is mostly runs of bare words and digits. Those need only `whole`.
        """
        held: list[tuple[int, str, Number]] = []
        total, size, first, last, earliest, latest = 0.0, 0, 0, 0, "", ""
        lines = self._below_heading()
        while batch := list(islice(lines, _LINES_AT_ONCE)):
            words, digits = self.layout.bare_columns([line for _, line in batch])
            if words and LABELS.isdisjoint(map(str.lower, words)):
                values, first, last = list(map(whole, digits)), first or batch[0][0], batch[-1][0]
            else:
                words, values, own = [], [], iter(batch)
                for number, word, cells in self._rows_of(own, chain(own, lines)):
                    if (value := parse(number, word, cells)) is None:
                        continue
                    if is_label(word):
                        held.append((number, word, value))
                    else:
                        words.append(word)
                        values.append(value)
                        first, last = first or number, number
            total, size = total + sum(values), size + len(words)
            if words:
                earliest, latest = earliest or words[0], words[-1]
            yield from zip(words, values, strict=True)
        for number, word, value in held:
            neighbour = latest if number > last else earliest if number < first else None
            if size and is_total(word, value, total, size, neighbour, number > last):
                self.warn(number, f"left out {excerpt(word)}, which is a total")
            else:
                yield word, value

    def error(self, line_number: int, cause: str) -> InputError:
        return line_error(self.source, line_number, cause)

    def warn(self, line_number: int, note: str) -> None:
        warnings.warn(f"{self.source}, line {line_number}: {note}", MorphsWarning, stacklevel=2)

    def _below_heading(self) -> _Lines:
        return chain(self.sample[self._count_heading() :], self._lines)

    def _rows_of(self, lines: _Lines, following: _Lines) -> Iterator[Row]:
        """A row that goes on past its line takes the next ones from `following`."""
        for number, line in lines:
            self.line = line
            try:
                cells = self.layout.split(line)
            except csv.Error as error:
                cells = self._continue_cell(number, line, following, error)
            word, values = self.layout.pick(cells)
            if header := self._as_header(cells):
                self.layout = header  # of a second table that was joined on
            elif not self._is_no_row(line, cells, word, values):
                yield number, word, values

    def _count_heading(self) -> int:
        """How many lines of the sample lie above the rows."""
        layout, top = self.layout, self.sample[:HEADING_LINES]
        table = [layout.cells_of(line) for _, line in top]
        fits = list(map(layout.fit, table))
        for i, cells in enumerate(table):
            if self._is_header(cells):
                # Beside a known column of numbers, the other can only be that of the words.
                if layout.guessed and not (
                    self.schema.is_numeric and layout.guessed[0] == layout.word_at
                ):
                    place, role = layout.guessed
                    name = excerpt(layout.header[place])
                    self.warn(
                        top[i][0], f"took this for a header, and {name} for the {role} column"
                    )
                return i + 1 if Fit.GOOD not in fits[:i] else 0
        hinted = int(bool(top) and is_delimiter_hint(top[0][1]))
        first_row = fits.index(Fit.GOOD) if Fit.GOOD in fits else 0
        above = [i for i in range(hinted, first_row) if not _is_comment(top[i][1])]
        titles = [i for i in above if self._is_title(i, table[i])]
        heading = [i for i in above if i <= max(titles, default=-1)]
        if any(i not in titles and sum(map(bool, table[i])) > 1 for i in heading):
            return hinted  # a row, or a spoilt one, is among them
        for number, line in map(top.__getitem__, heading):
            if self.schema.fit("word", []):  # a lone word can be a row
                self.warn(number, f"took {excerpt(line)} for a heading, not for a word")
        return max(heading, default=hinted - 1) + 1

    def _is_title(self, index: int, cells: list[str]) -> bool:
        """With no header that we know, only a line that cannot be a spoilt row is one."""
        number, line = self.sample[index]
        filled, words = list(filter(None, cells)), line.split()
        stands_apart = self.sample[index + 1][0] > number + 1
        if len(words) > 1 and words[0] == "".join(words[1:]):  # an annotation
            return False
        if len(filled) == 1:
            is_phrase = " " in filled[0]
            if self.schema.is_numeric:
                return is_phrase or stands_apart
            return is_phrase and stands_apart
        has_value = any(_VALUE_LIKE.search(cell) or cell.lower() in MISSING for cell in filled)
        return self.schema.is_numeric and bool(filled) and (stands_apart or not has_value)

    def _is_header(self, cells: list[str]) -> bool:
        """R's header is a cell short."""
        header = list(self.layout.header)
        return bool(header) and cells in (header, header[1:])

    def _as_header(self, cells: list[str]) -> Layout | None:
        layout = self.layout
        if self._is_header(cells):
            return layout
        if layout.header and sorted(cells) == sorted(layout.header):
            return layout.under(cells)
        return None

    def _is_no_row(self, line: str, cells: list[str], word: str, values: list[str]) -> bool:
        if _is_blank(line) or not any(cells):
            return True
        if _is_comment(line):
            return self.layout.fit(cells) == Fit.NONE
        if not word:
            return any(map(is_label, cells))
        has_number = bool(values) and bool(NUMBER.fullmatch(values[0]))
        return has_number and not self.schema.is_numeric and is_label(word)

    def _continue_cell(self, number: int, line: str, lines: _Lines, error: csv.Error) -> list[str]:
        """A quoted cell can hold line breaks."""
        if _is_comment(line):
            return [line]
        more = (f"\n{each}" for _, each in islice(lines, _MOST_LINES_IN_A_CELL))
        try:
            cells = next(
                csv.reader(chain([line], more), delimiter=self.layout.delimiter, strict=True)
            )
        except csv.Error:
            raise self.error(number, f"broken quoting ({error})") from None
        word, values = self.layout.pick(cells)
        if "\n" in "".join([word, *values]):
            raise self.error(number, "a quoted word or value runs over several lines")
        return [cell.strip() for cell in cells]


def _is_blank(line: str) -> bool:
    """Spreadsheets save an empty row as its delimiters. Between tabs, those marks can be words."""
    text = line.strip()
    return "\t" not in text and bool(_BLANK.fullmatch(text) or CODE_FENCE.fullmatch(text))


def _is_comment(line: str) -> bool:
    return "#" in line and bool(_COMMENT.match(line))
