"""The `morph_segmenter` component."""

from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

import spacy_morphs as sm

from . import _kernels
from ._shared.base import ModelPipe
from ._shared.callables import Corpus, GetExamples, Scorer
from ._shared.pipe_meta import describe_pipe
from ._storage.morphs import ATTRIBUTES, MORPHS
from ._storage.store import token_table


@Language.factory(
    "morph_segmenter",
    assigns=[
        "token._.morphs",
        "token._.morph_offsets",
        "token._.morph_categories",
        "token._.compound_parts",
    ],
    default_config={
        "method": None,
        "options": {},
        "extension_prefix": "",
        "scorer": {"@scorers": "spacy_morphs.boundary_scorer.v1"},
    },
    default_score_weights={"morph_boundary_f": 0.0},
)
def make_morph_segmenter(
    nlp: Language,
    name: str,
    method: str | None,
    options: dict[str, Any],
    extension_prefix: str,
    scorer: Scorer | None,
) -> "MorphSegmenter":
    describe_pipe(nlp, name, "morph_segmenter", extension_prefix)
    return MorphSegmenter(
        name,
        method=method,
        options={"lang": nlp.lang, **options},
        extension_prefix=extension_prefix,
        scorer=scorer,
    )


class MorphSegmenter(ModelPipe["sm.Segmenter"]):
    """Gives each token its morphs. `method` and `options` are those of `train_segmenter`."""

    kind = "segmenter"
    attributes = ATTRIBUTES

    def __init__(
        self,
        name: str = "morph_segmenter",
        *,
        method: str | None = None,
        options: dict[str, Any] | None = None,
        extension_prefix: str = "",
        scorer: Scorer | None = None,
    ) -> None:
        from spacy_morphs.segmentation.training import resolve_options

        super().__init__(name, extension_prefix, scorer)
        self.method = method
        self.options = dict(options or {})
        words = ("fixed", "protected")
        resolve_options(method, {k: v for k, v in self.options.items() if k not in words})

    def __call__(self, doc: Doc) -> Doc:
        MORPHS.write(doc, self.prefix, self._run(doc))
        return doc

    def initialize(
        self,
        get_examples: GetExamples | None = None,
        *,
        nlp: Language | None = None,
        model_path: str | Path | None = None,
        corpus: Corpus | None = None,
        raw: str | Path | None = None,
        word_list: str | Path | None = None,
        wordfreq: str | None = None,
        annotations: str | Path | None = None,
        encoding: str = "utf-8",
        format: str = "auto",
    ) -> None:
        """Load `model_path`, or learn from the sources named, or else from the examples.

        With no source named, a model that was assigned or loaded is kept.
        """
        from ._shared.learning import WordSources

        sources = WordSources(corpus, word_list, wordfreq, annotations, encoding, raw, format)
        if self._must_learn(model_path, sources):
            counts, labelled = self._read_words(sources, get_examples, nlp)
            self.model = sm.train_segmenter(
                counts, method=self.method, annotations=labelled, **self.options
            )
            self._learned_here = True

    def _model_changed(self) -> None:
        if self.model is not None:
            self._record("a")  # builds the tagger now, for forked workers and the first request

    def _run(self, doc: Doc) -> tuple[bytes, list[bytes]]:
        self._require_model()
        table = token_table(doc)
        return table, self._words.look_up(table, doc.vocab.strings, self._record)

    def _record(self, word: str) -> bytes:
        return _kernels.records.pack(*self._require_model()._tag(word))
