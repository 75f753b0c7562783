"""Learn English and Finnish morphs from wordfreq's lists, and read them through spaCy."""

import time

import spacy

SENTENCES = {
    "en": "The unhappiest shopkeepers replayed their conversations.",
    "fi": "Kirjakaupoissa myydään epätavallisia sanakirjoja.",
}

for lang, sentence in SENTENCES.items():
    nlp = spacy.blank(lang)
    started = time.perf_counter()
    segmenter = nlp.add_pipe("morph_segmenter")
    segmenter.initialize(nlp=nlp, wordfreq=lang)
    size = segmenter.model.info()["word_types"]
    print(f"\n{lang}: learned from {size:,} words in {time.perf_counter() - started:.1f} s")
    for token in nlp(sentence):
        if token.is_alpha:
            morphs, categories = " + ".join(token._.morphs), " ".join(token._.morph_categories)
            print(f"  {token.text:<17}{morphs:<32}{categories}")
