"""Write the package's table of abbreviations, from those that spaCy's tokenizers know.

    python -m tools.list_abbreviations

The table belongs to a version of the text rules. Saved models split text by it, so a released one
must not change. It is shipped because importing spaCy takes longer than most commands do.
"""

import json
import pkgutil
import re
from collections import Counter
from pathlib import Path

import spacy.lang
import wordfreq
from spacy.lang.tokenizer_exceptions import BASE_EXCEPTIONS
from spacy.util import get_lang_class

TABLE = Path(__file__).parent.parent / "spacy_morphs" / "text" / "abbreviations.json"

_ABBREVIATION = re.compile(r"(?:[^\W\d_]+\.)+")
_VOWEL = re.compile(r"[aeiouyà-ÿаеиоуыэюяієїαεηιουωάέήίόύώ]", re.IGNORECASE)
_SHARED_BY, _WIDELY_SHARED_BY = 4, 8  # languages
_COMMON_WORDS = 10_000
_ORDINALS = ["de", "lb"]  # where one is a number and a stop, and a noun has a capital


def known_to_spacy(lang):
    """But for those that are words too, as they would hide the end of a sentence."""
    defaults = get_lang_class(lang).Defaults
    stop_words = {word.lower() for word in defaults.stop_words}
    has_list = lang in wordfreq.available_languages()
    common = wordfreq.top_n_list(lang, _COMMON_WORDS) if has_list else []
    words = {word for word in common if len(word) > 2 and _VOWEL.search(word)}
    return {
        text
        for text, tokens in defaults.tokenizer_exceptions.items()
        if len(tokens) == 1 and _ABBREVIATION.fullmatch(text) and text not in BASE_EXCEPTIONS
        if text[:-1].lower() not in stop_words and text[:-1] not in words
    }


def main():
    languages = [each.name for each in pkgutil.iter_modules(spacy.lang.__path__) if each.ispkg]
    known = {lang: known_to_spacy(lang) for lang in languages}
    uses = Counter(text for texts in known.values() for text in texts)
    # Without a language, only what is hardly a word in any.
    anywhere = {
        text
        for text, count in uses.items()
        if len(text) > 2 and not _VOWEL.search(text)
        if count >= _SHARED_BY or text in known["en"]
    } | {text for text, count in uses.items() if count >= _WIDELY_SHARED_BY and len(text) > 4}
    table = {"": anywhere} | {lang: texts - anywhere for lang, texts in known.items()}
    listed = {lang: " ".join(sorted(texts)) for lang, texts in sorted(table.items()) if texts}
    TABLE.write_text(
        json.dumps({"abbreviations": listed, "ordinals": _ORDINALS}, ensure_ascii=False, indent=1)
        + "\n",
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
