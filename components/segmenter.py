"""The `morph_segmenter` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.attrs import IDX, ORTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

import spacy_morphs as sm

from .base import Corpus, ModelPipe, WordSources
from .doc_morphs import Record, register_extensions, store

_CACHED_WORDS = 1 << 17

# On import too, so that a saved `Doc` can be read without a pipeline.
register_extensions(force=False)


@Language.factory(
    "morph_segmenter",
    assigns=[
        "token._.morphs",
        "token._.morph_offsets",
        "token._.morph_categories",
        "token._.compound_parts",
    ],
    default_config={"method": None, "options": {}},
)
def make_morph_segmenter(
    nlp: Language, name: str, method: str | None, options: dict[str, Any]
) -> "MorphSegmenter":
    return MorphSegmenter(name, method=method, options={"lang": nlp.lang, **options})


class MorphSegmenter(ModelPipe["sm.Segmenter"]):
    """Gives each token its morphs. `method` and `options` are those of `train_segmenter`."""

    kind = "segmenter"

    def __init__(
        self,
        name: str = "morph_segmenter",
        *,
        method: str | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        from spacy_morphs.models.training import resolve_options

        super().__init__(name)
        self.method = method
        self.options = dict(options or {})
        words = ("fixed", "protected")
        resolve_options(method, {k: v for k, v in self.options.items() if k not in words})
        register_extensions(force=True)

    def __call__(self, doc: Doc) -> Doc:
        model, cache = self._require_model(), self._records
        orths, starts = doc.to_array([ORTH, IDX]).T.tolist()
        records: list[Any] = list(map(cache.get, orths))
        if None in records:
            if len(cache) > _CACHED_WORDS:
                cache.clear()
            strings = doc.vocab.strings
            for i, record in enumerate(records):
                if record is None and (record := cache.get(orths[i])) is None:
                    word = strings[orths[i]]
                    record = cache[orths[i]] = (word, *model.ends_and_categories(word))
                records[i] = record
        store(doc, starts, records)
        return doc

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        model_path: str | Path | None = None,
        corpus: Corpus | None = None,
        word_list: str | Path | None = None,
        wordfreq: str | None = None,
        annotations: str | Path | None = None,
        encoding: str = "utf-8",
    ) -> None:
        """Load `model_path`, or learn from the sources named, or else from the examples.

        With no source named, a model that was assigned or loaded is kept.
        """
        sources = WordSources(corpus, word_list, wordfreq, annotations, encoding)
        if self._must_learn(model_path, sources):
            counts, labelled = self._read_words(sources, get_examples, nlp)
            self.model = sm.train_segmenter(
                counts, method=self.method, annotations=labelled, **self.options
            )
            self._learned_here = True

    def _model_changed(self) -> None:
        # By hash, but holding strings of its own, so it outlives a memory zone.
        self._records: dict[int, Record] = {}
