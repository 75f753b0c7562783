"""The sentences of files and folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike as OsPath

from ...checks import require_choice
from ...progress import Progress
from ...text.sentences import split_sentences
from ..files import PathLike
from .sources import TEXT_FORMATS, list_files, text_blocks

DOCUMENTS = ("file", "line")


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
