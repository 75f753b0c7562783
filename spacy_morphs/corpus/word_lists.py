"""Word lists, in the layouts that people and spreadsheets save.

The first lines decide the layout. After that a line fits it or is an error, and whatever is left
out or could be read in two ways is reported.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice, takewhile
from typing import NamedTuple

from ..errors import InputError, MorphsWarning, excerpt, line_error
from ..files import PathLike, read_lines, source_name

_SAMPLE_LINES = 500
_MOST_HEADING_LINES = 5
_FEWEST_RANKS = 10
_LEAST_ROW_SHARE = 0.75
_WORD_NAMES = {"word", "words", "token", "tokens", "form", "wordform", "term", "type"}
_COUNT_NAMES = {"count", "counts", "freq", "frequency", "occurrences", "n"}
_SEPARATORS = {"\t": "a tab", ",": "a comma", ";": "a semicolon"}

_BLANK = re.compile(r'[\s,;"\ufeff]*')
_FIELD = re.compile(r'[^\s,;:=|"\ufeff]+')
_NUMBER = re.compile(r"[-+]?[\d.]*\d(?:[eE][-+]?\d+)?%?")
_COUNT_OF_SPACE = re.compile(r"\s*\d+\s+")  # as `uniq -c` writes for empty lines
_GROUPED_OR_DECIMAL = re.compile(r"\d+[.,]\d{3}")
_QUOTED = r'"(?:[^"]|"")+"'

_Lines = list[tuple[int, str]]


class _Layout(NamedTuple):
    description: str
    row: re.Pattern[str]


_ONE_WORD = _Layout(
    "one word", re.compile(r"[\s\ufeff]*(?P<word>[^\s\0,;]+|\d+,\d+)(?P<count>)[\s,;]*")
)


def read_counts(path: PathLike, encoding: str = "utf-8") -> dict[str, int]:
    """Read a word list, with or without counts. Repeated words add up."""
    return parse_counts(read_lines(path, encoding), source_name(path))


def looks_like_counts(lines: list[str]) -> bool:
    """Whether most lines are a number and a word or two, as no running text would be."""

    def is_row(line: str) -> bool:
        numbers = _which_are_numbers(line)
        return numbers.count(False) <= 2 and any(numbers[:1] + numbers[-1:])

    sample = [line for _, line in _sample(enumerate(lines)) if not _is_comment(line)]
    rows = list(map(is_row, sample))
    heading = [*rows, True].index(True)
    lone = sum(map(_is_lone_word, sample))
    if sum(rows) > max(1, len(rows) / 10) and sum(rows) + lone == len(rows):
        return True
    if heading <= _MOST_HEADING_LINES and sum(rows) > max(heading, 1):
        return sum(rows) >= _LEAST_ROW_SHARE * (len(rows) - heading)
    return _named_layout(sample) is not None


def parse_counts(text_lines: Iterable[str], source: str) -> dict[str, int]:
    lines = enumerate(text_lines, 1)
    sample = _sample(lines)
    layout = _choose_layout([line for _, line in sample])
    counts = _read_rows(chain(_without_heading(sample, layout, source), lines), layout, source)
    if not counts:
        raise InputError(f"{source} holds no words")
    top = list(islice(counts.values(), _SAMPLE_LINES))
    if len(top) >= _FEWEST_RANKS and top[0] <= 1 and top == list(range(top[0], top[0] + len(top))):
        _warn(f"{source}: took the numbers for counts, but they look like row numbers")
    last = next(reversed(counts))
    if len(counts) > 3 and 0 < 2 * counts[last] == sum(counts.values()):
        _warn(f"{source}: left out {excerpt(last)}, as its count is the total of the others")
        del counts[last]
    return counts


def _warn(message: str) -> None:
    warnings.warn(message, MorphsWarning, stacklevel=2)


def _sample(lines: Iterator[tuple[int, str]]) -> _Lines:
    return list(islice((each for each in lines if not _BLANK.fullmatch(each[1])), _SAMPLE_LINES))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _which_are_numbers(text: str) -> list[bool]:
    return [bool(_NUMBER.fullmatch(field)) for field in _FIELD.findall(text)]


def _is_lone_word(line: str) -> bool:
    """Morfessor's lists may leave out a count of 1. An empty cell is not such a case."""
    return bool(re.fullmatch(r' *[^\s\0,;"]+ *', line)) and not all(_which_are_numbers(line))


