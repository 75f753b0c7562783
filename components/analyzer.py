"""The `allomorph_analyzer` component."""

from itertools import accumulate
from typing import Any

import numpy as np
from spacy.attrs import LEMMA
from spacy.language import Language
from spacy.tokens import Doc

import spacy_morphs as sm

from . import _kernels
from ._shared.base import WordModelPipe
from ._shared.callables import Scorer
from ._shared.pipe_meta import component, describe_pipe
from ._storage.analyses import ANALYSES, ATTRIBUTES
from ._storage.attributes import is_assigned
from ._storage.morphs import MORPHS, morphs
from ._storage.store import token_table


@component(
    "allomorph_analyzer",
    assigns=["token._.base_forms", "token._.stem", "token._.stem_parts", "token._.morph_labels"],
    default_config={
        "method": None,
        "options": {},
        "set_lemma": False,
        "extension_prefix": "",
        "scorer": {"@scorers": "spacy_morphs.stem_scorer.v1"},
    },
    default_score_weights={"stem_f": 0.0},
)
class AllomorphAnalyzer(WordModelPipe["sm.Analyzer"]):
    """The component ``allomorph_analyzer``, which gives each token its base forms and stem.

    It builds on the model and the cuts of an earlier ``morph_segmenter``.

    Parameters
    ----------
    nlp : Language
        The pipeline.
    name : str
        The component's name in it.
    method : str or None
        As for `train_analyzer`.
    options : dict
        Other keywords of `train_analyzer`.
    set_lemma : bool
        Also set ``token.lemma_``.
    extension_prefix : str
        Goes before the name of each of our attributes.
    scorer : callable or None
        Scores examples for the training table.

    Raises
    ------
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """

    kind = "analyzer"
    _attributes = ATTRIBUTES

    def __init__(
        self,
        nlp: Language,
        name: str,
        method: str | None,
        options: dict[str, Any],
        set_lemma: bool,
        extension_prefix: str,
        scorer: Scorer | None,
    ) -> None:
        from spacy_morphs.analysis.training import resolve_options

        super().__init__(name, extension_prefix, scorer)
        lemma = ("token.lemma",) if set_lemma else ()
        describe_pipe(nlp, name, "allomorph_analyzer", extension_prefix, lemma)
        self.method, self.options = method, dict(options)
        self.set_lemma, self.lang = set_lemma, nlp.lang
        checked = {k: v for k, v in options.items() if k not in ("stems", "protected")}
        self._uses_segmenter = resolve_options(method, checked)[0]._uses_segmenter

    def __call__(self, doc: Doc) -> Doc:
        self._require_model()
        table, strings = token_table(doc), doc.vocab.strings
        # An earlier segmenter's cuts stand, whichever model made them.
        cuts = MORPHS.seen(doc, self.prefix, table)
        if is_assigned(doc, self.prefix, morphs.name):
            given = morphs.get_all(doc, self.prefix)
            cuts = [_kernels.records.pack(each, ()) if each else None for each in given]
        records = self._words.look_up(table, strings, self._record, cuts)
        ANALYSES.write(doc, self.prefix, (table, records))
        if self.set_lemma and len(doc):
            found = self._lemmas.look_up(table, strings, self._lemma)
            lemmas = list(map(strings.add, found))
            column: Any = np.array(lemmas, np.uint64)
            doc.from_array([LEMMA], column)
        return doc

    def _learn(self, counts: dict[str, int], nlp: Language | None, **options: Any) -> "sm.Model":
        segmenter = self._earlier_segmenter(nlp) if self._uses_segmenter else None
        options |= {"lang": None if segmenter else self.lang, **self.options}
        return sm.train_analyzer(counts, segmenter=segmenter, **options)

    def _model_changed(self) -> None:
        self._lemmas = _kernels.token_table.WordCache()
        if self.model is not None:
            self._record("a", None)  # as the segmenter does

    def _lemma(self, word: str) -> str:
        return self._require_model().lemma(word) or word

    def _record(self, word: str, cuts: bytes | None) -> bytes:
        texts, categories = _kernels.records.unpack(cuts) if cuts else ([], [])
        ends = tuple(accumulate(map(len, texts))) or None
        found, labels = self._require_model()._kernel.describe(word, ends, categories)
        fields = found.morphs, found.base_forms, (found.stem,), found.parts, *labels
        return _kernels.records.pack(*fields)
