"""Which script a letter belongs to, by Unicode's Script property."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

import regex

LETTER = regex.compile(r"[\p{L}--\p{Extended_Pictographic}]", regex.VERSION1)

_LEAST_SCRIPT_SHARE = 0.002
# The scripts of the Basic Multilingual Plane. Zyyy is for letters that several scripts share.
_CODES = """
Zyyy Latn Bopo Grek Copt Cyrl Armn Hebr Arab Syrc Thaa Nkoo Samr Mand Deva Beng Guru Gujr Orya Taml
Telu Knda Mlym Sinh Thai Laoo Tibt Mymr Geor Hang Ethi Cher Cans Ogam Runr Tglg Hano Buhd Tagb Khmr
Mong Limb Tale Talu Bugi Lana Bali Sund Batk Lepc Olck Glag Tfng Hani Hira Kana Yiii Lisu Vaii Bamu
Sylo Phag Saur Kali Rjng Java Cham Tavt Mtei
"""
_SCRIPTS = frozenset(_CODES.split())


def script_of(letter: str, among: frozenset[str] = _SCRIPTS) -> str:
    """Unicode's Script property as an ISO 15924 code, or Zzzz if it is not `among` those."""
    if letter.isascii():
        return "Latn"
    found = _script_pattern(among).match(letter)
    return (found and found.lastgroup) or "Zzzz"


@cache
def _script_pattern(codes: frozenset[str]) -> Any:
    return regex.compile("|".join(rf"(?P<{code}>\p{{Script={code}}})" for code in codes))


def main_scripts(counts: Mapping[str, int]) -> tuple[str, ...]:
    """The scripts of these characters, but for those of a few stray foreign words."""
    totals: Counter[str] = Counter()
    for character, count in counts.items():
        if LETTER.match(character):
            totals[script_of(character)] += count
    least = _LEAST_SCRIPT_SHARE * totals.total()
    return tuple(sorted(script for script, total in totals.items() if total >= least))


def is_in_scripts(letter: str, scripts: Collection[str]) -> bool:
    if any(map(str.isupper, scripts)):  # an older model, which goes by the start of Unicode names
        return unicodedata.name(letter, "UNNAMED").replace("-", " ").split()[0] in scripts
    # A pattern of all scripts takes longer to compile than a short text does to segment.
    among = _SCRIPTS if "Zzzz" in scripts else _SCRIPTS.intersection(scripts)
    return script_of(letter, among) in scripts
