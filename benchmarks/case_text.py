"""Reading text as people type it: spelling variants beside Snowball, sentences beside spaCy."""

import json
import re
import unicodedata
from functools import cache
from itertools import accumulate, islice

import simplemma
import spacy
import Stemmer

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines

from .harness import case, percent, print_table

PAIRS = 500
SNOWBALL = {"ar": "arabic", "de": "german", "el": "greek", "en": "english", "es": "spanish"}
SNOWBALL |= {"fa": "persian", "fr": "french", "it": "italian", "ro": "romanian", "ru": "russian"}
SNOWBALL |= {"sr": "serbian", "sv": "swedish", "tr": "turkish", "fi": "finnish"}
TREEBANKS = ["en", "de", "fi", "sv", "es", "ru", "pl", "tr", "id", "he", "ar"]

_CYRILLIC = dict(zip("abvgdđežzijklmnoprstćufhcčš", "абвгдђежзијклмнопрстћуфхцчш", strict=True))
_LIGATURES = {"ffi": "ﬃ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}


def _swapped(table):
    pattern = re.compile("|".join(table))
    return lambda word: pattern.sub(lambda found: table[found[0]], word)


def _bare(word):
    letters = unicodedata.normalize("NFD", word)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _capitals(lang):
    """A bare spelling that the dictionary lists is another word, and makes no pair."""

    def respell(word):
        is_variant = _bare(word) != word and not simplemma.is_known(_bare(word), lang)
        return _bare(word).upper() if is_variant else word

    return respell


def _between_letters(marks):
    return lambda word: (
        "".join(a + marks[i % len(marks)] for i, a in enumerate(word[:-1])) + word[-1]
    )


def _elided(article):
    return lambda word: article + word if word[0] in "aeiouéèêh" and len(word) > 3 else word


def _latin_look_alike(word):
    twins = dict(zip("аеорсх", "aeopcx", strict=True))
    return re.sub("[аеорсх]", lambda own: twins[own[0]], word, count=1) if word[3:] else word


KINDS = [
    ("Cedilla for comma", "ro", _swapped({"ș": "ş", "ț": "ţ"})),
    ("Arabic kaf and yeh", "fa", _swapped({"ک": "ك", "ی": "ي"})),
    ("A Latin look-alike", "ru", _latin_look_alike),
    ("Cyrillic for Latin", "sr", _swapped({"lj": "љ", "nj": "њ", "dž": "џ"} | _CYRILLIC)),
    ("е for ё", "ru", _swapped({"ё": "е"})),
    (
        "Capitals without accents",
        "el",
        lambda word: _bare(word).upper() if _bare(word) != word else word,
    ),
    ("Capitals without accents", "fr", _capitals("fr")),
    ("Capitals without accents", "es", lambda word: word if "ñ" in word else _capitals("es")(word)),
    ("Vowel signs", "ar", _between_letters("\u064e\u0650\u0652\u064f")),
    ("Points", "he", _between_letters("\u05b8\u05b0\u05b4")),
    ("Tatweel", "ar", _between_letters("\u0640")),
    ("No zero-width non-joiner", "fa", _swapped({"\u200c": ""})),
    ("Invisible marks", "en", lambda word: f"{word[:2]}\u200b{word[2:]}\u200e"),
    ("Ligatures", "en", _swapped(_LIGATURES)),
    ("oe for œ", "fr", _swapped({"œ": "oe"})),
    ("Wide forms", "en", lambda word: "".join(chr(ord(letter) + 0xFEE0) for letter in word)),
    ("Elided article", "fr", _elided("l’")),
    ("Elided article", "it", _elided("dell'")),
    (
        "Suffix after an apostrophe",
        "tr",
        lambda word: f"{word.title()}'nin" if len(word) > 3 and word[0] not in "iı" else word,
    ),
    ("Suffix after a colon", "fi", lambda word: f"{word.upper()}:ssa"),
]


@cache
def _words(lang):
    return [
        word
        for word in sm.wordfreq_counts(lang)
        if word.strip("\u200c").replace("\u200c", "").isalpha()
    ]


@cache
def _analyzer(lang):
    return sm.train_analyzer(sm.wordfreq_counts(lang))


def _stemmers(lang):
    """Snowball gets lower case, as its users give it. It has no stemmer for Hebrew."""
    ours = _analyzer(lang).stem
    snowball = Stemmer.Stemmer(SNOWBALL[lang]).stemWord if lang in SNOWBALL else None
    return ours, snowball and (lambda word: snowball(word.lower().replace("’", "'"))), str.lower


def _joined(lang, pairs):
    pairs = list(islice(pairs, PAIRS))
    counts = (stem and sum(stem(a) == stem(b) for a, b in pairs) for stem in _stemmers(lang))
    return [lang, len(pairs), *("none" if count is None else count for count in counts)]


def _minimal_pairs(lang):
    """Two words of the dictionary that differ only in marks, and have different lemmas."""
    listed = set(_words(lang))
    for word in _words(lang):
        pair = word, _bare(word)
        if pair[1] != word and pair[1] in listed and all(simplemma.is_known(w, lang) for w in pair):
            first, second = (simplemma.lemmatize(each, lang).lower() for each in pair)
            if first != second:
                yield pair


def _minimal_pair_row(lang):
    pairs = list(islice(_minimal_pairs(lang), PAIRS))
    variants = _analyzer(lang)._rules.orthography.variants
    return [*_joined(lang, pairs), sum(variants.get(bare) == word for word, bare in pairs)]


@case
def spellings(data):
    header = ["Language", "Pairs", "Ours", "Snowball", "Lower case alone"]
    print_table(
        "The commonest pairs of spellings that share a stem",
        ["Variant", *header],
        (
            [kind, *_joined(lang, ((w, v) for w in _words(lang) if (v := respell(w)) != w))]
            for kind, lang, respell in KINDS
        ),
    )
    print_table(
        "Different words that share a stem, though they differ in a mark",
        [*header, "Taken for one spelling"],
        map(_minimal_pair_row, ("sv", "fi", "de", "es", "fr")),
    )
    print_table(
        "The ß that wordfreq's German lacks", ["Tokens", "Right", "As listed"], [_sharp_s(data)]
    )


def _sharp_s(data):
    """Over the tokens of XQuAD's paragraphs that have `ss` or `ß`."""
    listed = {word.casefold(): word for word in sm.wordfreq_counts("de")}
    articles = json.loads("".join(read_lines(data / "applications" / "xquad.de.json.gz")))["data"]
    lines = (paragraph["context"] for article in articles for paragraph in article["paragraphs"])
    tokens = [token.lower() for sentence in sm.split_sentences(lines) for token in sentence]
    tokens = [t for t in tokens if "ss" in t.casefold() and t.casefold() in listed]
    right = sum(listed[token.casefold()] == token for token in tokens)
    return (
        len(tokens),
        percent(right / len(tokens)),
        percent(sum("ß" not in t for t in tokens) / len(tokens)),
    )


@case
def sentences(data):
    print_table(
        "Sentence ends in the treebanks' dev files (F1)",
        [
            "Language",
            "Ours with `lang`",
            "Ours without",
            "spaCy's sentencizer",
            "At every final mark",
        ],
        (_sentence_row(data, lang) for lang in TREEBANKS),
    )


def _sentence_row(data, lang):
    """The sentences that end in a final mark, joined by spaces."""
    lines = read_lines(data / "treebanks" / f"{lang}.dev.conllu.gz")
    texts = (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
    gold = [text for text in texts if text.rstrip("\"”»)' ").endswith((".", "!", "?"))]
    text, nlp = " ".join(gold), spacy.blank(lang)
    nlp.add_pipe("sentencizer")
    systems = [
        map("".join, sm.split_sentences(text, lang=lang)),
        map("".join, sm.split_sentences(text)),
        (sentence.text for sentence in nlp(text).sents),
        re.split(r"(?<=[.!?]) ", text),
    ]

    def ends(sentences):
        return set(accumulate(len("".join(filter(str.isalnum, each))) for each in sentences))

    right = ends(gold)
    return [
        lang,
        *(percent(2 * len(right & own) / (len(right) + len(own))) for own in map(ends, systems)),
    ]
