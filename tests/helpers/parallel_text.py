"""Documents on a few topics, and translations that use the same lemmas in other forms."""

import random
from functools import cache

from changing_language import paradigms

TOPICS = 8


@cache
def parallel_text(size=300):
    """Document i is on topic i % TOPICS."""
    rng, forms = random.Random(0), list(paradigms().values())[9:329]
    documents = [rng.sample(forms[i % TOPICS :: TOPICS], 5) for i in range(size)]
    return [[" ".join(map(rng.choice, lemmas)) for lemmas in documents] for _ in range(2)]
