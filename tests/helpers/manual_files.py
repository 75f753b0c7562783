"""Small stand-ins for the files that the manual expects its reader to have."""

import math
import random
from itertools import accumulate, islice
from pathlib import Path

import morfessor

import spacy_morphs as sm

ADJECTIVES = ["quick", "good", "long", "old", "cold", "big", "bad", "high", "dark", "hard", "soft"]


def write_files(folder: Path) -> None:
    rng = random.Random(0)
    english, finnish = _commonest("en"), _commonest("fi")

    def write(name, lines):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")

    sizes = {"books/a.txt": 1200, "books/b.txt": 1200, "held.txt": 100, "chapter.txt": 50}
    for name, size in sizes.items():
        write(name, _sentences(english, size, rng))
    write("words.txt", (f"{count} {word}" for word, count in english.items()))

    pairs = list(zip(english, finnish, strict=True))[:300]
    documents = [rng.sample(pairs, 8) for _ in range(200)]
    for side, name in enumerate(["en.txt", "fi.txt"]):
        write(name, (" ".join(pair[side] for pair in document) for document in documents))
    sm.train_analyzer(dict(islice(finnish.items(), 300)), lang="fi").save(folder / "fi.analyzer")

    timed = rng.sample(list(english), 50)
    times = (f"{word},{rng.gauss(900 - 30 * math.log(english[word]), 20):.0f}" for word in timed)
    write("times.csv", ["word,rt", *times])

    model = morfessor.BaselineModel()
    model.load_segmentations(
        (1, stem + ending, [stem, ending])
        for stem in ("walk", "talk", "jump")
        for ending in ("s", "ed", "ing")
    )
    morfessor.MorfessorIO().write_binary_model_file(str(folder / "model.bin"), model)


def _commonest(lang):
    words = ((word, count) for word, count in sm.wordfreq_counts(lang).items() if word.isalpha())
    return dict(islice(words, 2000))


def _sentences(counts, size, rng):
    """Words drawn by their frequency, with two phrases planted among them."""
    words, weights = list(counts), list(accumulate(counts.values()))
    for _ in range(size):
        sentence = rng.choices(words, cum_weights=weights, k=rng.randint(5, 12))
        if rng.random() < 0.2:
            phrase = rng.choice(["of course", f"as {rng.choice(ADJECTIVES)} as"])
            sentence.insert(rng.randint(0, len(sentence)), phrase)
        yield " ".join(sentence).capitalize() + "."
