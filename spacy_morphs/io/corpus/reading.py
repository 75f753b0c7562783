"""Opening a file of running text, in whichever format it is."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from ...checks import require_choice
from ...errors import InputError, OptionError
from ...progress import Progress
from ...text.wrapping import looks_wrapped, unwrapped
from ..files import PathLike, read_blocks, source_name, split_lines
from ..outputs import without_compression
from .text_kinds import TextKind, may_be_conllu, record_kind

INPUT_FORMATS = ("auto", "text", "sentences", "counts")
TEXT_FORMATS = INPUT_FORMATS[:-1]

_OPENING_CHARACTERS = 1 << 16
_DEFAULT_COLUMN = "text"
_BY_RULE, _AT_SPACES, _AS_LINES = range(3)  # as `Splitting`, whose kernel `join` has no need of
_NAMED_KINDS = {
    ".jsonl": TextKind.JSON_LINES,
    ".ndjson": TextKind.JSON_LINES,
    ".spacy": TextKind.DOC_BIN,
}
_READABLE = (TextKind.TEXT, TextKind.JSON_LINES, TextKind.CONLLU, TextKind.COLUMN)


@dataclass(frozen=True)
class OpenText:
    """It can be read once, as blocks or as lines.

    A line is one of plain text, a paragraph that was unwrapped, a record of JSON or of a table, or
    a sentence of CoNLL-U or of a DocBin. Only a record can hold line breaks.
    """

    kind: TextKind
    splitting: int
    """How a tokenizer is to split it."""
    _blocks: Iterator[str] | None = None
    _lines: Iterator[list[str]] | None = None

    def blocks(self) -> Iterator[str]:
        """Runs of lines with their line ends. Plain text is exactly as it is in the file."""
        if self._blocks is not None:
            return self._blocks
        return ("\n".join(lines) + "\n" for lines in self.lines() if lines)

    def lines(self) -> Iterator[list[str]]:
        """Runs of lines without their line ends."""
        return map(split_lines, self.blocks()) if self._lines is None else self._lines


@dataclass(frozen=True)
class Reading:
    """The options that every reader of running text takes."""

    format: str = "auto"
    encoding: str = "utf-8"
    column: str | None = None
    tokenized: bool = False
    unwrap: bool | None = None
    """None to go by the look of the text."""

    def __post_init__(self) -> None:
        require_choice("format", self.format, INPUT_FORMATS)
        if not isinstance(self.column, str | None):
            raise OptionError(f"column must be a string, not {self.column!r}")
        if self.column is not None and self.format == "counts":
            raise OptionError("column is for running text. The header of a word list names its own")

    def open(
        self,
        path: PathLike,
        progress: Progress | None = None,
        also: Collection[TextKind] = (),
        whole_lines: bool = True,
    ) -> OpenText:
        """To learn from. A file that is neither running text nor of a kind in `also` is refused."""
        return self._open(path, progress, also, whole_lines)

    def open_as_it_comes(self, path: PathLike, whole_lines: bool = True) -> OpenText:
        """To apply a model to. Any other file is plain text, and a pipe is not waited for."""
        return self._open(path, None, None, whole_lines)

    def _open(
        self,
        path: PathLike,
        progress: Progress | None,
        also: Collection[TextKind] | None,
        whole_lines: bool,
    ) -> OpenText:
        source, suffix = source_name(path), without_compression(Path(path)).suffix.lower()
        kind = None if also is None and self.format == "text" else _NAMED_KINDS.get(suffix)
        if kind is TextKind.DOC_BIN:
            from .doc_bins import doc_sentences

            return OpenText(kind, _AS_LINES, None, doc_sentences(path))
        is_table = suffix in (".csv", ".tsv")
        whole_lines |= bool(kind or is_table or self.column or self.unwrap)
        blocks = _reported(
            read_blocks(path, self.encoding, whole_lines), f"reading {source}", progress
        )
        opening = _opening(blocks, is_awaited=also is not None or self.column is not None)
        kind = kind or self._kind(opening, source, is_table, is_strict=also is not None)
        if also is not None and kind not in (*_READABLE, *also):
            raise InputError(
                f"{source} is not running text: it looks like {kind.value}. To read it as "
                'text all the same, give --format text (in Python or a config, format="text")'
            )
        return self._as_kind(kind, opening, chain([opening], blocks), source, also is not None)

    def _kind(self, opening: str, source: str, is_table: bool, is_strict: bool) -> TextKind:
        if self.column is not None:
            is_json = record_kind(opening, self.column) is TextKind.JSON_LINES
            return TextKind.JSON_LINES if is_json else TextKind.COLUMN
        if self.format in ("text", "counts"):
            return TextKind.COUNTS if self.format == "counts" else TextKind.TEXT
        if is_strict:
            from .kind_guessing import kind_of

            kind = kind_of(opening)
        else:
            kind = record_kind(opening) or TextKind.TEXT
        if kind in (TextKind.TEXT, TextKind.TABLE, TextKind.COUNTS) and (is_table or is_strict):
            from .columns import column_names, no_column_error

            names = column_names(opening)
            lines = split_lines(opening)
            # A word list can head its words so, and a table can have that one column.
            is_list = kind is TextKind.COUNTS and opening.count(" ") < len(lines)
            is_alone = is_table and "".join(lines[:1]).strip(' "').lower() == _DEFAULT_COLUMN
            if is_alone or (_DEFAULT_COLUMN in map(str.casefold, names) and not is_list):
                return TextKind.COLUMN
            if names and is_table and is_strict and kind is TextKind.TEXT:
                raise no_column_error(source, opening, None)
        return kind

    def _as_kind(
        self, kind: TextKind, opening: str, blocks: Iterator[str], source: str, may_guess: bool
    ) -> OpenText:
        splitting = _AT_SPACES if self.tokenized else _BY_RULE
        splitting = _AS_LINES if self.format == "sentences" else splitting
        name = _DEFAULT_COLUMN if self.column is None else self.column
        if kind is TextKind.CONLLU:
            from .conllu import conllu_sentences

            return OpenText(kind, _AS_LINES, None, conllu_sentences(blocks, source))
        if kind is TextKind.JSON_LINES:
            from .json_lines import json_texts

            records = json_texts(blocks, source, name)
        elif kind is TextKind.COLUMN:
            from .columns import column_texts, find_column, no_column_error

            if (column := find_column(opening, name)) is None:
                raise no_column_error(source, opening, name)
            records = column_texts(blocks, source, column)
        else:
            may_guess &= self.unwrap is None and self.format == "auto" and not self.tokenized
            if kind is TextKind.TEXT and (self.unwrap or (may_guess and looks_wrapped(opening))):
                blocks = unwrapped(blocks)
            return OpenText(kind, splitting, blocks)
        if self.unwrap:
            records = (["".join(unwrapped([text]))[:-1] for text in run] for run in records)
        return OpenText(kind, splitting, None, records)


def _opening(blocks: Iterator[str], is_awaited: bool) -> str:
    """Enough text to judge a file by, however slowly a pipe gives it. Else only its first rows."""
    taken, size = [], 0
    for block in blocks:
        taken.append(block)
        size += len(block)
        if size >= _OPENING_CHARACTERS or not (is_awaited or may_be_conllu("".join(taken))):
            break
    return "".join(taken)


def _reported(blocks: Iterable[str], stage: str, progress: Progress | None) -> Iterator[str]:
    characters = 0
    for block in blocks:
        yield block
        characters += len(block)
        if progress:
            progress(stage, characters, 0)
