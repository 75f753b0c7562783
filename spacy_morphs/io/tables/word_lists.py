"""Word lists, with or without counts."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import chain, islice, takewhile

from ...errors import InputError, MorphsWarning, excerpt
from ..files import PathLike, read_lines, source_name
from .layouts import HEADING_LINES, WORD_COLUMN, Column, Fit, Schema
from .reader import NUMBER, SAMPLE_LINES, Table

_FEWEST_RANKS = 10
_WORD_COLUMN = Column("word", (*WORD_COLUMN.names, "lemmas?"))
_COUNT_COLUMN = Column(
    "count",
    (
        "counts?|freq|frequency|occurrences",
        "(freq|frequency|word|token|raw|abs|absolute|total) ?(count|freq|frequency)",
        "n|tf",
        r"(?!.*\b(rank|docs?|document|log|log10|zipf|class|band|bin)\b)"
        "(.* )?(counts?|freq|frequency|occurrences)( .*)?",
    ),
)
_RANK_COLUMN = Column("rank", ("rank|id|index|no|nr|number|row",))
_DELIMITER_NAMES = {"\t": "a tab", ",": "a comma", ";": "a semicolon", " ": "a space"}

_FIELD = re.compile(r'[^\s,;:=|"]+')
# "1,000" and "1.000" are both a thousand, since a count is whole.
_COUNT = re.compile(
    r"""["']?\+?(
        \d{1,18}(?:[.,]0{1,2})?
      | [1-9]\d{0,2}(?:[,.'’\ \u00a0\u202f]\d{3}){1,5}(?:[.,]0{1,2})?
      | \d(?:[.,]\d+)?[eE]\+?[01]?\d
    )["']?""",
    re.VERBOSE,
)
_GROUPED_OR_DECIMAL = re.compile(r"\d+[.,]\d{3}")
_LONE_WORD = re.compile(r"[\s,;]*([^\s\0,;]+|\d+,\d+)[\s,;]*")


def read_counts(path: PathLike, encoding: str = "utf-8") -> dict[str, int]:
    """Read a word list, with or without counts.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    encoding : str, default "utf-8"
        The encoding of the text.

    Returns
    -------
    dict
        Each word with its count. Repeated words add up.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If it is of another kind, or a row does not fit. The message names the line.
    """
    return parse_counts(read_lines(path, encoding), source_name(path))


def has_count_header(lines: list[str]) -> bool:
    """Whether a header names the columns of words and counts, above rows that have them."""
    table = Table(lines, "", _SCHEMA)
    fits = [table.layout.judge(line) == Fit.GOOD for _, line in table.sample]
    is_bare = len(fits) == 1 and table.layout.delimiter != " "
    return bool(table.layout.header) and (is_bare or 2 * sum(fits) >= len(fits))


def parse_counts(lines: Iterable[str], source: str) -> dict[str, int]:
    table = Table(lines, source, _SCHEMA)
    counts: dict[str, int] = {}
    for word, count in _counted_words(table) if _has_counts(table) else _bare_words(table):
        counts[word] = counts.get(word, 0) + count
    if not counts:
        raise InputError(f"{source} holds no words")
    top = list(islice(counts.values(), SAMPLE_LINES))
    if len(top) >= _FEWEST_RANKS and top[0] <= 1 and top == list(range(top[0], top[0] + len(top))):
        _warn(f"{source}: took the numbers for counts, but they look like row numbers")
    return counts


def number_fields(text: str) -> list[bool]:
    """For each field of a line, whatever divides them, whether it is a number."""
    return [bool(NUMBER.fullmatch(field)) for field in _FIELD.findall(text)]


def is_lone_word(line: str) -> bool:
    """Morfessor's lists may leave out a count of 1. An empty cell is not such a case."""
    return bool(re.fullmatch(r' *[^\s\0,;"]+ *', line)) and not all(number_fields(line))


def _fit(word: str, values: list[str]) -> Fit:
    if not values:
        return Fit.POSSIBLE if is_lone_word(word) and word[0] != "#" else Fit.NONE
    if len(values) > 1 or not word or _parse_count(values[0]) is None:
        return Fit.NONE
    # A number inside the word is the sign of a wrong delimiter, as in "walk;1,5".
    return Fit.POSSIBLE if any(number_fields(word)) else Fit.GOOD


_SCHEMA = Schema(_WORD_COLUMN, _COUNT_COLUMN, _fit, is_numeric=True)


def _has_counts(table: Table) -> bool:
    fits = [table.layout.judge(line) for _, line in table.sample if not line.startswith("#")]
    # One line that ends in a number, above a list of plain words, is no sign of counts.
    return bool(table.layout.header) or Fit.GOOD in (fits[1:] if len(fits) > 3 else fits)


def _counted_words(table: Table) -> Iterator[tuple[str, int]]:
    header, value_at = table.layout.header, table.layout.value_at
    are_ranks = _RANK_COLUMN.find(header) == value_at
    if are_ranks:
        table.layout = replace(table.layout, guessed=None)
    lone: list[tuple[int, str]] = []
    unclear: list[str] = []

    def parse(number: int, word: str, values: list[str]) -> int | None:
        if not values and is_lone_word(word):
            lone.append((number, word))
            return 1
        written = values[0] if len(values) == 1 else ""
        if (count := _parse_count(written)) is None or "\0" in word:
            if not values and word.isdecimal() and table.line[-1].isspace():
                return None  # `uniq -c` counts the empty lines too
            raise _misfit(table, number, table.line, _describe(table))
        if word and _GROUPED_OR_DECIMAL.fullmatch(written):
            unclear.append(f"line {number}: took {written} for {count}")
        return count if word else None

    size = 0
    for word, count in table.numbers(parse, int):
        size += 1
        yield word, 1 if are_ranks else count
    if len(lone) == 1 and lone[0][0] == table.sample[0][0] and len(table.sample) > 3:
        table.warn(lone[0][0], f"took {excerpt(lone[0][1])} for a word, not for a title")
    if unclear and len(unclear) + len(lone) >= size:
        _warn(f"{table.source}, {unclear[0]}, but every count could as well have three decimals")


def _bare_words(table: Table) -> Iterator[tuple[str, int]]:
    """The table has one column, so its lines are its cells."""
    lines = table.lines()
    top = list(islice(lines, SAMPLE_LINES))
    heading = list(takewhile(lambda each: not _LONE_WORD.fullmatch(each[1]), top[:HEADING_LINES]))
    body = top[len(heading) :]
    words = [found[1].strip('"') for _, line in body if (found := _LONE_WORD.fullmatch(line))]
    # A capital sets the name of the column apart from the same word in a lower-case list.
    name, *others = words or [""]
    if len(heading) <= len(body) == len(words):
        if _WORD_COLUMN.find([name]) == 0 and not name.islower() and "".join(others).islower():
            top = body[1:]
        elif heading and body[0][0] > heading[-1][0] + 1:  # a title, as a blank line follows
            for number, line in heading:
                table.warn(number, f"took {excerpt(line)} for a heading")
            top = body
    for number, line in chain(top, lines):
        if not (found := _LONE_WORD.fullmatch(line)):
            raise _misfit(table, number, line, None)
        word = found[1]
        if word[0] == word[-1] == '"' and len(word) > 2:
            word = word[1:-1].replace('""', '"')
        yield word, 1


def _parse_count(written: str) -> int | None:
    """None unless it is a whole number from 0."""
    if written.isdecimal() and len(written) <= 18:
        return int(written)
    if not (found := _COUNT.fullmatch(written)):
        return None
    if "e" in found[1].lower():
        number = Decimal(found[1].replace(",", "."))
        return int(number) if number == int(number) else None
    return int(re.sub(r"[.,]0{1,2}$|\D", "", found[1]))


def _warn(message: str) -> None:
    warnings.warn(message, MorphsWarning, stacklevel=2)


def _describe(table: Table) -> str:
    layout = table.layout
    if len(layout.header) > 2:
        return f"the columns {excerpt(', '.join(layout.header))}"
    first, second = ("word", "count") if layout.word_at < layout.value_at else ("count", "word")
    return f"a {first}, {_DELIMITER_NAMES.get(layout.delimiter, layout.delimiter)} and a {second}"


def _misfit(table: Table, line_number: int, line: str, expected: str | None) -> InputError:
    word, *morphs = line.split(", ")[0].split() or [""]
    if morphs and "".join(morphs) == word:
        advice = "This looks like an annotation, which belongs under --annotations"
    elif "\0" in line:
        advice = "It holds a NUL character. For UTF-16, use --encoding (in Python, encoding=)"
    elif expected:
        advice = "A count is a whole number, 0 or more"
    else:
        advice = "For running text, use --format text (in Python, count_words)"
        fields = _FIELD.findall(line)
        if any(number_fields(line)) or _WORD_COLUMN.find(fields) is not None:
            advice = (
                "Counts must be whole numbers, and a table of more than two columns needs a "
                f"header that names 'word' and 'count'. {advice}"
            )
    cause = f"expected {expected or 'one word'}, but found {excerpt(line)}. {advice}"
    return table.error(line_number, cause)
