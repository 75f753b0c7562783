"""Running text as sentences of tokens."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike as OsPath

import regex

from ..._core.strings import StringTable
from ...errors import InputError, require_choice
from ...progress import Progress
from ...text._normalizer import Shaper
from ...text._numbering import Numberer
from ...text.characters import Characters
from ..files import PathLike, split_lines
from .sources import TEXT_FORMATS, list_files, text_blocks

DOCUMENTS = ("file", "line")

_SENTENCE_END = regex.compile(r"(?=\W*$)\W*?[\p{Sentence_Terminal}…]")


def ends_sentence(token: str) -> bool:
    """Whether this is a full stop, a question mark or the like, in any script."""
    return not any(map(str.isalnum, token)) and bool(_SENTENCE_END.match(token))


@dataclass(frozen=True)
class TextFiles:
    """Iterates as lists of tokens. Training reads the files itself, which is much quicker."""

    files: tuple[PathLike, ...]
    encoding: str
    tokenized: bool
    documents: str
    format: str

    def __iter__(self) -> Iterator[list[str]]:
        for blocks in self.blocks():
            yield from split_sentences(blocks, tokenized=self.tokenized)

    def blocks(self, progress: Progress | None = None) -> Iterator[Iterator[str]]:
        """For each file, its runs of whole lines."""
        return (text_blocks(file, self.format, self.encoding, progress) for file in self.files)


def read_sentences(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    tokenized: bool = False,
    documents: str = "file",
    format: str = "auto",
) -> TextFiles:
    """The sentences of files and folders. Each file, or each line, is a document.

    A word list, a table or markup is refused, unless `format` is "text".
    """
    require_choice("format", format, TEXT_FORMATS)
    require_choice("documents", documents, DOCUMENTS)
    files = list_files([paths] if isinstance(paths, str | OsPath) else paths)
    return TextFiles(tuple(files), encoding, tokenized, documents, format)


def split_sentences(text: str | Iterable[str], *, tokenized: bool = False) -> Iterator[list[str]]:
    """Punctuation makes tokens of its own, unless the text is `tokenized` by white space."""
    splitter = token_splitter(joins_codes=True)
    for block in [text] if isinstance(text, str) else text:
        if not isinstance(block, str):
            raise InputError(f"lines of text must be strings, not {type(block).__name__}")
        for spans in sentence_spans(block, tokenized, splitter):
            yield [block[start:end] for start, end in spans]


def sentence_spans(
    block: str, tokenized: bool, splitter: Numberer | None = None
) -> Iterator[list[list[int]]]:
    """For each sentence, the start and end of each token."""
    spans: list[list[int]] = []
    ended = False
    splitter = token_splitter() if splitter is None else splitter
    for span in splitter.split(block, tokenized).tolist():
        token = block[span[0] : span[1]]
        # A closing quote or bracket stays with the sentence that it touches.
        if spans and (not token or (ended and (span[0] > spans[-1][1] or token[0].isalnum()))):
            yield spans
            spans, ended = [], False
        if token:
            spans.append(span)
            ended = ended or ends_sentence(token)
    if spans:
        yield spans


def split_line_tokens(blocks: Iterable[str], tokenized: bool) -> Iterator[list[list[str]]]:
    """For each block, the tokens of each of its lines."""
    split = str.split if tokenized else token_splitter().tokens
    return (list(map(split, split_lines(block))) for block in blocks)


def token_splitter(joins_codes: bool = False) -> Numberer:
    return Numberer(Shaper(Characters()), StringTable([""]), joins_codes)
