"""The list of words that a model of word order saves."""

from .._core.strings import StringTable
from ..io.model_file import ModelFile
from ..models.options import FoldingOptions
from ..text._normalizer import MAX_WORD_LENGTH
from ..text._numbering import Numberer


def index_words(words: list[str], options: FoldingOptions) -> StringTable:
    """Their folded forms. Word 0 is the empty string."""
    numberer = Numberer(options.normalizer, options.tokenizer)
    numberer.add_tokens(words[1:])
    return numberer.words


def write_words(file: ModelFile, words: list[str]) -> None:
    file.put_strings("words", words[1:])


def read_words(file: ModelFile, options: FoldingOptions) -> tuple[list[str], StringTable]:
    words = ["", *file.strings("words")]
    file.require(max(map(len, words)) <= MAX_WORD_LENGTH, "one of its words is too long")
    table = index_words(words, options)
    file.require(len(table) == len(words), "one of its words is blank or there twice")
    return words, table
