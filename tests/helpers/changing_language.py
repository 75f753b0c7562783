"""A made-up language with the spelling changes of English verbs."""

import random
from functools import cache

REAL_WORDS = ["carry", "invite", "stop", "walk", "café", "straße", "london", "go", "child"]


def _forms(lemma):
    if lemma.endswith("y"):
        return [lemma, lemma[:-1] + "ies", lemma[:-1] + "ied", lemma + "ing"]
    bound = lemma[:-1] if lemma.endswith("e") else lemma + "p" * lemma.endswith("p")
    return [lemma, lemma + "s", bound + "ed", bound + "ing"]


@cache
def paradigms():
    rng = random.Random(0)
    syllables = [c + v for c in "bcdfghklmnprstvw" for v in "aeiou"]
    endings = ["y", "te", "ne", "p", "k", "lt", "m", "rn"]
    made_up = (
        "".join(rng.choices(syllables, k=rng.randint(2, 3))) + ("r" if end == "y" else "") + end
        for end in rng.choices(endings, k=900)
    )
    return {lemma: _forms(lemma) for lemma in [*REAL_WORDS, *made_up]}


@cache
def changing_counts():
    """Rare words lack some of their forms."""
    rng, counts = random.Random(0), {}
    for rank, (lemma, forms) in enumerate(paradigms().items(), 5):
        for word, share in zip(forms, [1, 0.3, 0.4, 0.25], strict=True):
            if count := int(share * 6000 / rank * rng.lognormvariate(0, 0.5)) + (word == lemma):
                counts[word.title() if lemma == "london" else word] = count
    return counts
