"""Seeded text of independent words, with constructions planted in it."""

import random
from itertools import accumulate

BACKGROUND = [f"w{i}" for i in range(2000)]
ADJECTIVES = [f"adj{i}" for i in range(25)]
NOUNS = [f"noun{i}" for i in range(25)]

PLANTED = {
    "once upon a time": None,
    "red wine glass": None,
    "new york": None,
    "by and large": None,
    "w40 w55": None,
    "w70 w31 w90": None,
    "one two three four five six": None,
    "as _ as": ADJECTIVES,
    "very _ indeed": ADJECTIVES,
    "how _ it was": ADJECTIVES,
    "the _ of the": NOUNS,
    "w60 _ w61": NOUNS,
    "there lived _": NOUNS,
    "_ years ago": [f"number{i}" for i in range(12)],
}

_WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(BACKGROUND) + 1)))


def planted_text(n_sentences=4000, seed=0, planted=PLANTED):
    """The sentences, and the sentence, start, end and pattern of each planted use."""
    rng = random.Random(seed)
    sentences, uses = [], set()
    for number in range(n_sentences):
        words = rng.choices(BACKGROUND, cum_weights=_WEIGHTS, k=rng.randint(4, 12))
        if rng.random() < 0.5:
            pattern, at = rng.choice(list(planted)), rng.randint(0, len(words))
            phrase = [rng.choice(planted[pattern]) if w == "_" else w for w in pattern.split()]
            words[at:at] = phrase
            uses.add((number, at, at + len(phrase), pattern))
        sentences.append([*words, "."])
    return sentences, uses


def shuffled(sentences, seed=0):
    words = [word for sentence in sentences for word in sentence]
    random.Random(seed).shuffle(words)
    remaining = iter(words)
    return [[next(remaining) for _ in sentence] for sentence in sentences]


def as_text(sentences):
    return "".join(" ".join(sentence[:-1]) + sentence[-1] + "\n" for sentence in sentences)


def nested_text():
    """Where the slot of `as _ as` also takes planted phrases, each too seldom to be fixed there."""
    phrases = [f"left{i} right{i}" for i in range(40)]
    sentences, _ = planted_text(planted=dict.fromkeys(phrases))
    more, _ = planted_text(3000, 1)
    rng = random.Random(2)
    for phrase in phrases[1:] * 2:
        more.append(
            [rng.choice(BACKGROUND), "as", *phrase.split(), "as", rng.choice(BACKGROUND), "."]
        )
    return sentences + more
