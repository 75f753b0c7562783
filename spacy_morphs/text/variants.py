"""Spellings that a reader takes for one word, by Unicode's properties and a few small tables.

Noise, such as an invisible mark or a look-alike letter, is no part of a word and is never shown.
A true variant, such as ё beside е, is shown as it is written, and is folded only in a lookup key.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping

import regex

Letters = Mapping[str, str]
"""For each letter that another keyboard types, the one that the language has."""

INVISIBLE = r"[\p{Default_Ignorable_Code_Point}--[\U000e0020-\U000e007f]]"  # tags make up flags
JOINERS = "\u200c\u200d"
# Vowel signs and points that most writers leave out, tatweel, and Armenian's marks of stress.
_HEBREW_POINTS = r"\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_ARABIC_SIGNS = r"\u0610-\u061a\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06dc\u06df-\u06ed"
_ARABIC_SIGNS += r"\ufc5e-\ufc63\ufcf2-\ufcf4\ufe70-\ufe7f"  # their presentation forms
_OTHER_OPTIONAL = r"\u0640\u07fa\u0730-\u074a\u055b\u055c\u055e"
_WRITES_ALL_SIGNS = ("yi", "ks")

_PLAIN_PUNCTUATION = (
    dict.fromkeys("\u2019\u2018\u02bc\u00b4\u201b\u2032\uff07\u05f3", "'")
    | dict.fromkeys("\u2010\u2011\u05be", "-")
    | {"\u05f4": '"', "\u2219": "\u00b7", "\u2027": "\u00b7", "\u0671": "\u0627"}
)
_PRESENTATION = re.compile("<(?:wide|narrow|font|compat|initial|medial|final|isolated)>")
# Their compatibility forms are no spelling of theirs: և, Thai and Lao's AM, and Hangul letters.
_OWN_LETTERS = re.compile("[\u0587\u0e33\u0eb3\u3131-\u318e]")

# The first of each pair is the default, but in the languages beside it.
_ARABIC_KEYBOARD_IS_FOREIGN = ("fa", "ur", "pa", "ckb", "prs")
_KEYBOARD_PAIRS = {
    ("ş", "ș"): ("ro",),
    ("ţ", "ț"): ("ro",),
    ("ك", "ک"): (*_ARABIC_KEYBOARD_IS_FOREIGN, "ps"),
    ("ي", "ی"): _ARABIC_KEYBOARD_IS_FOREIGN,
    ("ه", "ہ"): ("ur", "pa"),
}
_SERBO_CROATIAN = ("sr", "sh", "hr", "bs", "cnr", "hbs")
_SERBIAN_LATIN = dict(
    zip(
        "абвгдђежзијклљмнњопрстћуфхцчџш",
        [*"abvgdđežzijkl", "lj", "m", "n", "nj", *"oprstćufhcč", "dž", "š"],
        strict=True,
    )
)
_LEAST_LATIN_SHARE = 0.5

_AS_CYRILLIC = dict(
    zip("ABCEHIJKMOPSTXYaceijopsxyëËïÏáéóý", "АВСЕНІЈКМОРЅТХУасеіјорѕхуёЁїЇаеоу", strict=True)
)
_AS_GREEK = dict(zip("ABEHIKMNOPTXYZovó", "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖονό", strict=True))
_AS_LATIN = {
    twin: own for table in (_AS_CYRILLIC, _AS_GREEK) for own, twin in [*table.items()][::-1]
}
_ALPHABETS = (
    (re.compile("[\u0400-\u052f]"), _AS_CYRILLIC),
    (re.compile("[\u0386-\u03ff\u1f00-\u1ffc]"), _AS_GREEK),
    (re.compile("[A-Za-z\u00c0-\u024f]"), _AS_LATIN),
)
_GREEK_OR_CYRILLIC = re.compile("[\u0386-\u052f]")
_LETTER_RUN = re.compile(r"[^\W\d_]{2,}")

_STRESS = re.compile("(?<=[аеёиоуыэюяіїєъАЕЁИОУЫЭЮЯІЇЄЪ])[\u0300\u0301]|(?<=[iه])[\u0307\u0654]")
_LOOSE_JOINERS = re.compile(
    f"(?<![\u0600-\u0dff])[{JOINERS}]+|[{JOINERS}]+(?![\u0600-\u0dff])"
)  # they shape letters only from Arabic to Sinhala
# In NFD, after any marks below. Greek capitals have no accents.
_GREEK_ACCENTS = "([Α-ω][\u0316-\u0333]*)[\u0300\u0301\u0308\u0313\u0314\u0342]+"
_YO = "([еЕ][\u0316-\u0333]*)\u0308"
_KEY_LETTERS = str.maketrans({"œ": "oe", "Œ": "OE"} | dict.fromkeys(JOINERS))


class LazyTable(dict[int, str]):
    """For `str.translate`. It asks about each character once."""

    def __init__(self, replace: Callable[[str], str]) -> None:
        self._replace = replace

    def __missing__(self, code: int) -> str:
        self[code] = found = self._replace(chr(code))
        return found


class Variants:
    """The spelling variants of one language, or those of any if `language` is empty."""

    def __init__(self, language: str, letters: Letters | None = None) -> None:
        self._letters = usual_letters(language, {}) if letters is None else letters
        signs = "" if language in _WRITES_ALL_SIGNS else _HEBREW_POINTS + _ARABIC_SIGNS
        self.ignored = regex.compile(f"[{INVISIBLE}{signs}{_OTHER_OPTIONAL}]", regex.VERSION1)
        """The characters that are in no key."""
        self._noise = LazyTable(self._without_noise)
        marks = [_GREEK_ACCENTS] * (language != "grc") + [_YO] * (language != "be")
        cyrillic = "" if "а" in self._letters else "|[\u0400-\u045f]*"
        self.is_tidy = re.compile(f"[!-~]*|[\u0388-\u03ce]*{cyrillic}").fullmatch
        """A quick test that passes most words of three alphabets."""
        self._optional_marks = re.compile("|".join(marks))

    def tidy(self, text: str) -> str:
        """In NFC, without noise."""
        if text.isascii():
            return text
        # Letters are replaced once more, as composing can make them.
        text = unicodedata.normalize("NFC", text.translate(self._noise)).translate(self._noise)
        return _LOOSE_JOINERS.sub("", _STRESS.sub("", text))

    def as_key(self, tidied: str) -> str:
        if tidied.isascii():
            return tidied
        decomposed = unicodedata.normalize("NFD", _STRESS.sub("", tidied).translate(_KEY_LETTERS))
        return unicodedata.normalize("NFC", self._optional_marks.sub(_kept_group, decomposed))

    def _without_noise(self, character: str) -> str:
        if self.ignored.match(character):
            return character if character in JOINERS else ""
        if _PRESENTATION.match(unicodedata.decomposition(character)) and character.isalnum():
            plain = unicodedata.normalize("NFKC", character)
            # Not ⑴, nor a ligature of a whole phrase.
            is_letters = not any(each.isspace() or each in "(.,/" for each in plain)
            if is_letters and len(plain) <= 3 and not _OWN_LETTERS.match(character):
                return plain.translate(self._noise) or character
        if character == "ۀ":
            character = "ه"
        if (small := character.lower()) in self._letters:
            usual = self._letters[small]
            return usual if small == character else usual.capitalize()
        return _PLAIN_PUNCTUATION.get(character, character)


def usual_letters(language: str, counts: Mapping[str, int]) -> dict[str, str]:
    """Of two look-alikes, the commoner in `counts` stands for both, or else the language's."""
    letters: dict[str, str] = {}
    for (first, second), languages in _KEYBOARD_PAIRS.items():
        lead = counts.get(second, 0) - counts.get(first, 0)
        is_second = lead > 0 if lead else language in languages
        letters |= {first: second} if is_second else {second: first}
    if language == "ps":  # it has both
        letters.pop("ي", None)
        letters.pop("ی", None)
    elif "ي" in letters:
        letters["ى"] = "ی"
    if language == "uz":
        letters["ʻ"] = "'"
    if language in _SERBO_CROATIAN:
        latin = sum(counts.get(letter, 0) for letter in _SERBIAN_LATIN.values())
        if latin > _LEAST_LATIN_SHARE * sum(counts.values()):
            letters |= _SERBIAN_LATIN
    return letters


def in_one_alphabet(text: str) -> str:
    """Latin, Greek and Cyrillic look-alikes give way to the rest of their word, one for one."""
    return _LETTER_RUN.sub(_unmixed, text) if _GREEK_OR_CYRILLIC.search(text) else text


def alphabet_of(letter: str) -> int:
    """0 for Cyrillic, 1 for Greek, 2 for Latin, and -1 for any other."""
    return next((i for i, (own, _) in enumerate(_ALPHABETS) if own.match(letter)), -1)


def _kept_group(found: re.Match[str]) -> str:
    return found[found.lastindex or 0]


def _unmixed(run: re.Match[str]) -> str:
    word, choices = run[0], []
    for own, twins in _ALPHABETS:
        strangers = own.sub("", word)
        if not strangers:
            return word
        if len(strangers) < len(word) and all(letter in twins for letter in strangers):
            choices.append((len(strangers), "".join(twins.get(each, each) for each in word)))
    return min(choices)[1] if choices else word
