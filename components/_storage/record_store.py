"""Runs that hold a token table and a record of each token, whose first field is its morphs."""

from collections.abc import Callable

from spacy.tokens import Doc, Token

from .. import _kernels
from .store import Run, Store, sole_value, table_row, token_table

MorphPiece = tuple[str, list[list[str]], int]
"""As much of a morph as lies within a token, the fields of its word, and its index there."""

_SPACE: MorphPiece = " ", [], 0  # between two words


class RecordStore(Store):
    """`compose` makes the record of a merged or split token. One never analysed has no pieces."""

    def __init__(self, name: str, compose: Callable[[list[MorphPiece]], bytes]) -> None:
        super().__init__(name)
        self._compose = compose

    def record(self, token: Token, prefix: str) -> bytes:
        start = token.idx
        runs = self.runs_over(token.doc, prefix, start, start + len(token))
        # A slice keeps its whole run, which may lie over other text after `Doc.from_docs`. So a run
        # that saw this very token comes before one that only has the same characters there.
        for shift, (table, records) in runs:
            if (row := _kernels.token_table.find_row(table, start - shift, token.orth)) >= 0:
                record: bytes = records[row]
                return record
        return self._compose(_find_pieces(token.text, start, runs))

    def records(self, doc: Doc, prefix: str) -> list[bytes]:
        found = self.seen(doc, prefix, token_table(doc))
        return [each or self.record(doc[i], prefix) for i, each in enumerate(found)]

    def field(self, index: int, token: Token, prefix: str) -> list[str]:
        return _kernels.records.field(self.record(token, prefix), index)

    def column(self, index: int, doc: Doc, prefix: str) -> list[list[str]]:
        return _kernels.records.column(self.records(doc, prefix), index)

    def seen(self, doc: Doc, prefix: str, table: bytes) -> list[bytes | None]:
        """The record of each token of `doc`, whose table this is, that a run saw as it is now."""
        runs = self.runs(doc, prefix)
        if value := sole_value(runs, table):
            return list(value[1])
        return _kernels.token_table.align(table, runs)


def _find_pieces(text: str, start: int, runs: list[Run]) -> list[MorphPiece]:
    pieces: list[MorphPiece] = []
    at = 0
    # A token that was merged after `Doc.from_docs` can reach over several runs.
    while at < len(text):
        readings = (
            _read(table, records, text, start - shift, at) for shift, (table, records) in runs
        )
        more = next(filter(None, readings), None)
        if not more and not (pieces and text[at] == " "):
            return []
        for piece in more or [_SPACE]:
            pieces.append(piece)
            at += len(piece[0])
    return pieces


def _read(table: bytes, records: list[bytes], text: str, offset: int, at: int) -> list[MorphPiece]:
    """The pieces of `text[at:]` as far as it fits this run, in which `text` starts at `offset`."""
    pieces: list[MorphPiece] = []
    row = _kernels.token_table.row_at(table, offset + at)
    while at < len(text) and 0 <= row < len(records):
        end = table_row(table, row)[1] - offset
        if end > at:
            if text[at] != " ":
                break
            pieces.append(_SPACE)
            at += 1
        fields = _kernels.records.unpack(records[row])
        if not text.startswith("".join(fields[0])[at - end : len(text) - end], at):
            break
        for index, morph in enumerate(fields[0]):
            end = min(end + len(morph), len(text))
            if end > at:
                pieces.append((text[at:end], fields, index))
                at = end
        row += 1
    return pieces
