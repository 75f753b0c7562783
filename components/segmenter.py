"""The `morph_segmenter` component."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

import spacy_morphs as sm

from . import _kernels
from ._shared.base import WordModelPipe
from ._shared.callables import Scorer
from ._shared.pipe_meta import component, describe_pipe
from ._storage.morphs import ATTRIBUTES, MORPHS
from ._storage.store import token_table


@component(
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
class MorphSegmenter(WordModelPipe["sm.Segmenter"]):
    """The component ``morph_segmenter``, which gives each token its morphs.

    Parameters
    ----------
    nlp : Language or None
        The pipeline.
    name : str
        The component's name in it.
    method : str or None
        As for `train_segmenter`.
    options : dict
        Other keywords of `train_segmenter`.
    extension_prefix : str
        Goes before the name of each of our attributes.
    scorer : callable or None
        Scores examples for the training table.

    Raises
    ------
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """

    kind = "segmenter"
    _attributes = ATTRIBUTES

    def __init__(
        self,
        nlp: Language | None,
        name: str,
        method: str | None,
        options: dict[str, Any],
        extension_prefix: str,
        scorer: Scorer | None,
    ) -> None:
        from spacy_morphs.segmentation.training import resolve_options

        super().__init__(name, extension_prefix, scorer)
        if nlp:  # the morph tokenizer has one of its own, outside the pipeline
            describe_pipe(nlp, name, "morph_segmenter", extension_prefix)
        self.method, self.options = method, {"lang": nlp and nlp.lang, **options}
        words = ("fixed", "protected")
        resolve_options(method, {k: v for k, v in self.options.items() if k not in words})

    def __call__(self, doc: Doc) -> Doc:
        MORPHS.write(doc, self.prefix, self._run(doc))
        return doc

    def _learn(self, counts: dict[str, int], nlp: Language | None, **options: Any) -> "sm.Model":
        return sm.train_segmenter(counts, **self.options, **options)

    def _model_changed(self) -> None:
        if self.model is not None:
            self._record("a")  # builds the tagger now, for forked workers and the first request

    def _run(self, doc: Doc) -> tuple[bytes, list[bytes]]:
        self._require_model()
        table = token_table(doc)
        return table, self._words.look_up(table, doc.vocab.strings, self._record)

    def _record(self, word: str) -> bytes:
        return _kernels.records.pack(*self._require_model()._tag(word))
