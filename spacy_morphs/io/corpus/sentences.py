"""The sentences of files and folders."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from os import PathLike as OsPath

from ...checks import require_choice
from ...exports import public
from ...progress import Progress
from ...text.tokenizer import tokenizer_for
from ..files import PathLike
from .reading import TEXT_FORMATS, OpenText, Reading
from .sources import list_files
from .text_kinds import TextKind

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
    encoding, tokenized, documents, format, column, unwrap, lang
        As given to `read_sentences`.
    """

    files: tuple[PathLike, ...]
    encoding: str
    tokenized: bool
    documents: str
    format: str = "auto"
    column: str | None = None
    unwrap: bool | None = None
    lang: str | None = None

    def __iter__(self) -> Iterator[list[str]]:
        tokenizer = tokenizer_for(self.lang)
        for text in self._texts():
            for block in text.blocks():
                yield from tokenizer.sentences(block, text.splitting)

    def _texts(
        self, progress: Progress | None = None, also: Collection[TextKind] = ()
    ) -> Iterator[OpenText]:
        # A line that is a document is no part of a paragraph.
        unwrap = False if self.unwrap is None and self.documents == "line" else self.unwrap
        reading = Reading(self.format, self.encoding, self.column, self.tokenized, unwrap)
        return (reading.open(file, progress, also) for file in self.files)


def read_sentences(
    paths: PathLike | Iterable[PathLike],
    *,
    encoding: str = "utf-8",
    tokenized: bool = False,
    documents: str = "file",
    format: str = "auto",
    column: str | None = None,
    unwrap: bool | None = None,
    lang: str | None = None,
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
        What counts as a document: each "file", or each "line" or record.
    format : str, default "auto"
        "auto" knows plain text, JSON lines, CoNLL-U and `.spacy` files. "sentences" takes each line
        for one sentence of tokens, and "text" reads any file as plain text.
    column : str, optional
        Read this column of a CSV or TSV file, or this key of JSON lines. The default is "text".
    unwrap : bool, optional
        Join the lines of each paragraph. The default is to do so if the text looks hard-wrapped.
    lang : str, optional
        Also know the abbreviations of this language. A model that learns from the files takes it
        as its own, unless it is given one.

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
    Reading(column=column)  # which checks it now, and not when the files are read
    return TextFiles(tuple(files), encoding, tokenized, documents, format, column, unwrap, lang)


def lang_of(sentences: object) -> str | None:
    return sentences.lang if isinstance(sentences, TextFiles) else None
