"""The sentences of files and folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike as OsPath

from ...checks import require_choice
from ...exports import public
from ...progress import Progress
from ...text.sentences import split_sentences
from ..files import PathLike
from .sources import TEXT_FORMATS, list_files, text_blocks

DOCUMENTS = ("file", "line")


@public
@dataclass(frozen=True)
class TextFiles:
    """What `read_sentences` returns. It iterates as lists of tokens, as often as you like.

    Training reads the files itself, which is much quicker.

    Attributes
    ----------
    files : tuple of path
        With the folders replaced by the files below them.
    encoding, tokenized, documents, format
        As given to `read_sentences`.
    """

    files: tuple[PathLike, ...]
    encoding: str
    tokenized: bool
    documents: str
    format: str = "auto"

    def __iter__(self) -> Iterator[list[str]]:
        for blocks in self._blocks():
            yield from split_sentences(blocks, tokenized=self.tokenized)

    def _blocks(self, progress: Progress | None = None) -> Iterator[Iterator[str]]:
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
    """Take the sentences of files and folders.

    Parameters
    ----------
    paths : path or iterable of path
        Files, which may be compressed, and folders.
    encoding : str, default "utf-8"
        The encoding of the text.
    tokenized : bool, default False
        Take only white space as separating tokens.
    documents : str, default "file"
        What counts as a document: each "file", or each "line".
    format : str, default "auto"
        "text" also reads a file that looks like a list, a table or markup.

    Returns
    -------
    TextFiles
        The files are read when it is used. One of the wrong kind then raises `InputError`.

    Raises
    ------
    FileError
        If a path does not exist.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    require_choice("format", format, TEXT_FORMATS)
    require_choice("documents", documents, DOCUMENTS)
    files = list_files([paths] if isinstance(paths, str | OsPath) else paths)
    return TextFiles(tuple(files), encoding, tokenized, documents, format)
