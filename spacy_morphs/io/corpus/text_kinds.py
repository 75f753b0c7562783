"""The kinds of file that can be named as text, and those that their first row gives away."""

import json
import re
from enum import Enum

_CONLLU_START = re.compile(r"1(?:-\d+)?(?:\t[^\t]+){5}\t(?:\d+|_)(?:\t[^\t]+){3}$")
_CONLLU_COMMENT = re.compile(r"# ?(?:newdoc|newpar|[\w. ]{1,30}=)")
_FIRST_ROW = re.compile(r"(?:\A|[\r\n])[ \t\ufeff]*([^#\s\ufeff][^\r\n]*)")


class TextKind(Enum):
    """The value is how a message names it."""

    TEXT = "running text"
    COUNTS = "a word list"
    WORDS = "a word list without counts"
    ANNOTATIONS = "an annotation file, which belongs under --annotations"
    TABLE = (
        "a table. The header of a word list names 'word' and 'count', "
        "annotations belong under --annotations, and --column names a column of text"
    )
    CONLLU = "CoNLL-U"
    DOC_BIN = "a DocBin"
    COLUMN = "a table of texts"
    MARKUP = "HTML or XML"
    JSON = 'JSON. Only JSON lines are read, each an object with a "text" or the --column'
    JSON_LINES = "JSON lines"
    ARPA = "an ARPA file, which `spacy-morphs import` converts"


def record_kind(opening: str, key: str = "text") -> TextKind | None:
    """JSON lines or CoNLL-U, if the first row is one of theirs."""
    first = _FIRST_ROW.search(opening)
    row = first[1].rstrip() if first else ""
    if _CONLLU_START.match(row):
        return TextKind.CONLLU
    return TextKind.JSON_LINES if row.startswith("{") and _is_record(row, key) else None


def may_be_conllu(opening: str) -> bool:
    """Whether it has only such comments as come before the first row."""
    return bool(_CONLLU_COMMENT.match(opening)) and not _FIRST_ROW.search(opening)


def _is_record(line: str, key: str) -> bool:
    try:
        return isinstance(record := json.loads(line), dict) and key in record
    except (ValueError, RecursionError):
        return False