# Layouts


def _count_pattern(more_group_marks: str = "") -> str:
    # "1,000" and "1.000" are both a thousand, since a count is whole.
    grouped = rf"[1-9]\d{{0,2}}(?:[,.'’\u00a0\u202f{more_group_marks}]\d{{3}}){{1,5}}"
    exponent = r"\d(?:\.\d+)?[eE]\+?[01]?\d"
    return rf"""["']?\+?(?P<count>\d{{1,18}}(?:\.0{{1,2}})?|{grouped}|{exponent})["']?"""


def _word_pattern(separators: str) -> str:
    edge = rf"[^\s\0{separators}]"
    return rf"(?P<word>{_QUOTED}|{edge}(?:[^\t\0{separators}]*{edge})?)"


def _two_columns(gap: str, name: str, word: str, count: str, margin: str) -> Iterator[_Layout]:
    for description, row in [
        (f"a count, {name} and a word", count + gap + word),
        (f"a word, {name} and a count", word + gap + count),
    ]:
        yield _Layout(description, re.compile(rf"[\ufeff\s{margin}]*{row}[\s{margin}]*"))


def _common_layouts() -> Iterator[_Layout]:
    """In order of preference, where several fit equally well."""
    for mark, name in _SEPARATORS.items():
        yield from _two_columns(f" *{mark} *", name, _word_pattern(mark), _count_pattern(" "), mark)
    word = rf"(?P<word>{_QUOTED}|[^\s\0]+)"
    yield from _two_columns(r"\s+", "a space", word, _count_pattern(), "")


def _named_layout(lines: list[str]) -> _Layout | None:
    """The layout of a wider table, whose header says where the words and the counts are."""
    for line in lines[: _MOST_HEADING_LINES + 1]:
        for mark in _SEPARATORS:
            names = [name.strip(' "').lower() for name in line.split(mark)]
            words = [i for i, name in enumerate(names) if name in _WORD_NAMES]
            counts = [i for i, name in enumerate(names) if name in _COUNT_NAMES]
            if len(names) > 2 and len(words) == len(counts) == 1:
                cells = [f"(?:{_QUOTED}|[^{mark}]*)"] * len(names)
                cells[words[0]] = f" *{_word_pattern(mark)} *"
                cells[counts[0]] = f" *{_count_pattern(' ')} *"
                needed = max(words + counts) + 1
                row = mark.join(cells[:needed]) + f"(?:{mark}.*)?" * (needed < len(cells))
                return _Layout(f"the columns {excerpt(line)}", re.compile(row))
    return None


def _choose_layout(lines: list[str]) -> _Layout:
    def fit(layout: _Layout) -> int:
        # A number inside the word is the sign of a wrong separator, as in "walk;1,5".
        rows = filter(None, map(layout.row.fullmatch, lines))
        return sum(not any(_which_are_numbers(row["word"])) for row in rows)

    if named := _named_layout(lines):
        return named
    # These separators also occur inside words, so they count only where most lines have them.
    rare = _two_columns(" *[:=|] *", "one of : = |", _word_pattern(":=|"), _count_pattern(), "")
    best = max(
        [*(layout for layout in rare if 2 * fit(layout) > max(len(lines), 2)), *_common_layouts()],
        key=fit,
    )
    # One line that ends in a number, above a list of plain words, is a title.
    rest = [line for line in lines[1:] if not _is_comment(line)]
    if fit(best) == 0 or (len(rest) > 2 and not any(map(best.row.fullmatch, rest))):
        return _ONE_WORD
    return best


# Rows


