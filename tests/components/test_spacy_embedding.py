"""`MorphEmbed` as a layer."""

from zlib import crc32

import numpy as np
import pytest
import spacy
from hypothesis import given, strategies as st
from spacy.tokens import Doc

from spacy_morphs.components._kernels.word_features import feature_rows
from spacy_morphs.components.embedding import make_morph_embed

TEXTS = ["walked home and walked", "", "Home home ß"]
MORPHS = st.tuples(st.text(max_size=4), st.sampled_from(["prefix", "stem", "suffix", "other"]))


def slow_rows(word, morphs, categories, stem, shape, n_rows):
    last = max((i for i, each in enumerate(categories) if each == "stem"), default=0)
    folded, root, ending = "".join(morphs), morphs[last], "".join(morphs[last + 1 :])
    features = (
        *(folded, f"{folded} ", stem or "".join(morphs[: last + 1]), root, f"{root} ", morphs[0]),
        *(shape, f"{shape} ", word[:1], folded[:3], folded[:5], " ".join(categories)),
        *(ending or " ", " ".join(morphs[-2:]), *morphs[:0:-1], "", "", "", "")[:6],
        *(folded[-size:] for size in range(1, 7)),
    )
    return [
        crc32(feature.encode(), slot) % (n_rows - 1) + 1 if feature else 0
        for slot, feature in enumerate(features)
    ]


@given(st.text(), st.lists(MORPHS, min_size=1), st.none() | st.text(), st.integers(2, 2**31 - 1))
def test_the_rows_are_those_that_trained_tables_expect(word, pairs, stem, n_rows):
    arguments = word, *map(list, zip(*pairs, strict=True)), stem, "Xx", n_rows
    assert np.frombuffer(feature_rows(*arguments), np.int32).tolist() == slow_rows(*arguments)


@pytest.fixture
def layer(baseline_path):
    layer = make_morph_embed(8, rows=500, feature_dropout=0.0, model_path=str(baseline_path))
    return layer.initialize()


def test_embedding_each_word_once_changes_neither_vectors_nor_gradients(layer):
    docs, results = list(spacy.blank("en").pipe(TEXTS)), []
    (lookup,) = (node for node in layer.walk() if node.name == "morph_lookup")
    for is_train in (True, False):
        vectors, backprop = layer(docs, is_train)
        assert [each.shape for each in vectors] == [(len(doc), 8) for doc in docs]
        backprop([np.sin(each + np.arange(len(each), dtype="f")[:, None]) for each in vectors])
        results.append((np.vstack(vectors), lookup.get_grad("E").copy()))
        lookup.get_grad("E").fill(0)
    for each_token, each_word in zip(*results, strict=True):
        assert each_token.any()
        np.testing.assert_allclose(each_token, each_word, rtol=1e-3, atol=1e-3)


def test_a_bare_vocab_gives_the_same_vectors(layer):
    doc = spacy.blank("en")(TEXTS[2])
    bare = Doc(spacy.Vocab(), [token.text for token in doc])
    np.testing.assert_array_equal(layer.copy().predict([bare]), layer.copy().predict([doc]))


@pytest.mark.parametrize("texts", [[], [""], ["", ""]])
def test_documents_without_tokens(layer, texts):
    for is_train in (True, False):
        vectors, backprop = layer(list(spacy.blank("en").pipe(texts)), is_train)
        assert [each.shape for each in vectors] == [(0, 8)] * len(texts)
        assert backprop(vectors) == []
