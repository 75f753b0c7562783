"""A small model of every kind, and a way to ask each of them everything."""

import random

import spacy_morphs as sm
from changing_language import changing_counts

WORDS = ["carried", "Stopping", "x-ß1", "went", "", "zorgwalks", "猫", "a" * 600]
SENTENCES = [["as", "walk", "as", "go", "once", "upon", "a", "time", "."], WORDS[:4], []]


def _sentences():
    rng, words = random.Random(0), list(changing_counts())[:40]
    frames = ["as {} as go", "once upon a time", "{} once upon a time {}", "{} {} {}"]
    chosen = (rng.choice(frames).format(*rng.choices(words[:8], k=3)) for _ in range(300))
    return [[*rng.choices(words, k=2), *text.split(), *rng.choices(words, k=2)] for text in chosen]


def train_all():
    counts, text = dict(list(changing_counts().items())[:200]), _sentences()
    labels = {"walked": [[("walk", "walk_V"), ("ed", "+PAST")]]}
    gold = sm.Annotations({"walked": [["walk", "ed"]]}, labels=labels)
    models = {
        method: sm.train_segmenter(counts, method=method, annotations=gold)
        for method in ("consensus", "categories", "baseline")
    }
    taught = {"annotations": gold, "stems": {"went": "go"}}
    models["families"] = sm.train_analyzer(counts, segmenter=models["baseline"], **taught)
    models["allomorfessor"] = sm.train_analyzer(counts, method="allomorfessor", **taught)
    models["constructions"] = sm.train_constructions(text, cascade=True)
    models["classes"] = sm.train_classes(text)
    models["ngrams"] = sm.train_ngrams(text, size=300, segmenter=models["baseline"])
    parts = [sm.train_ngrams(text, order=2), sm.train_ngrams(text, size=70, cluster=True)]
    models["mixture"] = sm.interpolate(parts, text[:30], cache=10)
    return models


def answers(model):
    """Plain data, with numbers rounded so that platforms agree."""
    model.info()
    if model.kind == "segmenter":
        for word in WORDS:
            model.nbest(word, 2), model.sample(word, 1), model.morphs(word)
        return [[model.segment(word), model.categories(word)] for word in WORDS]
    if model.kind == "analyzer":
        return [[a.morphs, a.base_forms, a.labels, a.stem] for a in model.analyze_batch(WORDS)]
    if model.kind == "constructions":
        model.table()
        return [[[m.start, m.end, m.pattern] for m in model.find(each)] for each in SENTENCES]
    if model.kind == "classes":
        return [model.class_of(word) for word in [*SENTENCES[0], *WORDS]]
    return [round(model.log_prob(each), 2) for each in SENTENCES]
