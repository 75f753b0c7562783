"""Text classification with scikit-learn. Each CSV file has a column of texts and one of classes.

The header names them, as in `label,text`, in any order.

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

TEXT = ("text", "sentence", "document", "content", "body", "message", "review")
LABEL = ("label", "class", "category", "target", "topic")


def read_examples(path):
    with xopen(path, encoding="utf-8-sig", newline="") as file:
        delimiter = max(",;\t", key=(first := file.readline()).count)
        header, *rows = filter(any, csv.reader([first, *file], delimiter=delimiter))
    names = [name.strip().lower() for name in header]
    text, label = (next((names.index(n) for n in own if n in names), None) for own in (TEXT, LABEL))
    if len(names) == 2 and (text, label) == (None, None):  # the text is first, if it is the longer
        is_first = sum(len(row[0]) - len(row[-1]) for row in rows) > 0
        text, label = (0, 1) if is_first else (None, None)
    elif len(names) == 2:  # one name is enough
        text, label = (1 - label, label) if text is None else (text, 1 - text)
    if text is None or label is None or any(len(row) != len(names) for row in rows):
        sys.exit(f"{path} needs a header that names 'text' and 'label', and rows that fit it")
    return [row[text] for row in rows], [row[label] for row in rows]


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
