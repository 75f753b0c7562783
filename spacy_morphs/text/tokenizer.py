"""The tokenizer of each language and version of the text rules."""

import json
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import regex

from ..errors import OptionError
from ._normalizer import Normalizer, Trait
from ._tokenizer import Property, Tokenizer
from .characters import TEXT_RULES, Characters, language_of
from .variants import INVISIBLE

_PROPERTIES = {
    Property.EXTENDS: rf"[\p{{M}}\p{{GCB=Extend}}\p{{GCB=SpacingMark}}{INVISIBLE}]",
    Property.INVISIBLE: INVISIBLE,
    Property.PICTOGRAPH: r"\p{Extended_Pictographic}",
    Property.REGIONAL: r"\p{Regional_Indicator}",
    Property.TERMINAL: r"[\p{Sentence_Terminal}…]",
    Property.CLOSES: r"\p{Pe}",
    Property.OPENS: r"[\p{Ps}¿¡]",
    Property.FINAL_QUOTE: r"\p{Pf}",
    Property.PAUSES: r"[\p{Sentence_Break=SContinue}--\p{Pd}]",
    Property.UNSPACED: r"\p{Line_Break=SA}",
    Property.WORDLIKE: r"\w",
}
# Each is an abbreviation with a stop, in a language that is named. Text in none may be symbols.
_LONE_LETTERS = "abcdefghijklmnopqrstuvwxyzвгджзклмнпрстч"
_SAME_LANGUAGES = {"no": "nb"}


def tokenizer_for(lang: str | None = None, text_rules: int = TEXT_RULES) -> Tokenizer:
    """A language adds its abbreviations, and Greek its question mark."""
    if not isinstance(lang, str | None):
        raise OptionError(f"lang must be a str, not {lang!r}")
    language = language_of(lang)
    return _tokenizer(_SAME_LANGUAGES.get(language, language) * (text_rules > 1), text_rules)


@lru_cache(16)
def _tokenizer(language: str, text_rules: int) -> Tokenizer:
    characters = Characters(text_rules=text_rules)
    if text_rules == 1:
        return Tokenizer(Normalizer(characters), partial(_first_properties, characters))
    table = json.loads(Path(__file__).with_name("abbreviations.json").read_bytes())
    listed = f"{table['abbreviations']['']} {table['abbreviations'].get(language, '')}".split()
    # One can start a sentence, or be in a heading.
    cased = {form for text in listed for form in (text, text[0].upper() + text[1:], text.upper())}
    cased.update(f"{letter}." for letter in _LONE_LETTERS if language)
    describe = _greek_properties if language == "el" else _properties
    return Tokenizer(Normalizer(characters), describe, cased, language in table["ordinals"])


def _properties(character: str) -> int:
    found = _property_pattern().match(character).groups()
    return Property.DESCRIBED + sum(p for p, has in zip(_PROPERTIES, found, strict=True) if has)


def _greek_properties(character: str) -> int:
    """Its question mark is typed as a semicolon."""
    return _properties("?" if character in ";\u037e" else character)


def _first_properties(characters: Characters, character: str) -> int:
    extends = Property.EXTENDS * bool(characters.describe(character) & Trait.MARK)
    kept = Property.DESCRIBED | Property.TERMINAL | Property.WORDLIKE
    return extends | _properties(character) & kept


@cache
def _property_pattern() -> Any:
    return regex.compile("".join(f"(?=({each})?)" for each in _PROPERTIES.values()), regex.VERSION1)
