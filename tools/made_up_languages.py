"""Regular languages made at random. Real gold standards never show evidence as clear as theirs."""

import random

_CONSONANTS, _VOWELS = "bcdfghjklmnprstvwz", "aeiouy"
_STEMS = ["CVC", "CVCC", "CVCV", "CCVC", "CVCVC", "CVCCVC", "CVCVCV", "CVVCCVC"]
_OPEN_STEMS = ["CV", "CVCV", "CVCV", "CVCVCV"]


def make_language(seed):
    """Word counts, and the analysis of each word."""
    rng = random.Random(seed)
    consonants = rng.sample(_CONSONANTS, rng.randint(7, len(_CONSONANTS)))
    vowels = rng.sample(_VOWELS, rng.randint(3, len(_VOWELS)))
    skew = rng.choice([0, 0.5, 1])

    def spell(shape):
        pools = [consonants if kind == "C" else vowels for kind in shape]
        return "".join(
            rng.choices(pool, [rank**-skew for rank in range(1, len(pool) + 1)])[0]
            for pool in pools
        )

    def slot(shapes):
        affixes = [spell(rng.choice(shapes)) for _ in range(rng.randint(2, 6))]
        return affixes + [""] * rng.randint(1, 3)

    # With open syllables only, nearly any string is a stem, and cuts inside stems look good.
    stem_shapes = _OPEN_STEMS if rng.random() < 0.3 else rng.sample(_STEMS, 3)
    stems = [spell(rng.choice(stem_shapes)) for _ in range(round(10 ** rng.uniform(1, 3)))]
    prefixes = [slot(["CV", "VC", "CVC"]) for _ in range(rng.choice([0, 0, 1, 1, 2]))]
    suffixes = [slot(["C", "V", "CV", "VC", "CVC", "VCC"]) for _ in range(rng.randint(1, 3))]
    compounding = rng.choice([0, 0, 0.05, 0.2])
    analyses = {}
    for _ in range(len(stems) * rng.choice([4, 10, 30])):
        core = rng.choices(stems, k=1 + (rng.random() < compounding))
        morphs = [*map(rng.choice, prefixes), *core, *map(rng.choice, suffixes)]
        analyses.setdefault("".join(morphs), [[morph for morph in morphs if morph]])
    counted = rng.random() < 0.6
    return {word: int(rng.paretovariate(0.8)) if counted else 1 for word in analyses}, analyses
