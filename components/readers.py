"""Reading plain text, JSONL and `.spacy` files for training."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.util import registry

from spacy_morphs.checks import require_choice
from spacy_morphs.errors import InputError, OptionError, line_error


def read_raw(
    path: str | Path, nlp: Language, encoding: str = "utf-8", format: str = "auto"
) -> Iterator[Doc]:
    """The documents of a file or folder, tokenized by `nlp`."""
    for item in _items(path, nlp, encoding, format):
        yield nlp.make_doc(item if isinstance(item, str) else item.text)


@registry.readers("spacy_morphs.Corpus.v1")
def make_corpus(
    path: str | None, encoding: str = "utf-8", limit: int = 0, format: str = "auto"
) -> Callable[[Language], Iterable[Example]]:
    """Examples, for `[corpora]`. A `.spacy` file keeps its annotation as the reference."""
    if limit < 0:
        raise OptionError(f"limit must be 0 (for none) or more, not {limit}")

    def examples(nlp: Language) -> Iterator[Example]:
        for item in islice(_items(path, nlp, encoding, format), limit or None):
            doc = nlp.make_doc(item if isinstance(item, str) else item.text)
            # Not `doc.copy()`, which takes several times as long as tokenizing again.
            yield Example(doc, nlp.make_doc(item) if isinstance(item, str) else item)

    return examples


@registry.readers("spacy_morphs.RawText.v1")
def make_raw_text(
    path: str | None, encoding: str = "utf-8", format: str = "auto"
) -> Callable[[Language], Iterable[Doc]]:
    """Bare documents, for the `corpus` of a component."""
    return lambda nlp: read_raw(_required(path), nlp, encoding, format)


def _required(path: str | Path | None) -> str | Path:
    if not path:
        raise InputError("there is no text to read. Give its path, as with --paths.raw FILE")
    return path


def _items(
    path: str | Path | None, nlp: Language, encoding: str, format: str
) -> Iterator[str | Doc]:
    from spacy_morphs.io.corpus.json_lines import json_text
    from spacy_morphs.io.corpus.sources import TEXT_FORMATS, as_text, list_files, open_source
    from spacy_morphs.io.corpus.text_kinds import TextKind
    from spacy_morphs.io.files import lines_of

    require_choice("format", format, TEXT_FORMATS)
    for file in list_files([_required(path)]):
        if Path(file).name.lower().endswith(".spacy"):
            yield from _saved_docs(file, nlp)
            continue
        kind, blocks = open_source(file, format, encoding, None)
        if kind not in (
            TextKind.JSON_LINES,
            TextKind.WORDS,
        ):  # a segmenter can learn from bare words
            blocks = as_text(file, kind, blocks)
        for number, line in enumerate(lines_of(blocks), 1):
            text = json_text(line, str(file), number) if kind is TextKind.JSON_LINES else line
            if len(text) > nlp.max_length:
                cause = f"it has over {nlp.max_length:,} characters, which is nlp.max_length"
                raise line_error(str(file), number, cause)
            if text.strip():
                yield text


def _saved_docs(file: object, nlp: Language) -> Iterator[Doc]:
    from spacy_morphs.io.files import read_bytes

    data = read_bytes(str(file))
    try:
        yield from DocBin().from_bytes(data).get_docs(nlp.vocab)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{file} is not a whole DocBin: {error}") from None
