"""`spacy_morphs.MorphEmbed.v1`: token vectors from morphs, stem and endings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import Maxout, Model, chain
from thinc.types import Floats2d, Ints2d

from spacy_morphs.errors import OptionError
from spacy_morphs.exports import public

from ._kernels.word_features import GROUP_SIZE, N_GROUPS
from ._shared.embedding_features import EmbeddingFeatures
from ._shared.learning import WordSources


class _MorphEmbed(Model[list[Doc], list[Floats2d]]):
    """It pickles as its settings and its bytes, and so names no function of this module."""

    settings: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return make_morph_embed, self.settings, self.to_bytes()

    def __setstate__(self, data: bytes) -> None:
        self.from_bytes(data)


@registry.architectures("spacy_morphs.MorphEmbed.v1")
@public
def make_morph_embed(
    width: int,
    rows: int = 30000,
    feature_dropout: float = 0.25,
    model_path: str | None = None,
    raw: str | None = None,
    word_list: str | None = None,
    annotations: str | None = None,
    lang: str | None = None,
) -> Model[list[Doc], list[Floats2d]]:
    """Make the layer ``spacy_morphs.MorphEmbed.v1``: token vectors from morphs, stem and endings.

    The paths are read only when it is initialised. After that the layer holds its own model.

    Parameters
    ----------
    width : int
        The length of a vector.
    rows : int, default 30000
        The size of the table of features.
    feature_dropout : float, default 0.25
        The share of features that are hidden in training.
    model_path : str, optional
        A segmenter or an analyzer to load, in place of learning a segmenter.
    raw : str, optional
        A file or folder of text to learn from.
    word_list : str, optional
        A word list to learn from.
    annotations : str, optional
        A file of labelled words to learn from.
    lang : str, optional
        The language of `raw`.

    Returns
    -------
    thinc.api.Model
        The Thinc layer.

    Raises
    ------
    OptionError
        If a number is out of range.
    """
    if width < 1 or not 2 <= rows < 2**31 or not 0 <= feature_dropout < 1:
        raise OptionError(
            "MorphEmbed needs a width of 1 or more, 2 or more rows, and a feature_dropout "
            "from 0 to under 1"
        )
    sources = WordSources(raw=raw, word_list=word_list, annotations=annotations)
    lookup: Model[Ints2d, Floats2d] = Model(
        "morph_lookup",
        _look_up,
        init=_init_lookup,
        dims={"nO": width * N_GROUPS, "nV": rows},
        params={"E": None},
        attrs={"feature_dropout": feature_dropout},
    )
    mix = Maxout(width, width * N_GROUPS, nP=3, dropout=0.0, normalize=True)
    layer = _MorphEmbed(
        "morph_embed",
        _embed,
        init=_init,
        layers=[chain(lookup, mix)],
        dims={"nO": width},
        attrs={"features": EmbeddingFeatures(rows, model_path, sources, lang)},
    )
    layer.settings = width, rows, feature_dropout, model_path, raw, word_list, annotations, lang
    return layer


def _init(model: Model[list[Doc], list[Floats2d]], X: Any = None, Y: Any = None) -> None:
    model.attrs["features"].initialize()
    model.layers[0].initialize()


def _embed(
    model: Model[list[Doc], list[Floats2d]], docs: list[Doc], is_train: bool
) -> tuple[list[Floats2d], Callable[[list[Floats2d]], list[Doc]]]:
    ops: Any = model.ops
    words, rows = model.attrs["features"](docs)
    if not len(words):  # Thinc's kernels take no empty arrays
        return [ops.alloc2f(0, model.get_dim("nO")) for _ in docs], lambda _: []
    places: Any = slice(None)
    if not is_train:  # then nothing is dropped out, and a word has one vector wherever it stands
        _, firsts, places = np.unique(words, return_index=True, return_inverse=True)
        rows = rows[firsts]
    vectors, backprop_rows = model.layers[0](ops.asarray(rows), is_train)

    def backprop(d_outputs: list[Floats2d]) -> list[Doc]:
        d_vectors = ops.flatten(d_outputs)
        if not is_train:
            d_tokens, d_vectors = d_vectors, ops.alloc2f(*vectors.shape)
            ops.scatter_add(d_vectors, ops.asarray1i(places), d_tokens)
        backprop_rows(d_vectors)
        return []

    return ops.unflatten(vectors[places], ops.asarray1i([len(doc) for doc in docs])), backprop


def _init_lookup(model: Model[Ints2d, Floats2d], X: Any = None, Y: Any = None) -> None:
    shape = model.get_dim("nV"), model.get_dim("nO") // N_GROUPS
    # Small, so that a feature that training never saw adds little noise.
    table = model.ops.xp.random.uniform(-0.01, 0.01, shape)
    model.set_param("E", model.ops.asarray2f(table))


def _look_up(
    model: Model[Ints2d, Floats2d], rows: Ints2d, is_train: bool
) -> tuple[Floats2d, Callable[[Floats2d], None]]:
    ops: Any = model.ops
    keys = ops.reshape2i(rows, -1, GROUP_SIZE)
    table: Any = model.get_param("E")
    if is_train:
        # Row 0 stands for no feature. Hiding some teaches the rest to cope with new words.
        keys = keys * (ops.xp.random.random(keys.shape) >= model.attrs["feature_dropout"])
    vectors = ops.gather_add(table, keys).reshape(-1, model.get_dim("nO"))

    def backprop(d_output: Any) -> None:
        d_groups = ops.as_contig(d_output.reshape(-1, table.shape[1]))
        d_table = ops.alloc2f(*table.shape)
        for column in keys.T:
            ops.scatter_add(d_table, ops.as_contig(column), d_groups)
        model.inc_grad("E", d_table)

    return vectors, backprop