def _without_heading(sample: _Lines, layout: _Layout, source: str) -> _Lines:
    """Drop a title and a header row, and report any line dropped that could have been a word."""
    fits = layout.row.fullmatch
    sample = [(n, line) for n, line in sample if fits(line) or not _is_comment(line)]
    heading = list(takewhile(lambda each: not fits(each[1]), sample[:_MOST_HEADING_LINES]))
    body = sample[len(heading) :]
    if layout is _ONE_WORD:
        if len(heading) > len(body) or not all(fits(line) for _, line in body):
            return sample  # more like a file of another kind
        # A capital sets the name of the column apart from the same word in a lower-case list.
        name, *words = [line.strip(' \t",;') for _, line in body] or [""]
        if name.lower() in _WORD_NAMES and not name.islower() and "".join(words).islower():
            return body[1:]
    for i, (_, line) in reversed(list(enumerate(heading))):
        names = set(_FIELD.findall(line.lower()))
        if names & _WORD_NAMES and names & _COUNT_NAMES:
            return sample[i + 1 :]
    if any(_is_lone_word(line) and not fits(line) for _, line in body):
        while heading and _is_lone_word(heading[-1][1]):
            heading.pop()
    for n, line in heading:
        numbers = _which_are_numbers(line)
        spoilt = any(numbers) and numbers.count(False) < 2 and layout is not _ONE_WORD
        if spoilt or _is_annotation(line):
            raise _misfit(source, n, line, layout)
        _warn(f"{source}, line {n}: took {excerpt(line)} for a heading, not for a word")
    return sample[len(heading) :]


def _read_rows(lines: Iterable[tuple[int, str]], layout: _Layout, source: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    match_row = layout.row.fullmatch
    unclear, clear = "", False
    for n, line in lines:
        if row := match_row(line):
            word, written = row.group("word", "count")
            if written.isdecimal():
                count, clear = int(written), True
            elif (count := _parse_count(written)) < 0:
                raise _misfit(source, n, line, layout)
            elif _GROUPED_OR_DECIMAL.fullmatch(written):
                unclear = unclear or f"line {n}: took {written} for {count}"
            else:
                clear = True
        elif _BLANK.fullmatch(line) or _is_comment(line) or _COUNT_OF_SPACE.fullmatch(line):
            continue
        elif _is_lone_word(line):
            word, count = line.strip(), 1
        else:
            raise _misfit(source, n, line, layout)
        if word[0] == '"' and word[-1] == '"' and len(word) > 1:
            word = word[1:-1].replace('""', '"').strip()
        counts[word] = counts.get(word, 0) + count
    if unclear and not clear:
        _warn(f"{source}, {unclear}, but every count could as well have three decimals")
    counts.pop("", None)
    return counts


def _parse_count(written: str) -> int:
    """-1 for a number that is not whole."""
    if "e" in written.lower():
        number = Decimal(written)
        return int(number) if number == int(number) else -1
    return int(re.sub(r"\.0{1,2}$|\D", "", written) or 1)


def _is_annotation(line: str) -> bool:
    word, *morphs = line.split(", ")[0].split() or [""]
    return bool(morphs) and "".join(morphs) == word


def _misfit(source: str, line_number: int, line: str, layout: _Layout) -> InputError:
    numbers = _which_are_numbers(line)
    if _is_annotation(line):
        advice = "This looks like an annotation, which belongs under --annotations"
    elif "\0" in line:
        advice = "It holds a NUL character. For UTF-16, use --encoding (in Python, encoding=)"
    elif layout is not _ONE_WORD:
        advice = "A count is a whole number, 0 or more"
    else:
        advice = "For running text, use --format text (in Python, count_words)"
        if any(numbers) or {*_FIELD.findall(line.lower())} & _COUNT_NAMES:
            advice = (
                "Counts must be whole numbers, and a table of more than two columns needs a "
                f"header that names 'word' and 'count'. {advice}"
            )
    cause = f"expected {layout.description}, but found {excerpt(line)}. {advice}"
    return line_error(source, line_number, cause)
