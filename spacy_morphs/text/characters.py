"""What Unicode says about characters: how they fold, which cluster together, which are letters."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import Any

import regex

from ._normalizer import Kind, Trait
from .addresses import find_addresses
from .scripts import LETTER, is_in_scripts
from .variants import JOINERS, LazyTable, Letters, Variants, alphabet_of, in_one_alphabet

TEXT_RULES = 2
"""The latest version of the rules. A model keeps the one that it was trained under."""
HYPHENS = "-\u2010\u2011"

_APOSTROPHES = "'\u2019\u2018\u02bc"
# All that version 1 ignores: the soft hyphen, and the word joiner in its two forms.
_FIRST_INVISIBLE = "\u00ad\u2060\ufeff"
_FIRST_FORMS = str.maketrans(dict.fromkeys(_APOSTROPHES, "'") | dict.fromkeys(_FIRST_INVISIBLE))
_DOTLESS_I_LANGUAGES = {"tr", "tur", "az", "aze"}  # as in Unicode's SpecialCasing.txt
_DOTLESS_I = str.maketrans("Iİ", "ıi")
_ALPHABET_TRAITS = (Trait.LIKE_LATIN, Trait.LIKE_LATIN, Trait.LATIN, 0)

_MARK = regex.compile(r"[\p{M}\p{GCB=Extend}\p{GCB=SpacingMark}]")
_VOWEL_SIGN = regex.compile(r"(?=\p{M})\p{InSC=Vowel_Dependent}")
_LINKER = regex.compile(r"(?=\p{M})\p{InCB=Linker}")
_CONTEXTUAL = regex.compile(
    r"[\P{NFC_QC=Yes}\p{InCB=Linker}\p{GCB=ZWJ}\p{GCB=Prepend}\p{GCB=Regional_Indicator}"
    rf"\p{{GCB=L}}\p{{GCB=V}}\p{{GCB=T}}{_FIRST_INVISIBLE}]"
)
_MAY_BE_VARIANT = re.compile("[œŒёЁ\u0308\u0370-\u03ff\u1f00-\u1fff\u200c\u200d]")


def language_of(lang: str | None) -> str:
    """`pt` for `pt-BR`, and nothing for None."""
    return re.split("[-_]", (lang or "").lower())[0]


class Characters:
    """Answers the normalizer's questions, for one choice of folding."""

    def __init__(
        self,
        *,
        lang: str | None = None,
        fold_case: bool = True,
        normalize: bool = True,
        text_rules: int = TEXT_RULES,
        force_split: str = HYPHENS,
        no_split: str | None = None,
        protect: bool = True,
        scripts: Collection[str] | None = None,
        letters: Letters | None = None,
    ) -> None:
        self.text_rules = text_rules
        self.no_split = None if no_split is None else re.compile(no_split)
        self._dotless_i = language_of(lang) in _DOTLESS_I_LANGUAGES
        self._fold_case = fold_case
        self._normalize = normalize
        self._protect = protect
        self._scripts = scripts
        has_variants = normalize and text_rules > 1
        self._variants = Variants(language_of(lang), letters) if has_variants else None
        self._keys = LazyTable(lambda each: "" if each in JOINERS else self.fold(each))
        self._alone = {self.fold(character) for character in force_split}
        self._fold_cluster = lru_cache(1 << 14)(self._split_folded)

    def fold(self, text: str) -> str:
        """The lookup key. Text that is all noise is its own."""
        if self._variants:
            tidied = self._variants.tidy(text)
            if self._fold_case and not self._dotless_i:
                tidied = tidied.replace("İ", "i")
            return self._variants.as_key(self._caseless(tidied)) or text
        return self._caseless(text.translate(_FIRST_FORMS) or text if self._normalize else text)

    def spell(self, text: str) -> str:
        """As a word is shown: like its key, but with letters such as ß, ё and ά."""
        if not self._variants:
            return self.tidy(text.lower() if self._fold_case or self.text_rules == 1 else text)
        tidied = self.tidy(text)
        if self._fold_case and not self._dotless_i and self._variants.is_tidy(tidied):
            return tidied.lower()
        if not self._fold_case:
            return tidied
        return self.tidy((tidied.translate(_DOTLESS_I) if self._dotless_i else tidied).lower())

    def tidy(self, text: str) -> str:
        """As it is written, but in NFC and without noise."""
        if not self._variants:
            return unicodedata.normalize("NFC", text)
        if self._variants.is_tidy(text):
            return text
        return self._variants.tidy(in_one_alphabet(text)) or text

    def is_respelled(self, text: str) -> bool:
        """Whether its key would misspell it."""
        if text.isascii():
            return False
        if not self._variants:
            return has_special_letters(text)
        if not (_MAY_BE_VARIANT.search(text) or has_special_letters(text)):
            return False
        spelled = self.spell(text)
        return spelled.translate(self._keys) != spelled

    def describe(self, character: str) -> int:
        """The folded code point, its kind and its traits, packed as _normalizer.pxd says."""
        folded = self.fold(character)
        description = ord(folded[0]) + self._kind(folded[0]) * Trait.KIND_UNIT
        if len(folded) > 1:
            return description + Trait.COMPLEX
        if not self._protect:
            return description
        if character.isascii():
            return description + Trait.LATIN * (bool(self._variants) and character.isalpha())
        if self._variants:
            if self._variants.ignored.match(character):
                return description + Trait.IGNORED
            if folded == character and (traits := _indic_traits(character)):
                return description + Trait.MARK + traits
            if _CONTEXTUAL.match(folded):
                return description + Trait.COMPLEX
            description += _ALPHABET_TRAITS[alphabet_of(character)] * character.isalpha()
        if _CONTEXTUAL.match(character):
            return description + Trait.COMPLEX
        if _MARK.match(character):
            description += Trait.MARK + Trait.ORDERED * bool(unicodedata.combining(character))
            description += Trait.VOWEL_SIGN * self._is_vowel_sign(character)
        return description

    def find_addresses(self, text: str) -> Iterator[tuple[int, int]]:
        return find_addresses(text) if self._protect else iter(())

    def fold_clusters(self, text: str) -> list[tuple[int, tuple[str, ...]]]:
        """Each cluster's width, and the clusters that it folds to: ß gives two."""
        text = in_one_alphabet(text) if self._variants else text
        return list(map(self._fold_cluster, self._clusters(text)))

    def _caseless(self, text: str) -> str:
        if self._fold_case:
            if self._dotless_i:
                text = self._in_form("NFC", text).translate(_DOTLESS_I)
            text = self._in_form("NFD", text).casefold()
        return self._in_form("NFC", text)

    def _split_folded(self, cluster: str) -> tuple[int, tuple[str, ...]]:
        return len(cluster), tuple(self._clusters(self.fold(cluster)))

    def _clusters(self, text: str) -> list[str]:
        """Grapheme clusters, but that a letter's dependent vowel signs make one of their own."""
        if not self._protect:
            return list(text)
        clusters: list[str] = self._cluster.findall(text)
        if self.text_rules == 1 or not _VOWEL_SIGN.search(text):
            return clusters
        return [part for cluster in clusters for part in _parted_at_vowel_sign(cluster)]

    @cached_property
    def _cluster(self) -> Any:
        # A few scripts have vowel signs that Unicode leaves out of the grapheme cluster.
        ignored = self._variants.ignored.pattern if self._variants else f"[{_FIRST_INVISIBLE}]"
        before = f"(?:^{ignored}+)?" if self._variants else ""
        # Over a long run of flags, `\X` alone takes quadratic time.
        first = r"(?:\p{Regional_Indicator}{2}|\X)" if self._variants else r"\X"
        return regex.compile(rf"{before}{first}(?:(?=\p{{M}}|{ignored})\X)*", regex.VERSION1)

    def _in_form(self, form: str, text: str) -> str:
        return unicodedata.normalize(form, text) if self._normalize else text  # type: ignore[arg-type]

    def _is_vowel_sign(self, character: str) -> bool:
        return self.text_rules > 1 and bool(_VOWEL_SIGN.match(character))

    def _kind(self, character: str) -> Kind:
        if character in self._alone:
            return Kind.ALONE
        if not self._protect:
            return Kind.LETTER
        if character in _APOSTROPHES + HYPHENS:  # a hyphen that need not stand alone
            return Kind.APOSTROPHE
        if LETTER.match(character) or self._is_vowel_sign(character):
            known = self._scripts is None or is_in_scripts(character, self._scripts)
            return Kind.LETTER if known else Kind.FOREIGN
        if character.isnumeric():
            return Kind.DIGIT
        return Kind.SPACE if character.isspace() else Kind.SYMBOL


