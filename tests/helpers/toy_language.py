"""A made-up agglutinative language, whose analyses are known."""

import random
from itertools import product

_SLOTS = [["", "ler", "lar"], ["", "im", "in", "miz"], ["", "de", "dan", "e", "yi"]]


def toy_analyses(n_words, seed=0):
    rng = random.Random(seed)
    syllables = list(map("".join, product("bdgklmnrstş", "aeiouü")))
    analyses = {}
    stems = ["".join(rng.choices(syllables, k=rng.randint(1, 3))) for _ in range(n_words // 5)]
    while len(analyses) < n_words:
        morphs = [rng.choice(stems), *filter(None, map(rng.choice, _SLOTS))]
        analyses.setdefault("".join(morphs), morphs)
    return analyses


def toy_counts(n_words, seed=0):
    return {word: 1 + 200 // rank for rank, word in enumerate(toy_analyses(n_words, seed), 1)}
