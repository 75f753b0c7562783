"""Running text as sentences of tokens."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike as OsPath

import regex

from .._core.numbering import Numberer
from .._core.shaping import Shaper
from .._core.strings import StringTable
from ..characters import Characters
from ..errors import InputError, require_choice
from ..files import PathLike
from ..progress import Progress
from .sources import list_files, text_blocks

DOCUMENTS = ("file", "line")

_SENTENCE_END = regex.compile(r"\W*[\p{Sentence_Terminal}…]\W*")


def ends_sentence(token: str) -> bool:
    """Whether this is a full stop, a question mark or the like, in any script."""
    return not any(map(str.isalnum, token)) and bool(_SENTENCE_END.fullmatch(token))


@dataclass(frozen=True)
class TextFiles:
    """Iterates as lists of tokens. Training reads the files itself, which is much quicker."""

    files: tuple[PathLike, ...]
    encoding: str
    tokenized: bool
    documents: str

    def __iter__(self) -> Iterator[list[str]]:
        for blocks in self.blocks():
            yield from split_sentences(blocks, tokenized=self.tokenized)

    def blocks(self, progress: Progress | None = None) -> Iterator[Iterator[str]]:
        """For each file, its runs of whole lines."""
        return (text_blocks(file, self.encoding, progress) for file in self.files)


def read_sentences(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    tokenized: bool = False,
    documents: str = "file",
) -> TextFiles:
    """The sentences of files and folders. Each file, or each line, is a document."""
    require_choice("documents", documents, DOCUMENTS)
    files = list_files([paths] if isinstance(paths, str | OsPath) else paths)
    return TextFiles(tuple(files), encoding, tokenized, documents)


def split_sentences(text: str | Iterable[str], *, tokenized: bool = False) -> Iterator[list[str]]:
    """Punctuation makes tokens of its own, unless the text is `tokenized` by white space."""
    numberer = Numberer(Shaper(Characters()), StringTable([""]))
    for block in [text] if isinstance(text, str) else text:
        if not isinstance(block, str):
            raise InputError(f"lines of text must be strings, not {type(block).__name__}")
        sentence: list[str] = []
        ended, last = False, 0
        for start, end in numberer.split(block, tokenized).tolist():
            token = block[start:end]
            # A closing quote or bracket stays with the sentence that it touches.
            if sentence and (not token or (ended and (start > last or token[0].isalnum()))):
                yield sentence
                sentence, ended = [], False
            if token:
                sentence.append(token)
                ended, last = ended or ends_sentence(token), end
