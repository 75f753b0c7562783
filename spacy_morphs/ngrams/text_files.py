"""The sentences of files, each as a line of tokens, which is how a model reads quickest."""

from collections.abc import Iterator

from ..errors import InputError
from ..io.corpus.reading import OpenText
from ..io.corpus.sentences import TextFiles
from ..io.corpus.text_kinds import TextKind
from ..io.files import lines_of, source_name
from ..io.tables.word_lists import parse_counts
from ..text._tokenizer import Splitting, Tokenizer
from .marks import guess_marker
from .tokens import RESERVED

_SAMPLED_CHARACTERS = 1 << 16


def file_sentences(files: TextFiles, tokenizer: Tokenizer, marker: str = "auto") -> Iterator[str]:
    """Text that is cut into morphs, or has <s> or <unk>, was prepared for a model and is kept so.

    A word list gives each of its words once, and needs the format `counts` if it has counts.
    """
    texts = files._texts(also=(TextKind.WORDS, TextKind.COUNTS))
    for file, text in zip(files.files, texts, strict=True):
        if text.kind is TextKind.WORDS:  # letters and morphs can be learned from it
            yield from lines_of(text.blocks())
        elif text.kind is not TextKind.COUNTS:
            yield from _sentences(text, tokenizer, marker)
        elif files.format == "counts":
            yield from sorted(parse_counts(lines_of(text.blocks()), source_name(file)))
        else:
            raise InputError(
                f"{source_name(file)} looks like a word list, and n-grams need running text. "
                "Pass --format counts to learn from each word once, or --format text to take "
                "the lines as text"
            )


def _sentences(text: OpenText, tokenizer: Tokenizer, marker: str) -> Iterator[str]:
    splitting = None
    for block in text.blocks():
        if splitting is None and not block.isspace():
            splitting = Splitting.AS_LINES if _is_prepared(block, marker) else text.splitting
        if splitting in (None, Splitting.AS_LINES):
            yield from lines_of([block])
        else:
            yield from tokenizer.sentence_lines(block, splitting)


def _is_prepared(block: str, marker: str) -> bool:
    tokens = {*block[:_SAMPLED_CHARACTERS].split()}
    marker = guess_marker([*RESERVED, *tokens]) if marker == "auto" else marker
    return marker != "none" or not tokens.isdisjoint(RESERVED)
