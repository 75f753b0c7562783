"""Slow and plain versions of the n-gram models, and text to try them on."""

import math
import random
from collections import Counter, defaultdict


def markov_text(n_sentences, seed=0, n_words=24):
    """Each word hangs on the classes of the two before it, so histories are worth sharing."""
    rng, rules = random.Random(seed), random.Random(1)
    words = [f"w{i}" for i in range(n_words)]
    weights = [[rules.random() ** 8 for _ in words] for _ in range(9)]
    sentences = []
    for _ in range(n_sentences):
        numbers = [0, 0]
        for _ in range(rng.randint(1, 12)):
            context = 3 * (numbers[-2] % 3) + numbers[-1] % 3
            numbers += rng.choices(range(n_words), weights[context])
        sentences.append([words[number] for number in numbers[2:]])
    return sentences


def count_ngrams(sentences, order):
    framed = [("<s>", *sentence, "</s>") for sentence in sentences]
    counts = Counter(
        tokens[start:stop]
        for tokens in framed
        for start in range(len(tokens))
        for stop in range(start + 1, min(start + order, len(tokens)) + 1)
    )
    del counts[("<s>",)]
    return counts


def nodes_of(model):
    nodes = [()]
    for parent, unit in zip(model._table.parents[1:], model._table.units[1:], strict=True):
        nodes.append((*nodes[parent], model.vocabulary[unit]))
    return nodes


class KneserNeyTwin:
    """Equations 4.59 to 4.63, from a recount of the text. Only the choice of n-grams is copied.

    In a clustered model, the histories of a cluster add up their counts (4.66 to 4.69).
    """

    def __init__(self, model, sentences):
        self.discounts, self.n_units = model.info()["discounts"], len(model.vocabulary)
        self.unknown = model.info()["unknown_weight"] or 1
        nodes, clusters = nodes_of(model), model._table.clusters
        if clusters is None:
            self.cluster = {node[:-1]: node[:-1] for node in nodes[1:]}
            kept = {(node[:-1], node[-1]) for node in nodes[1:]}
        else:
            self.cluster = {n: c for n, c in zip(nodes, clusters.of_nodes, strict=True) if c}
            self.cluster[()] = ()
            units = [model.vocabulary[unit] for unit in clusters.units]
            kept = {*zip(clusters.of_shares, units, strict=True)}
            kept |= {((), unit) for unit in model.vocabulary}
        counts = count_ngrams(sentences, model.order)
        continuations = Counter({g: n for g, n in counts.items() if len(g) == model.order})
        continuations.update(
            {g: n for g, n in counts.items() if g[0] == "<s>" and g not in continuations}
        )
        self.own, self.totals = defaultdict(Counter), Counter()
        for ngram in sorted(counts, key=len, reverse=True):
            cluster = self.cluster.get(ngram[:-1])
            self.totals[cluster] += continuations[ngram]
            if included := (cluster, ngram[-1]) in kept:
                self.own[cluster][ngram[-1]] += continuations[ngram]
            continuations[ngram[1:]] += 1 if included else continuations[ngram]

    def probability(self, history, unit):
        uniform = (self.unknown if unit == "<unk>" else 1) / (self.n_units - 2 + self.unknown)
        lower = self.probability(history[1:], unit) if history else uniform
        if not (own := self.own.get(self.cluster.get(history))):
            return lower
        total, cuts = self.totals[self.cluster[history]], self.discounts[len(history)]
        shares = {each: (n - cuts[min(n, 3) - 1]) / total for each, n in own.items()}
        return shares.get(unit, 0) + (1 - sum(shares.values())) * lower


class ArpaTwin:
    """Scores by the rules of the ARPA format."""

    def __init__(self, text):
        rows = [line.split("\t") for line in text.split("\n") if "\t" in line]
        self.log_probs = {tuple(row[1].split(" ")): float(row[0]) for row in rows}
        self.backoffs = {tuple(row[1].split(" ")): float(row[2]) for row in rows if len(row) > 2}

    def log_prob(self, tokens):
        known = [token if (token,) in self.log_probs else "<unk>" for token in tokens]
        framed = ("<s>", *known, "</s>")
        return math.log(10) * sum(self._last(framed[: i + 1][-20:]) for i in range(1, len(framed)))

    def _last(self, ngram):
        if ngram in self.log_probs:
            return self.log_probs[ngram]
        return self.backoffs.get(ngram[:-1], 0) + self._last(ngram[1:])
