"""What Unicode says about characters: how they fold, which cluster together, which are letters."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import regex

from ._normalizer import Kind, Trait

HYPHENS = "-\u2010\u2011"

_LEAST_SCRIPT_SHARE = 0.002
# The scripts of the Basic Multilingual Plane. Zyyy is for letters that several scripts share.
_CODES = """
Zyyy Latn Bopo Grek Copt Cyrl Armn Hebr Arab Syrc Thaa Nkoo Samr Mand Deva Beng Guru Gujr Orya Taml
Telu Knda Mlym Sinh Thai Laoo Tibt Mymr Geor Hang Ethi Cher Cans Ogam Runr Tglg Hano Buhd Tagb Khmr
Mong Limb Tale Talu Bugi Lana Bali Sund Batk Lepc Olck Glag Tfng Hani Hira Kana Yiii Lisu Vaii Bamu
Sylo Phag Saur Kali Rjng Java Cham Tavt Mtei
"""
_SCRIPTS = frozenset(_CODES.split())
_APOSTROPHES = "'\u2019\u2018\u02bc"
_INVISIBLE = "\u00ad\u2060\ufeff"  # soft hyphen, word joiner and its older form
_PLAIN_FORMS = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_INVISIBLE))
_DOTLESS_I_LANGUAGES = {"tr", "tur", "az", "aze"}  # as in Unicode's SpecialCasing.txt
_DOTLESS_I = str.maketrans("Iİ", "ıi")

# A few scripts have vowel signs that Unicode leaves out of the grapheme cluster.
_CLUSTER = regex.compile(rf"\X(?:(?=[\p{{M}}{_INVISIBLE}])\X)*")
_MARK = regex.compile(r"[\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}]")
_CONTEXTUAL = regex.compile(
    r"[\P{NFC_QC=Yes}\p{InCB=Linker}\p{GCB=ZWJ}\p{GCB=Prepend}\p{GCB=Regional_Indicator}"
    rf"\p{{GCB=L}}\p{{GCB=V}}\p{{GCB=T}}{_INVISIBLE}]"
)
_LETTER = regex.compile(r"[\p{L}--\p{Extended_Pictographic}]", regex.VERSION1)

# Each kind starts only where a run of its characters does, or a long run would take quadratic time.
_ADDRESS = re.compile(
    r"""
    (?<![\w.+-])
    (?: (?: [a-z][a-z0-9+.-]*:// | www\. ) \S+               # URL
      | (?: mailto: | (?<![%']) ) [\w.%+'-]+ @ [\w-]+ (?: \.[\w-]+ )+  # e-mail
      | (?: [\w-]+ \. )+ [a-z]{2,6} / \S*                     # host and path
      | (?: [\w-]+ \. )+ [a-z]{2,4} (?![\w-]) (?: :\d\S* )?   # bare host, or file name
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING_PUNCTUATION = ".,;:!?'\"”’»>]}"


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
        if _LETTER.match(character):
            totals[script_of(character)] += count
    least = _LEAST_SCRIPT_SHARE * totals.total()
    return tuple(sorted(script for script, total in totals.items() if total >= least))


def _is_in_scripts(letter: str, scripts: Collection[str]) -> bool:
    if any(map(str.isupper, scripts)):  # an older model, which goes by the start of Unicode names
        return unicodedata.name(letter, "UNNAMED").replace("-", " ").split()[0] in scripts
    # A pattern of all scripts takes longer to compile than a short text does to segment.
    among = _SCRIPTS if "Zzzz" in scripts else _SCRIPTS.intersection(scripts)
    return script_of(letter, among) in scripts


def find_addresses(text: str) -> Iterator[tuple[int, int]]:
    """The spans of URLs and e-mail addresses."""
    for match in _ADDRESS.finditer(text):
        closing = _CLOSING_PUNCTUATION + ("" if "(" in match[0] else ")")
        yield match.start(), match.start() + len(match[0].rstrip(closing))


class Characters:
    """Answers the normalizer's questions, for one choice of folding."""

    def __init__(
        self,
        *,
        lang: str | None = None,
        fold_case: bool = True,
        normalize: bool = True,
        force_split: str = HYPHENS,
        no_split: str | None = None,
        protect: bool = True,
        scripts: Collection[str] | None = None,
    ) -> None:
        self.no_split = None if no_split is None else re.compile(no_split)
        self._dotless_i = re.split("[-_]", (lang or "").lower())[0] in _DOTLESS_I_LANGUAGES
        self._fold_case = fold_case
        self._normalize = normalize
        self._protect = protect
        self._scripts = scripts
        self._alone = {self.fold(character) for character in force_split}
        self._fold_cluster = lru_cache(1 << 14)(self._split_folded)

    def fold(self, text: str) -> str:
        folded = text.translate(_PLAIN_FORMS) or text if self._normalize else text
        if self._fold_case:
            if self._dotless_i:
                folded = self._in_form("NFC", folded).translate(_DOTLESS_I)
            folded = self._in_form("NFD", folded).casefold()
        return self._in_form("NFC", folded)

    def describe(self, character: str) -> int:
        """The folded code point, its kind and its traits, packed as _normalizer.pxd says."""
        folded = self.fold(character)
        description = ord(folded[0]) + self._kind(folded[0]) * Trait.KIND_UNIT
        if len(folded) > 1:
            return description + Trait.COMPLEX
        if not self._protect:
            return description
        if _CONTEXTUAL.match(character):
            return description + Trait.COMPLEX
        if _MARK.match(character):
            description += Trait.MARK + Trait.ORDERED * bool(unicodedata.combining(character))
        return description

    def find_addresses(self, text: str) -> Iterator[tuple[int, int]]:
        return find_addresses(text) if self._protect else iter(())

    def fold_clusters(self, text: str) -> list[tuple[int, tuple[str, ...]]]:
        """Each grapheme cluster's width, and the clusters that it folds to: ß gives two."""
        return list(map(self._fold_cluster, self._clusters(text)))

    def _split_folded(self, cluster: str) -> tuple[int, tuple[str, ...]]:
        return len(cluster), tuple(self._clusters(self.fold(cluster)))

    def _clusters(self, text: str) -> list[str]:
        return _CLUSTER.findall(text) if self._protect else list(text)

    def _in_form(self, form: str, text: str) -> str:
        return unicodedata.normalize(form, text) if self._normalize else text  # type: ignore[arg-type]

    def _kind(self, character: str) -> Kind:
        if character in self._alone:
            return Kind.ALONE
        if not self._protect:
            return Kind.LETTER
        if character in _APOSTROPHES + HYPHENS:  # a hyphen that need not stand alone
            return Kind.APOSTROPHE
        if _LETTER.match(character):
            known = self._scripts is None or _is_in_scripts(character, self._scripts)
            return Kind.LETTER if known else Kind.FOREIGN
        if character.isnumeric():
            return Kind.DIGIT
        return Kind.SPACE if character.isspace() else Kind.SYMBOL


def has_special_letters(text: str) -> bool:
    """Whether folding would misspell it, as it does ß."""
    return not text.isascii() and text.casefold() != text.lower()
