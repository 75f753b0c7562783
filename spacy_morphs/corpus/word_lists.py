"""Word lists, in the layouts that people and spreadsheets save."""

import re
import warnings
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from ..errors import InputError, MorphsWarning, excerpt, line_error
from ..files import PathLike, read_lines, source_name

_SAMPLE_LINES = 500
_MOST_HEADING_LINES = 5
_BLANK = re.compile(r'[\s,;"]*')
_NUMBER = re.compile(r"[-+]?[\d.,]*\d(?:[eE][-+]?\d+)?%?")
_COLUMN_NAMES = {"word", "words", "token", "tokens", "form", "wordform", "term", "type"}

# "1,000" and "1.000" are both a thousand, since a count is whole.
_COUNT = r"""["']?\+?(?P<count>\d{1,18}(?:\.0{1,2})?|[1-9]\d{0,2}(?:[GROUP]\d{3}){1,5})["']?"""
_GROUP_MARKS = ",.'’\u00a0\u202f"


class _Layout(NamedTuple):
    description: str
    row: re.Pattern[str]


def _layouts() -> list[_Layout]:
    """In order of preference, where several fit equally well."""
    layouts = []
    for name, mark in [("a tab", "\t"), ("a comma", ","), ("a semicolon", ";"), ("a space", "")]:
        if mark:
            gap, end = rf" *{mark} *", rf"[\s{mark}]*"
            word = rf"[^\s\0{mark}](?:[^\t\0{mark}]*[^\s\0{mark}])?"
            count = _COUNT.replace("GROUP", _GROUP_MARKS + " ")
        else:
            gap, end, word = r"\s+", r"\s*", r"[^\s\0]+"
            count = _COUNT.replace("GROUP", _GROUP_MARKS)
        word = rf'(?P<word>"(?:[^"]|"")+"|{word})'
        for order, row in [
            (f"a count, {name} and a word", count + gap + word),
            (f"a word, {name} and a count", word + gap + count),
        ]:
            layouts.append(_Layout(order, re.compile(rf"{end}{row}{end}")))
    return layouts


_ONE_WORD = _Layout("one word", re.compile(r"\s*(?P<word>[^\s\0,;]+|\d+,\d+)(?P<count>)[\s,;]*"))


def read_counts(path: PathLike, encoding: str = "utf-8") -> dict[str, int]:
    """Read a word list, with or without counts. Repeated words add up."""
    return parse_counts(read_lines(path, encoding), source_name(path))


def looks_like_counts(lines: list[str]) -> bool:
    """Whether nearly every line is a word with its count, as no running text would be."""
    rows = [line for line in lines[:_SAMPLE_LINES] if not _is_blank(line)]
    layout = _choose_layout(rows)
    if layout is _ONE_WORD:
        return False
    found = [row["word"] for row in map(layout.row.fullmatch, rows) if row]
    return sum(" " not in word for word in found) >= max(0.9 * len(rows), 3)


def parse_counts(text_lines: Iterable[str], source: str) -> dict[str, int]:
    lines = enumerate(text_lines, 1)
    sample = list(islice(((n, line) for n, line in lines if not _is_blank(line)), _SAMPLE_LINES))
    layout = _choose_layout([line for _, line in sample])
    counts = _read_rows(chain(_without_heading(sample, layout, source), lines), layout, source)
    if not counts:
        raise InputError(f"{source} holds no words")
    return counts


def _is_blank(line: str) -> bool:
    return bool(_BLANK.fullmatch(line))


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _choose_layout(lines: list[str]) -> _Layout:
    def fit(layout: _Layout) -> int:
        rows = filter(None, map(layout.row.fullmatch, lines))
        return sum(not _NUMBER.fullmatch(row["word"]) for row in rows)

    best = max(_layouts(), key=fit)
    # One line that ends in a number, above a list of plain words, is a title.
    rest = [line for line in lines[1:] if not _is_comment(line)]
    if fit(best) == 0 or (len(rest) > 2 and not any(map(best.row.fullmatch, rest))):
        return _ONE_WORD
    return best


def _without_heading(
    sample: list[tuple[int, str]], layout: _Layout, source: str
) -> list[tuple[int, str]]:
    """Drop a title and a header row, but no line that could be a word or a spoilt row."""
    sample = [
        (n, line) for n, line in sample if layout.row.fullmatch(line) or not _is_comment(line)
    ]
    misfits = [i for i, (_, line) in enumerate(sample) if not layout.row.fullmatch(line)]
    heading = 0
    while heading in misfits and heading < _MOST_HEADING_LINES:
        heading += 1
    if heading == len(sample):
        return sample
    if layout is _ONE_WORD:
        if len(misfits) > heading or heading > len(sample) - heading:
            return sample  # more like a file of another kind
        # A capital sets the name of the column apart from the same word in a lower-case list.
        name, *words = (line.strip(' \t",;') for _, line in sample[heading:])
        is_header = name.lower() in _COLUMN_NAMES and not name.islower()
        heading += is_header and len(words) > 0 and all(map(str.islower, words))
    elif any(_ONE_WORD.row.fullmatch(sample[i][1]) for i in misfits[heading:]):
        # The list leaves out some counts, as Morfessor allows, so a lone word on top is a word.
        while heading and _is_lone_word(sample[heading - 1][1]):
            heading -= 1
    for n, line in sample[:heading]:
        fields = re.split(r"[\s,;]+", line.strip(' \t",;'))
        if len(fields) == 2 and any(map(_NUMBER.fullmatch, fields)) and layout is not _ONE_WORD:
            raise _misfit(source, n, line, layout)
    if heading:
        n, line = sample[heading - 1]
        if not _COLUMN_NAMES & set(re.findall(r"\w+", line.lower())) and (
            layout is _ONE_WORD or _is_lone_word(line)
        ):
            message = f"{source}, line {n}: took {excerpt(line)} for a title, not for a word"
            warnings.warn(message, MorphsWarning, stacklevel=3)
    return sample[heading:]


def _is_lone_word(line: str) -> bool:
    return bool(_ONE_WORD.row.fullmatch(line)) and not _NUMBER.fullmatch(line.strip(" \t,;"))


def _read_rows(lines: Iterable[tuple[int, str]], layout: _Layout, source: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    match_row = layout.row.fullmatch
    for n, line in lines:
        if row := match_row(line):
            word, written = row.group("word", "count")
            count = int(written) if written.isdecimal() else _parse_count(written)
        elif _is_blank(line) or _is_comment(line):
            continue
        elif _is_lone_word(line) and line.strip(" ") == line.strip(" \t,;"):
            word, count = line.strip(), 1
        else:
            raise _misfit(source, n, line, layout)
        if word[0] == '"' and word[-1] == '"' and len(word) > 2:
            word = word[1:-1].replace('""', '"').strip()
        counts[word] = counts.get(word, 0) + count
    return counts


def _parse_count(written: str) -> int:
    return int(re.sub(r"\.0{1,2}$|\D", "", written) or 1)


def _misfit(source: str, line_number: int, line: str, layout: _Layout) -> InputError:
    cause = f"expected {layout.description}, but found {excerpt(line)}"
    word, *rest = line.split(", ")[0].split()
    if "".join(rest) == word:
        cause += ". This looks like an annotation, which belongs under --annotations"
    elif layout is _ONE_WORD and len(rest) > 2:
        cause += ". For running text, use --format text (in Python, count_words)"
    elif layout is not _ONE_WORD:
        cause += ". A count is a whole number, 0 or more"
    return line_error(source, line_number, cause)
