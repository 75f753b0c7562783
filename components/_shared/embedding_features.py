"""Which rows of its table `MorphEmbed` adds up for a word."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.lang.lex_attrs import word_shape
from spacy.tokens import Doc
from spacy.vocab import Vocab
from thinc.api import deserialize_attr, serialize_attr

import spacy_morphs as sm
from spacy_morphs.errors import NotTrainedError

from .._kernels.token_table import WordCache
from .._kernels.word_features import GROUP_SIZE, N_GROUPS, feature_rows
from .._storage.store import table_columns, token_table
from .learning import WordSources, obtain_segmenter


class EmbeddingFeatures:
    """Holds a segmenter or an analyzer, and is saved with the layer."""

    def __init__(
        self, rows: int, model_path: str | None, sources: WordSources, lang: str | None
    ) -> None:
        self.rows, self.model_path, self.sources, self.lang = rows, model_path, sources, lang
        self.use(None)

    def use(self, model: Any) -> None:
        self.model = model
        self._cache = WordCache()

    def initialize(self) -> None:
        # A layer is initialized again by each component that shares it.
        if self.model is None:
            kinds = ("analyzer", "segmenter")
            self.use(
                obtain_segmenter("MorphEmbed", self.model_path, self.sources, self.lang, kinds)
            )

    def __call__(self, docs: list[Doc]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The hash of each token, and its rows."""
        if self.model is None:
            raise NotTrainedError("MorphEmbed has no model yet. Call nlp.initialize first")
        tables = list(map(token_table, docs))
        rows: list[bytes] = []
        for doc, table in zip(docs, tables, strict=True):
            rows += self._cache.look_up(table, doc.vocab.strings, partial(self._rows, doc.vocab))
        found = np.frombuffer(bytearray().join(rows), np.int32).reshape(-1, N_GROUPS * GROUP_SIZE)
        return table_columns(b"".join(tables))[0], found

    def _rows(self, vocab: Vocab, word: str) -> bytes:
        model = self.model
        if model.kind == "analyzer":
            analysis, _ = model._kernel.describe(word)
            morphs, categories, stem = analysis.morphs, analysis.categories, analysis.stem
        else:
            (morphs, categories), stem = model._tag(word), None
        morphs = list(map(model._rules.normalizer.fold, morphs))
        shape = vocab[word].shape_ or word_shape(word)  # a bare `Vocab` has none
        return feature_rows(word, morphs, categories, stem, shape, self.rows)


@serialize_attr.register(EmbeddingFeatures)
def _serialize(_: Any, features: EmbeddingFeatures, name: str, layer: Any) -> bytes:
    return b"" if features.model is None else bytes(features.model.to_bytes())


@deserialize_attr.register(EmbeddingFeatures)
def _deserialize(
    features: EmbeddingFeatures, data: bytes, name: str, layer: Any
) -> EmbeddingFeatures:
    features.use(sm.from_bytes(data, "the model of MorphEmbed") if data else None)
    return features
