"""The `allomorph_analyzer` component."""

from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import LEMMA
from spacy.language import Language
from spacy.tokens import Doc

import spacy_morphs as sm

from . import _kernels
from ._shared.base import ModelPipe
from ._shared.callables import Corpus, GetExamples, Scorer
from ._shared.pipe_meta import describe_pipe
from ._storage.analyses import ANALYSES, ATTRIBUTES
from ._storage.attributes import is_assigned
from ._storage.morphs import MORPHS, morphs
from ._storage.store import token_table


@Language.factory(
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
def make_allomorph_analyzer(
    nlp: Language,
    name: str,
    method: str | None,
    options: dict[str, Any],
    set_lemma: bool,
    extension_prefix: str,
    scorer: Scorer | None,
) -> "AllomorphAnalyzer":
    lemma = ("token.lemma",) if set_lemma else ()
    describe_pipe(nlp, name, "allomorph_analyzer", extension_prefix, lemma)
    return AllomorphAnalyzer(
        name,
        method=method,
        options=options,
        set_lemma=set_lemma,
        lang=nlp.lang,
        extension_prefix=extension_prefix,
        scorer=scorer,
    )


class AllomorphAnalyzer(ModelPipe["sm.Analyzer"]):
    """Gives each token its base forms and stem. `method` and `options` are `train_analyzer`'s."""

    kind = "analyzer"
    attributes = ATTRIBUTES

    def __init__(
        self,
        name: str = "allomorph_analyzer",
        *,
        method: str | None = None,
        options: dict[str, Any] | None = None,
        set_lemma: bool = False,
        lang: str | None = None,
        extension_prefix: str = "",
        scorer: Scorer | None = None,
    ) -> None:
        from spacy_morphs.analysis.training import resolve_options

        super().__init__(name, extension_prefix, scorer)
        self.method, self.set_lemma, self.lang = method, set_lemma, lang
        self.options = dict(options or {})
        words = ("stems", "protected")
        checked = {key: value for key, value in self.options.items() if key not in words}
        self._uses_segmenter = resolve_options(method, checked)[0].uses_segmenter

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
        """As the segmenter does. It builds on the model of an earlier `morph_segmenter`."""
        from ._shared.learning import WordSources

        sources = WordSources(corpus, word_list, wordfreq, annotations, encoding, raw, format)
        if not self._must_learn(model_path, sources):
            return
        counts, labelled = self._read_words(sources, get_examples, nlp)
        segmenter = self._earlier_segmenter(nlp) if self._uses_segmenter else None
        options = self.options if segmenter else {"lang": self.lang, **self.options}
        self.model = sm.train_analyzer(
            counts, method=self.method, annotations=labelled, segmenter=segmenter, **options
        )
        self._learned_here = True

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
