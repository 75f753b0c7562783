"""Running text as sentences of tokens."""

from collections.abc import Iterable, Iterator

from ..errors import InputError
from .tokenizer import tokenizer_for
from .wrapping import unwrapped


def split_sentences(
    text: str | Iterable[str],
    *,
    tokenized: bool = False,
    lang: str | None = None,
    unwrap: bool = False,
) -> Iterator[list[str]]:
    """Split running text into sentences of tokens.

    Parameters
    ----------
    text : str or iterable of str
        A text, or its lines. A line break ends a sentence.
    tokenized : bool, default False
        Take only white space as separating tokens.
    lang : str, optional
        Also know the abbreviations of this language, given as a code such as de.
    unwrap : bool, default False
        Join the lines of each paragraph, so that only a blank line ends a sentence.

    Returns
    -------
    iterator of list of str
        The tokens of each sentence. Punctuation makes tokens of its own.

    Raises
    ------
    InputError
        If a line is not a string.
    """
    tokenizer = tokenizer_for(lang)
    blocks = map(_checked, [text] if isinstance(text, str) else text)
    for block in unwrapped(blocks) if unwrap else blocks:
        yield from tokenizer.sentences(block, bool(tokenized))


def _checked(line: str) -> str:
    if not isinstance(line, str):
        raise InputError(f"lines of text must be strings, not {type(line).__name__}")
    return line