def has_special_letters(text: str) -> bool:
    """Whether case folding would misspell it, as it does ß."""
    return not text.isascii() and text.casefold() != text.lower()


def _indic_traits(mark: str) -> int:
    """Those that let the kernel fold a virama or a part of a vowel, as it does other marks."""
    if _LINKER.match(mark):
        return Trait.LINKER + Trait.ORDERED
    if not _VOWEL_SIGN.match(mark):
        return 0
    block = map(chr, range(ord(mark) & ~0x7F, (ord(mark) | 0x7F) + 1))
    spellings = (unicodedata.normalize("NFD", each) for each in block)
    vowels = [parts for parts in spellings if len(parts) > 1 and mark in parts]
    is_part = vowels and all(_VOWEL_SIGN.match(parts) for parts in vowels)
    return Trait.VOWEL_SIGN + Trait.ORDERED if is_part else 0


def _parted_at_vowel_sign(cluster: str) -> tuple[str, ...]:
    sign = _VOWEL_SIGN.search(cluster, 1)
    if not sign or not any(map(LETTER.match, cluster[: sign.start()])):
        return (cluster,)
    letter, signs = cluster[: sign.start()], cluster[sign.start() :]
    # A few signs compose with their letter, as in Burmese ဦ.
    composed = [unicodedata.normalize("NFC", part) for part in (cluster, letter, signs)]
    return (letter, signs) if composed[0] == composed[1] + composed[2] else (cluster,)
