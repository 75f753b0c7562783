"""Patterns as text: words between spaces, and `_` for the slot."""

import re

from .level import Level

SLOT = "_"

_SPECIAL = re.compile(r"[\\\s]|^_$")
# displaCy puts a label into its page unescaped. These could start a tag or an entity there.
_MARKUP = re.compile(r"<(?=[A-Za-z/!?])|&(?=[A-Za-z#])")


def pattern_words(level: Level, words: list[str]) -> list[tuple[str | None, ...]]:
    """With None for the slot."""
    rows = zip(level.patterns.tolist(), level.lengths.tolist(), strict=True)
    return [tuple([words[atom] or None for atom in row[:length]]) for row, length in rows]


def label(words: tuple[str | None, ...]) -> str:
    """A backslash marks white space within a word, the word `_`, and itself.

    One also follows a `<` or `&` that HTML could read as markup.
    """
    return " ".join([SLOT if word is None else _escape(word) for word in words])


def _escape(word: str) -> str:
    if word.isalnum() or not (_SPECIAL.search(word) or _MARKUP.search(word)):
        return word
    return _MARKUP.sub(r"\g<0>\\", _SPECIAL.sub(r"\\\g<0>", word))
