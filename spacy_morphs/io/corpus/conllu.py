"""The sentences of CoNLL-U files, each as a line with a space between its tokens."""

import re
from collections.abc import Iterable, Iterator

from ...errors import excerpt, line_error
from ..files import split_lines

_COLUMNS = 10
_ID = re.compile(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?")


def conllu_sentences(blocks: Iterable[str], source: str) -> Iterator[list[str]]:
    """A multiword token such as `zum` is as the text has it, and an empty node is left out."""
    forms: list[str] = []
    number = covered = latest = 0
    for block in blocks:
        sentences = []
        for number, line in enumerate(split_lines(block), number + 1):  # noqa: B020
            is_row = bool(line := line.strip("\ufeff \t")) and not line.startswith("#")
            first, last, form = _row(line, source, number) if is_row else (0, 0, "")
            # The numbers start again where two files were joined with no blank line.
            if forms and (not line or 0 < first < latest):
                sentences.append(" ".join(forms))
                forms, covered, latest = [], 0, 0
            if first > covered:
                forms.append(form)
                covered = last
            latest = first or latest
        yield sentences
    if forms:
        yield [" ".join(forms)]


def _row(line: str, source: str, number: int) -> tuple[int, int, str]:
    """The first and last word that it stands for, or 0 for an empty node, and its form."""
    cells = line.split("\t")
    if not (found := _ID.fullmatch(cells[0])) or len(cells) != _COLUMNS:
        cause = f"a row of CoNLL-U is a number and nine fields between tabs, not {excerpt(line)}"
        raise line_error(source, number, cause)
    return (0, 0, "") if found[3] else (int(found[1]), int(found[2] or found[1]), cells[1])
