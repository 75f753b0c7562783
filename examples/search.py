"""BM25 search over the lines of a file.

spacy-morphs train analyzer --wordfreq fi -o fi.analyzer
python examples/search.py fi.analyzer documents.txt "kenkien hinta"
"""

import math
import sys
from collections import Counter, defaultdict
from pathlib import Path

import spacy_morphs as sm


class Index:
    def __init__(self, documents, units, k1=1.2, b=0.75):
        self.units, self.postings = units, defaultdict(dict)
        bags = [Counter(units(document)) for document in documents]
        total_length = sum(bag.total() for bag in bags)
        for number, bag in enumerate(bags):
            length = bag.total() * len(bags) / max(total_length, 1)
            for unit, count in bag.items():
                self.postings[unit][number] = count * (k1 + 1) / (count + k1 * (1 - b + b * length))
        self.size = len(bags)

    def scores(self, query):
        """The score of each document that shares a unit with the query, by its number."""
        scores = Counter()
        for unit in self.units(query):
            found = self.postings.get(unit, {})
            idf = math.log(1 + (self.size - len(found) + 0.5) / (len(found) + 0.5))
            for number, weight in found.items():
                scores[number] += idf * weight
        return scores


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    model, path, query = sys.argv[1:]
    documents = Path(path).read_text("utf-8-sig").splitlines()
    # "stems" alone gives a smaller index. Morphs also match compounds and derived words.
    index = Index(documents, sm.TextUnits(sm.load(model), "stems+morphs"))
    for number, score in index.scores(query).most_common(5):
        print(f"{score:.2f}\t{documents[number]}")
