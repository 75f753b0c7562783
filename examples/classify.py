"""Text classification with scikit-learn. Each CSV file has a header, then a text and its class.

spacy-morphs train analyzer --wordfreq fi -o fi.analyzer
python examples/classify.py fi.analyzer train.csv test.csv
"""

import csv
import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from xopen import xopen

import spacy_morphs as sm


def read_examples(path):
    with xopen(path, encoding="utf-8-sig", newline="") as file:
        _, *rows = filter(None, csv.reader(file))
    return [text for text, _ in rows], [label for _, label in rows]


def make_classifier(units):
    """The pipeline pickles, with the model inside it."""
    vectorizer = TfidfVectorizer(analyzer=units, sublinear_tf=True)
    return make_pipeline(vectorizer, LinearSVC(random_state=0))


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    model, train, test = sm.load(sys.argv[1]), *map(read_examples, sys.argv[2:])
    for units in "words", "stems+morphs":
        classifier = make_classifier(sm.TextUnits(model, units)).fit(*train)
        print(f"{units}\t{classifier.score(*test):.1%}")
