"""Reading running text, in any of its formats, for training."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

from spacy_morphs.checks import require_choice
from spacy_morphs.errors import InputError, OptionError, line_error


def read_raw(
    path: str | Path,
    nlp: Language,
    encoding: str = "utf-8",
    format: str = "auto",
    column: str | None = None,
    unwrap: bool | None = None,
) -> Iterator[Doc]:
    """The documents of a file or folder, tokenized by `nlp`."""
    for item in _items(path, nlp, encoding, format, column, unwrap):
        yield nlp.make_doc(item if isinstance(item, str) else item.text)


@registry.readers("spacy_morphs.Corpus.v1")
def make_corpus(
    path: str | None,
    encoding: str = "utf-8",
    limit: int = 0,
    format: str = "auto",
    column: str | None = None,
    unwrap: bool | None = None,
) -> Callable[[Language], Iterable[Example]]:
    """Examples, for `[corpora]`. A `.spacy` file keeps its annotation as the reference."""
    if limit < 0:
        raise OptionError(f"limit must be 0 (for none) or more, not {limit}")

    def examples(nlp: Language) -> Iterator[Example]:
        for item in islice(_items(path, nlp, encoding, format, column, unwrap), limit or None):
            doc = nlp.make_doc(item if isinstance(item, str) else item.text)
            # Not `doc.copy()`, which takes several times as long as tokenizing again.
            yield Example(doc, nlp.make_doc(item) if isinstance(item, str) else item)

    return examples


@registry.readers("spacy_morphs.RawText.v1")
def make_raw_text(
    path: str | None,
    encoding: str = "utf-8",
    format: str = "auto",
    column: str | None = None,
    unwrap: bool | None = None,
) -> Callable[[Language], Iterable[Doc]]:
    """Bare documents, for the `corpus` of a component."""
    return lambda nlp: read_raw(_required(path), nlp, encoding, format, column, unwrap)


def _required(path: str | Path | None) -> str | Path:
    if not path:
        raise InputError("there is no text to read. Give its path, as with --paths.raw FILE")
    return path


def _items(
    path: str | Path | None,
    nlp: Language,
    encoding: str,
    format: str,
    column: str | None,
    unwrap: bool | None,
) -> Iterator[str | Doc]:
    from spacy_morphs.io.corpus.doc_bins import saved_docs
    from spacy_morphs.io.corpus.reading import TEXT_FORMATS, Reading
    from spacy_morphs.io.corpus.sources import list_files
    from spacy_morphs.io.corpus.text_kinds import TextKind

    require_choice("format", format, TEXT_FORMATS)
    reading = Reading(format, encoding, column, unwrap=unwrap)
    for file in list_files([_required(path)]):
        opened = reading.open(file, also=[TextKind.WORDS])  # a segmenter can learn from bare words
        if opened.kind is TextKind.DOC_BIN:
            yield from saved_docs(file, nlp.vocab)
            continue
        for number, text in enumerate(chain.from_iterable(opened.lines()), 1):
            if len(text) > nlp.max_length:
                cause = f"it has over {nlp.max_length:,} characters, which is nlp.max_length"
                raise line_error(str(file), number, cause)
            if text.strip():
                yield _sentence(nlp, text.split()) if opened.splitting else text


def _sentence(nlp: Language, words: list[str]) -> Doc:
    """Whose tokens are given, and which is one sentence whatever they are."""
    starts: list[bool | int | None] = [True, *[False] * (len(words) - 1)]
    return Doc(nlp.vocab, words, sent_starts=starts)
