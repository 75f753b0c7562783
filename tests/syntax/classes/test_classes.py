import itertools
import math
import random
from collections import Counter

import numpy as np
import pytest

import spacy_morphs as sm
from spacy_morphs.io.model_file import ModelFile
from spacy_morphs.syntax.classes.tree import merge_paths

KINDS = {
    kind: [f"{kind}{i}" for i in range(size)]
    for kind, size in [("det", 3), ("adj", 12), ("noun", 20), ("verb", 10)]
}


def make_sentences():
    rng = random.Random(0)

    def phrase():
        return ["det", *["adj"] * rng.choice([0, 0, 1, 2]), "noun"]

    return [[rng.choice(KINDS[k]) for k in [*phrase(), "verb", *phrase()]] for _ in range(800)]


SENTENCES = make_sentences()


@pytest.fixture(scope="module")
def classes():
    return sm.train_classes(iter(SENTENCES), n_classes=4)


def cost(sentences, class_of):
    """Of the text under the class-bigram model, in nats."""
    words = ["", *(word for sentence in sentences for word in [*sentence, ""])]
    groups = [class_of[word] if word else "end" for word in words]
    counts, sizes, pairs = (
        Counter(words[1:]),
        Counter(groups[1:]),
        Counter(itertools.pairwise(groups)),
    )
    return -sum(n * math.log(n / sizes[a] / sizes[b]) for (a, b), n in pairs.items()) - sum(
        n * math.log(n) for n in counts.values()
    )


def test_parts_of_speech_are_found(classes):
    assert sorted(sorted(classes.members(i)) for i in range(4)) == sorted(
        map(sorted, KINDS.values())
    )
    assert classes.class_of("NOUN1") == classes.class_of("noun2")
    assert classes.class_of("unheard") is classes.class_of("") is None


def test_the_cost_equals_a_recount_and_no_move_lowers_it():
    rng = random.Random(1)
    sentences = [rng.choices("aabbbcdefghij", k=rng.randint(1, 8)) for _ in range(80)]
    model = sm.train_classes(sentences, n_classes=3, tolerance=0)
    found = {word: model.class_of(word) for word in "abcdefghij"}
    curve = model.info()["curve"]
    assert curve == sorted(curve, reverse=True)
    assert curve[-1] == pytest.approx(cost(sentences, found))
    for word, number in itertools.product(found, range(3)):
        assert cost(sentences, found | {word: number}) >= curve[-1] - 1e-5


def test_the_tree_merges_the_classes_that_lose_least():
    def likelihood(parts):
        merged = np.array([[pairs[np.ix_(a, b)].sum() for b in parts] for a in parts])
        sizes = merged.sum(axis=1)
        return (merged * np.log(merged)).sum() - 2 * (sizes * np.log(sizes)).sum()

    pairs = np.random.default_rng(0).integers(1, 12, (9, 9)) ** 2
    parts, paths = [[i] for i in range(1, 9)], dict.fromkeys(range(1, 9), "")
    while len(parts) > 1:
        ways = [
            (a, b, [a + b if part is a else part for part in parts if part is not b])
            for a, b in itertools.combinations(parts, 2)
        ]
        a, b, parts = max(ways, key=lambda way: likelihood([[0], *way[2]]))
        paths |= {i: "01"[i in b] + paths[i] for i in a + b}
    assert merge_paths(pairs) == tuple(paths.values())


def test_the_commands_train_and_export_brown_clusters(classes, cli, tmp_path):
    (tmp_path / "text").write_text("\n".join(map(" ".join, SENTENCES)))
    cli("train", "classes", "text", "-o", "model", "--n-classes", 4)
    assert (tmp_path / "model").read_bytes() == classes.to_bytes()
    cli("export", "model", "-o", "out.paths")
    rows = [line.split("\t") for line in (tmp_path / "out.paths").read_text().splitlines()]
    assert {word: int(n) for _, word, n in rows} == Counter(itertools.chain(*SENTENCES))
    assert all(path == classes.paths[classes.class_of(word)] for path, word, _ in rows)
    assert not any(a.startswith(b) for a, b in itertools.permutations(classes.paths, 2))


def test_a_word_with_a_space_is_left_out_of_the_export(tmp_path):
    with pytest.warns(sm.MorphsWarning, match="new york"):
        report = sm.export(sm.train_classes([["in", "new york"]]), tmp_path / "out.paths")
    assert report.entries == 1


def test_rare_words_and_small_texts():
    model = sm.train_classes([*SENTENCES, ["rare"]], min_count=2)
    assert model.class_of("rare") is None and model.class_of("det0") is not None
    with pytest.warns(sm.MorphsWarning, match="only 2 words"):
        assert len(sm.train_classes([["a", "b"]], n_classes=50)) == 2
    with pytest.raises(sm.InputError, match="Lower min_count"):
        sm.train_classes([["a"]], min_count=2)
    with pytest.raises(sm.OptionError, match="1,000"):
        sm.train_classes([["a"]], n_classes=1001)


@pytest.mark.parametrize("name", ["classes", "pairs", "counts", "words.lengths"])
def test_a_damaged_file_is_refused(classes, name):
    file = classes._pack()
    assert sm.from_bytes(file.to_bytes()).paths == classes.paths
    bad = file.arrays[name] + 4 if name == "classes" else file.arrays[name][:-1]
    with pytest.raises(sm.ModelFileError, match="damaged"):
        sm.from_bytes(ModelFile(file.header, file.arrays | {name: bad}).to_bytes())
