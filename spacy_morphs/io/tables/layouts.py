"""Where a table has its words and their values: the delimiter, the header and the columns."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import product

HEADING_LINES = 10

_DELIMITERS = "\t;, "
# These also occur inside words, so they count only where most lines have them.
_RARE_DELIMITERS = "|:="
_DELIMITER_HINT = re.compile(r'"?sep=(.)"?')


class Fit(IntEnum):
    """How much some cells look like a row of the table that is wanted."""

    NONE = 0
    POSSIBLE = 1
    GOOD = 2


@dataclass(frozen=True)
class Column:
    role: str
    names: Sequence[str]
    """Patterns for its heading, in lower case with spaces for punctuation. The surest is first."""
    chosen: str | None = None
    """The exact heading, if the user has named it."""
    unlikely: str = "(?!)"
    """A pattern for the headings that match only for lack of any other, as `sd rt` does."""

    def find(self, header: Sequence[str]) -> int | None:
        if self.chosen is not None:
            return header.index(self.chosen) if self.chosen in header else None
        plain = [" ".join(re.findall(r"[^\W_]+", cell[:100].lower())) for cell in header]
        likely = ["" if re.search(self.unlikely, name) else name for name in plain]
        for names, pattern in product((likely, plain), self.names):
            if found := [i for i, name in enumerate(names) if re.fullmatch(pattern, name)]:
                return found[0] if len(found) == 1 else None
        return None


WORD_COLUMN = Column(
    "word",
    (
        "words?",
        "(word ?|surface |inflected )?forms?|tokens?|spelling|string|stimulus|sentences?",
        "terms?|types?|surface|inflected",
    ),
)


@dataclass(frozen=True)
class Schema:
    """A table that gives each word a value."""

    word: Column
    value: Column
    fit: Callable[[str, list[str]], Fit]
    """Judges a word and the cells after it."""
    is_numeric: bool = False
    """Then the values tell which column is theirs, even with no header."""
    part: str = "(?!)"
    """A pattern for the headings of columns that each hold a part of the value."""


@dataclass(frozen=True)
class Layout:
    schema: Schema
    delimiter: str
    word_at: int = 0
    value_at: int = 1
    header: tuple[str, ...] = ()
    all_quoted: bool = False
    guessed: tuple[int, str] | None = None
    """The place and role of a column whose heading we do not know."""
    is_spread: bool = False

    def split(self, line: str) -> list[str]:
        """Raises `csv.Error` for broken quoting, unless a quotation mark can be a letter."""
        delimiter = self.delimiter
        if delimiter == " ":
            line = line.replace("\t", " ").strip(" ")
        cells = [cell.strip() for cell in line.split(delimiter) if cell or delimiter != " "]
        if '"' in line:
            return self._unquote(line, cells)
        if len(cells) == 1 and delimiter != " " and not self.header:  # one row typed with spaces
            spaced = line.split()
            return spaced if self.fit(spaced) == Fit.GOOD else cells
        return cells

    def pick(self, cells: list[str]) -> tuple[str, list[str]]:
        """The word, and its value followed by any cells that no column accounts for."""
        word_at, value_at = self.word_at, self.value_at
        if len(cells) == 1 and (word_at == 0 or not self.header):
            return cells[0], []
        word, value = (cells[i] if i < len(cells) else "" for i in (word_at, value_at))
        width = 0 if self.is_spread else len(self.header)
        rest = enumerate(cells[width:], width)
        return word, [value, *(cell for i, cell in rest if cell and i not in (word_at, value_at))]

    def bare_columns(self, lines: list[str]) -> tuple[list[str], list[str]]:
        """The words and the values, if each line is a plain word and digits. Otherwise nothing."""
        if len(self.header) > 2 or self.word_at + self.value_at > 1:
            return [], []
        mark, text = re.escape(self.delimiter), "\n".join(lines) + "\n"
        word, digits = rf'[^\s"#\0{mark}]+', "[0-9]{1,18}"
        row = f"{digits}{mark}{word}" if self.word_at else f"{word}{mark}{digits}"
        if not re.fullmatch(rf"(?: *{row}\n)*", text):
            return [], []
        cells = text.replace(self.delimiter, " ").split()
        return cells[self.word_at :: 2], cells[self.value_at :: 2]

    def fit(self, cells: list[str]) -> Fit:
        return self.schema.fit(*self.pick(cells)) if cells else Fit.NONE

    def judge(self, line: str) -> Fit:
        return self.fit(self.cells_of(line))

    def cells_of(self, line: str) -> list[str]:
        try:
            return self.split(line)
        except csv.Error:
            return []

    def under(self, cells: list[str]) -> "Layout | None":
        """The layout that these cells set, if they are a header."""
        if len(cells) < 2:
            return None
        schema = self.schema
        word_at, value_at = schema.word.find(cells), schema.value.find(cells)
        filled, guessed = [i for i, cell in enumerate(cells) if cell], None
        parts = [i for i in filled if re.fullmatch(schema.part, cells[i].lower())]
        if word_at is not None and len(parts) == len(filled) - 1 > 1:
            return replace(
                self, word_at=word_at, value_at=parts[0], header=tuple(cells), is_spread=True
            )
        if len(filled) == 2 and (word_at is None) != (value_at is None):
            # One name is enough for two columns, unless it is only a word of the table.
            named = [cells[i] for i in filled]
            fits = schema.fit(named[0], named[1:]), schema.fit(named[1], named[:1])
            is_title = self.delimiter == " " and not schema.is_numeric
            is_row = Fit.GOOD in fits or (not schema.is_numeric and _could_be_analysed(*named))
            if is_row or is_title or any(map(str.isdecimal, "".join(named))):
                return None
            if word_at is None and schema.word.chosen is None:
                word_at = next(i for i in filled if i != value_at)
                guessed = word_at, schema.word.role
            elif value_at is None and schema.value.chosen is None:
                value_at = next(i for i in filled if i != word_at)
                guessed = value_at, schema.value.role
        if word_at is None or value_at is None or word_at == value_at:
            return None
        return replace(
            self, word_at=word_at, value_at=value_at, header=tuple(cells), guessed=guessed
        )

    def _unquote(self, line: str, literal: list[str]) -> list[str]:
        # Between tabs or spaces a quotation mark is a letter, unless a spreadsheet has added it.
        may_be_letter = self.delimiter in "\t "
        may_be_spelled = may_be_letter and not (self.schema.is_numeric or self.all_quoted)
        is_token = line.startswith('" ')  # of a tokenized sentence
        if may_be_spelled and (is_token or self.fit(literal) == Fit.GOOD):
            return literal
        reader = csv.reader(
            [line.strip(" ")], delimiter=self.delimiter, skipinitialspace=True, strict=True
        )
        try:
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error:
            if may_be_letter or self.fit(literal) == Fit.GOOD:
                return literal
            raise
        return literal if may_be_letter and "\t" in self.pick(cells)[0] else cells


def choose_layout(lines: Sequence[str], schema: Schema) -> Layout:
    """The one under which these first lines of a table fit best."""

    def score(layout: Layout) -> tuple[int, int, bool]:
        fits = Counter(map(layout.judge, (line for line in lines if layout.delimiter in line)))
        if layout.delimiter in _RARE_DELIMITERS and 2 * fits[Fit.GOOD] <= max(len(lines), 2):
            return -1, 0, False
        if layout.header:  # which is as good as a row
            fits[layout.fit(list(layout.header))] -= 1
            fits[Fit.GOOD] += bool(fits[Fit.GOOD] or fits[Fit.POSSIBLE] or len(lines) < 3)
        return fits[Fit.GOOD], fits[Fit.POSSIBLE], bool(layout.header)

    return max(
        (each for mark in _delimiters(lines, schema) for each in _layouts(lines, schema, mark)),
        key=score,
    )


def is_delimiter_hint(line: str) -> bool:
    """A first line such as `sep=;` is for spreadsheets."""
    return bool(_DELIMITER_HINT.fullmatch(line))


def _could_be_analysed(word: str, analysis: str) -> bool:
    """As in `words<TAB>word_N +PL`, where only the word looks like the name of a column."""
    return word[:3].lower() == analysis[:3].lower() or bool(re.search(r"[+@:~]", analysis))


def _delimiters(lines: Sequence[str], schema: Schema) -> str:
    """In order of preference, where several fit equally well."""
    if lines and (hint := _DELIMITER_HINT.fullmatch(lines[0])) and hint[1] in _DELIMITERS + "|":
        return hint[1]
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return "\t"
    marks = _DELIMITERS[:-1] + (_RARE_DELIMITERS if schema.is_numeric else "|")
    return "".join(mark for mark in marks if any(mark in line for line in lines)) + " "


def _layouts(lines: Sequence[str], schema: Schema, delimiter: str) -> Iterator[Layout]:
    rows = [line.strip() for line in lines if not line.startswith("#")]
    all_quoted = all(row.startswith('"') and row.endswith('"') for row in rows)
    plain = Layout(schema, delimiter, all_quoted=all_quoted)
    table = list(map(plain.cells_of, lines))
    is_below_row = False
    for cells, below in zip(table[:HEADING_LINES], [*table[1:], []], strict=False):
        headed = plain.under(cells)
        if headed and not (headed.guessed and is_below_row):
            yield headed
            # R writes row numbers with no heading.
            if len(below) == len(cells) + 1 and below[0].isdecimal():
                yield plain.under(["", *cells]) or headed
            if not schema.is_numeric:  # then the rows could not show that it is wrong
                return
        is_below_row |= not schema.is_numeric and plain.fit(cells) > Fit.NONE
    wide = [cells for cells in table if sum(map(bool, cells)) > 1]
    filled = Counter(i for cells in wide for i, cell in enumerate(cells) if cell)
    usual = sorted(i for i, count in filled.items() if 4 * count >= len(wide))
    first, second = usual[:2] if len(usual) > 1 else (0, 1)
    if schema.is_numeric:
        yield replace(plain, word_at=second, value_at=first)
    yield replace(plain, word_at=first, value_at=second)
