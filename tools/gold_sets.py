"""The word lists and labelled words of the data folder, in one spelling per language."""

import csv
import random
from collections import Counter, defaultdict
from itertools import islice
from pathlib import Path

import spacy_morphs as sm
from spacy_morphs.io.files import read_lines

LANGUAGES = ["en", "fi", "tr", "de", "cs", "id", "ka", "ady", "zu"]
# The German gold standard writes out umlauts, and the German word list does not.
_GOLD_SPELLING = {"de": str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})}
# The Turkish Morpho Challenge files write six letters as capitals.
GOLD_CAPITALS = {"tr": dict(zip("çğıöşü", "CGIOSU", strict=True))}


def word_counts(data, lang, size=None):
    """The commonest `size` words, or all."""
    if lang == "hu":
        counts = sm.wordfreq_counts(lang)
    else:
        counts = sm.read_counts(data / "wordlists" / f"{lang}.txt.gz")
    if lang in _GOLD_SPELLING:
        respelled = Counter()
        for word, count in counts.items():
            respelled[word.translate(_GOLD_SPELLING[lang])] += count
        counts = respelled
    return dict(islice(counts.items(), size))


def labelled_words(data, lang, part, size=None):
    gold = sm.read_annotations(data / "segmentation" / f"{lang}.{part}.tsv")
    return dict(islice(gold.items(), size))


def fitting_words(data, lang):
    """The train file, or the dev file where there is none. Hungarian is never reported."""
    if lang == "hu":
        gold = sm.read_annotations(data / "canonical" / "hun.word.dev.tsv.gz")
        words = [w for w in gold if w.isalpha() and w.islower() and "".join(gold[w][0]) == w]
        return {word: gold[word][:1] for word in random.Random(0).sample(words, 1000)}
    has_train = (data / "segmentation" / f"{lang}.train.tsv").exists()
    return labelled_words(data, lang, "train" if has_train else "dev")


def common_words():
    """Model-labelled cuts of very common words, which gold standards drawn from word types lack.

    The words are a sample of the first 1,600 in wordfreq's lists, so the table is under CC BY-SA
    4.0 as they are (Robyn Speer). Only joints that a speaker of today would see are cut.
    """
    found = defaultdict(dict)
    with Path(__file__).with_name("common_words.tsv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            found[row["language"]][row["word"]] = [row["morphs"].split()]
    return found


def treebank_lemmas(data, lang, part):
    """The commonest lemma of each alphabetic noun, verb and adjective, all in lower case."""
    lemmas = defaultdict(Counter)
    for line in read_lines(data / "treebanks" / f"{lang}.{part}.conllu.gz"):
        number, word, lemma, tag, *_ = [*line.split("\t"), "", "", ""]
        if number.isdigit() and tag in ("NOUN", "VERB", "ADJ") and word.isalpha():
            lemmas[word.lower()][lemma.lower().replace("#", "")] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in lemmas.items()}


def dictionary_lemmas(lang, words):
    """The lemmas that simplemma's dictionaries list for these words."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    known = DefaultDictionaryFactory().get_dictionary(lang)
    found = ((word, known.get(word) or known.get(word.title())) for word in words)
    return {word: lemma.lower() for word, lemma in found if lemma}
