"""The `allomorph_analyzer` component."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import LEMMA
from spacy.language import Language
from spacy.tokens import Doc

import spacy_morphs as sm

from . import kernels
from .base import MODEL_FILE, ModelPipe
from .callables import Corpus, GetExamples, Scorer
from .doc_analyses import ANALYSES, EXTENSIONS
from .doc_morphs import MORPHS
from .doc_store import offer, token_table

offer(EXTENSIONS)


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
    extensions = EXTENSIONS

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
        from spacy_morphs.models.analysis.training import resolve_options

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
    ) -> None:
        """As the segmenter does. It builds on the model of an earlier `morph_segmenter`."""
        from .learning import WordSources

        sources = WordSources(corpus, word_list, wordfreq, annotations, encoding, raw)
        if not self._must_learn(model_path, sources):
            return
        counts, labelled = self._read_words(sources, get_examples, nlp)
        segmenter = self._earlier_segmenter(nlp) if self._uses_segmenter else None
        options = self.options if segmenter else {"lang": self.lang, **self.options}
        self.model = sm.train_analyzer(
            counts, method=self.method, annotations=labelled, segmenter=segmenter, **options
        )
        self._learned_here = True

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A segmenter that the pipeline has just saved in a folder beside this one is left out."""
        if self.model is None or self.model.segmenter is None:
            return super().to_disk(path)
        file, own = self.model.to_file(), self.model.segmenter.to_bytes()
        for other in sorted(Path(path).absolute().parent.glob(f"*/{MODEL_FILE}")):
            if other.stat().st_size == len(own) and other.read_bytes() == own:
                file.refer_to_part("segmenter", other.parent.name, own)
                break
        return self._write(path, file.to_bytes())

    def _parse(self, data: bytes, file: Path) -> "sm.Analyzer":
        from spacy_morphs.files import read_bytes
        from spacy_morphs.model_file import ModelFile
        from spacy_morphs.models.loading import from_file

        content = ModelFile.from_bytes(data, str(file))
        if folder := content.reference("segmenter"):
            other = file.absolute().parent.parent / Path(folder).name / MODEL_FILE
            content.restore_part("segmenter", read_bytes(other), str(other))
        model: sm.Analyzer = from_file(content, self.kind)
        return model

    def _model_changed(self) -> None:
        self._lemmas = kernels.word_cache.WordCache()
        if self.model is not None:
            self._record("a", None)  # as the segmenter does

    def _lemma(self, word: str) -> str:
        return self._require_model().lemma(word) or word

    def _record(self, word: str, cuts: bytes | None) -> bytes:
        model, records, ends = self._require_model(), kernels.records, None
        if cuts:
            morphs, categories = records.unpack(cuts)
            ends = tuple(accumulate(map(len, morphs)))
        reading = found, bases, stem = model.read(word, ends)
        if found != ends:
            morphs, categories = records.cut(word, found), list(model.categories(word, found))
        parts = model.parts(morphs, reading, categories)
        labels = model.labels_by_morph(morphs, reading, categories)
        return records.pack(morphs, bases, (stem,), parts, *labels)
