"""What a file of text holds, going by its first lines. Nothing is learned from the wrong kind."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from ..files import split_lines
from ..tables.reader import SAMPLE_LINES
from ..tables.word_lists import has_count_header, is_lone_word, number_fields
from .text_kinds import TextKind, record_kind

_MOST_HEADING_LINES = 5
_LEAST_ROW_SHARE = 0.75
_LONGEST_ROW = 2000
_LEAST_TAG_SHARE = 0.15
_FEWEST_TABLE_ROWS = 3

_DOCUMENT_START = re.compile(r"\s*<(?:\?xml\b|!doctype\b|html\b)", re.IGNORECASE)
# Plain text has the marks of n-grams, the italics of subtitles, and <doc> around its articles.
_TAG = re.compile(
    r"</?(?!(?:s|w|unk|i|b|u|font|doc)\b)[a-z][\w:-]*(?:\s[^<>]{0,500})?/?>", re.IGNORECASE
)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]{0,200}"\s*:|\s*\[\s*\[?\s*"[^"\n]*"\s*,\s*"')
_ARPA_START = re.compile(r"\\data\\\s+ngram\s+1\s*=")
_CONLLU_ROW = re.compile(r"\d[\d.-]*(?:\t[^\t]*){9}")
_WIDE_PUNCTUATION = "\u3001-\u303f\uff01-\uff20"
_BARE_WORD = re.compile(
    rf"\s*[^\s,;|{_WIDE_PUNCTUATION}]{{1,40}}(?<![.!?])(?<![.!?][\"'”’»])[\s,;]*"
)
_CLAUSE = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]{5}")  # in a script without spaces
_COMMENT = re.compile(r"\s*#(?!\w+ \w+ \w)")  # but for a post that opens with a hashtag
_CELL_GAP = re.compile(r'[\t ,;"]+')
_ANALYSIS_MARK = re.compile(r"\t[^\W\d]+:\S+(?: \S+:\S+,?)*$| \+\d*[A-Z]|\w_[A-Za-z]\b| @@")


def kind_of(opening: str) -> TextKind:
    lines = split_lines(opening)
    if kind := record_kind(opening):
        return kind
    if _JSON_START.match(opening):
        return TextKind.JSON
    if _DOCUMENT_START.match(opening) or _is_markup(opening):
        return TextKind.MARKUP
    if _ARPA_START.search(opening):
        return TextKind.ARPA
    unmarked = (line.lstrip("\ufeff") for line in lines)
    filled = list(islice((line for line in unmarked if line.strip(' \t,;"')), SAMPLE_LINES))
    rows = [line for line in filled if not _COMMENT.match(line)]
    if not rows or 2 * sum(len(line) > _LONGEST_ROW for line in rows) > len(rows):
        return TextKind.TEXT
    if _most(rows, _CONLLU_ROW.fullmatch):
        return TextKind.CONLLU
    if _is_counted(rows) or has_count_header([line[:_LONGEST_ROW] for line in filled]):
        return TextKind.COUNTS
    if len(rows) >= _FEWEST_TABLE_ROWS and _most(rows, _BARE_WORD.fullmatch):
        return TextKind.WORDS
    if _are_annotations(rows[not _is_annotation(rows[0]) :] or rows):  # below any header
        return TextKind.ANNOTATIONS
    is_table = any(_is_table(rows, mark) or _has_word_column(rows, mark) for mark in "\t;,|")
    return TextKind.TABLE if is_table else TextKind.TEXT


def _most(rows: list[str], holds: Callable[[str], object]) -> bool:
    return sum(map(bool, map(holds, rows))) >= _LEAST_ROW_SHARE * len(rows)


def _is_markup(opening: str) -> bool:
    tags = _TAG.findall(opening)
    closes = sum(tag.startswith("</") for tag in tags) > 1
    return closes and sum(map(len, tags)) > _LEAST_TAG_SHARE * len(opening)


def _is_counted(rows: list[str]) -> bool:
    """Whether most lines are a number and a word or two, as no running text would be."""

    def is_row(line: str) -> bool:
        numbers = number_fields(line[:_LONGEST_ROW])
        return numbers.count(False) <= 2 and any(numbers[:1] + numbers[-1:])

    counted = list(map(is_row, rows))
    heading, n_counted = [*counted, True].index(True), sum(counted)
    if n_counted > max(1, len(rows) / 10) and n_counted + sum(map(is_lone_word, rows)) == len(rows):
        return True
    if heading <= _MOST_HEADING_LINES and n_counted > max(heading, 1):
        return n_counted >= _LEAST_ROW_SHARE * (len(rows) - heading)
    return False


def _are_annotations(rows: list[str]) -> bool:
    """Base forms seldom spell all their words, but then a tab follows every word."""
    if _most(rows, re.compile(r"\S+\t").match):
        return 2 * sum(map(_is_annotation, rows)) > len(rows)
    return _most(rows, _is_annotation) and any(len(set(_CELL_GAP.split(row))) > 1 for row in rows)


def _is_annotation(line: str) -> bool:
    """A word with morphs that spell it or, after a tab, with labels."""
    word, *morphs = _CELL_GAP.split(line.strip(' \t"'))
    if not word or not morphs:
        return False
    if not (spelled := "".join(morphs)).replace(word, "") and spelled:  # in each alternative
        return True
    return line.lstrip().startswith(f"{word}\t") and bool(_ANALYSIS_MARK.search(line, len(word)))


def _has_word_column(rows: list[str], delimiter: str) -> bool:
    """Whether a header names one, whatever the other columns hold."""
    header = [cell.strip(' "').lower() for cell in rows[0].split(delimiter)]
    if len(header) < 2 or len(rows) < 2 or "word" not in header:
        return False
    return _most(rows[1:], lambda row: row.count(delimiter) >= len(header) - 1)


def _is_table(rows: list[str], delimiter: str) -> bool:
    """Whether the lines have as many cells each, and every cell is one word or number."""

    def width(line: str) -> int:
        cells = line.strip().split(delimiter)
        # Prose has a space after its commas.
        is_prose = delimiter != "\t" and any(c.startswith(" ") or _CLAUSE.match(c) for c in cells)
        return 0 if is_prose or any(len(cell.split()) > 1 for cell in cells) else len(cells)

    usual, size = Counter(map(width, rows)).most_common(1)[0]
    return usual > 1 and size >= max(_LEAST_ROW_SHARE * len(rows), _FEWEST_TABLE_ROWS)
