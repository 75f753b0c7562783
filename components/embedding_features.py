"""Which rows of its table `MorphEmbed` adds up for a word."""

from itertools import pairwise
from struct import Struct
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from spacy.lang.lex_attrs import word_shape
from spacy.tokens import Doc
from thinc.api import deserialize_attr, serialize_attr

import spacy_morphs as sm
from spacy_morphs.errors import NotTrainedError

from .learning import WordSources, obtain_segmenter
from .word_cache import WordCache

N_GROUPS, GROUP_SIZE = 4, 6
_ROWS = Struct(f"{N_GROUPS * GROUP_SIZE}i")


class Features:
    """Holds a segmenter or an analyzer, and is saved with the layer."""

    def __init__(
        self, rows: int, model_path: str | None, sources: WordSources, lang: str | None
    ) -> None:
        self.rows, self.model_path, self.sources, self.lang = rows, model_path, sources, lang
        self.use(None)

    def use(self, model: Any) -> None:
        self.model = model
        self._cache: WordCache[bytes] = WordCache()

    def initialize(self) -> None:
        # A layer is initialized again by each component that shares it.
        if self.model is None:
            kinds = ("analyzer", "segmenter")
            self.use(
                obtain_segmenter("MorphEmbed", self.model_path, self.sources, self.lang, kinds)
            )

    def __call__(self, docs: list[Doc]) -> NDArray[np.int32]:
        if self.model is None:
            raise NotTrainedError("MorphEmbed has no model yet. Call nlp.initialize first")
        rows = [b"".join(self._cache.records(doc, self._rows)) for doc in docs]
        return np.frombuffer(bytearray().join(rows), np.int32)

    def _rows(self, word: str) -> bytes:
        modulus = self.rows - 1
        return _ROWS.pack(
            *[
                crc32(feature.encode(), slot) % modulus + 1 if feature else 0
                for slot, feature in enumerate(self._features(word))
            ]
        )

    def _features(self, word: str) -> tuple[str, ...]:
        """Four groups: the word and its stem, its start and looks, its morphs, its end."""
        model = self.model
        if model.kind == "analyzer":
            ends, _, stem = model.read(word)
            categories = model.categories(word, ends)
        else:
            (ends, categories), stem = model.ends_and_categories(word), None
        fold = model.rules.shaper.fold
        morphs = [fold(word[start:end]) for start, end in pairwise((0, *ends))]
        last = len(morphs) - 1
        while last and categories[last] != "stem":
            last -= 1
        folded, root, ending = "".join(morphs), morphs[last], "".join(morphs[last + 1 :])
        stem = stem or "".join(morphs[: last + 1])
        shape, pattern = word_shape(word), " ".join(categories)
        return (
            *(folded, f"{folded} ", stem, root, f"{root} ", morphs[0]),
            *(shape, f"{shape} ", word[:1], folded[:3], folded[:5], pattern),
            *(ending or " ", " ".join(morphs[-2:]), *morphs[:0:-1], "", "", "", "")[:GROUP_SIZE],
            *(folded[-1:], folded[-2:], folded[-3:], folded[-4:], folded[-5:], folded[-6:]),
        )


@serialize_attr.register(Features)
def _serialize(_: Any, features: Features, name: str, layer: Any) -> bytes:
    return b"" if features.model is None else bytes(features.model.to_bytes())


@deserialize_attr.register(Features)
def _deserialize(features: Features, data: bytes, name: str, layer: Any) -> Features:
    features.use(sm.from_bytes(data, "the model of MorphEmbed") if data else None)
    return features
