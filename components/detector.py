"""The `construction_detector` component."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from spacy.attrs import IDX, LEMMA, LENGTH, ORTH, SENT_START
from spacy.language import Language
from spacy.strings import get_string_id
from spacy.tokens import Doc, Span, SpanGroup, Token
from spacy.util import minibatch

import spacy_morphs as sm

from ._shared.base import ModelPipe
from ._shared.callables import Corpus, GetExamples, Scorer
from ._shared.pipe_meta import describe_pipe
from ._shared.sentences import given_starts
from ._storage.analyses import ANALYSES, stem
from ._storage.constructions import ATTRIBUTES, CONSTRUCTIONS

ATTRS = ("LOWER", "ORTH", "LEMMA", "STEM")

# The finder reads the first two, and the getters all but the second.
_COLUMNS = [ORTH, SENT_START, IDX, LENGTH]
_DOCS_AT_ONCE = 256


@Language.factory(
    "construction_detector",
    assigns=["doc.spans", "doc._.constructions", "span._.slot", "span._.construction_score"],
    default_config={
        "attr": "LOWER",
        "spans_key": "constructions",
        "overlapping": False,
        "merge": False,
        "options": {},
        "extension_prefix": "",
        "scorer": {"@scorers": "spacy_morphs.coverage_scorer.v1"},
    },
    default_score_weights={"construction_coverage": 0.0},
)
def make_construction_detector(
    nlp: Language,
    name: str,
    attr: str,
    spans_key: str,
    overlapping: bool,
    merge: bool,
    options: dict[str, Any],
    extension_prefix: str,
    scorer: Scorer | None,
) -> "ConstructionDetector":
    needs = {"LEMMA": ["token.lemma"], "STEM": [f"token._.{extension_prefix}stem"]}
    describe_pipe(
        nlp,
        name,
        "construction_detector",
        extension_prefix,
        requires=needs.get(attr.upper(), []),
        retokenizes=merge,
    )
    return ConstructionDetector(
        name,
        attr=attr,
        spans_key=spans_key,
        overlapping=overlapping,
        merge=merge,
        options={"lang": nlp.lang, **options},
        extension_prefix=extension_prefix,
        scorer=scorer,
    )


class ConstructionDetector(ModelPipe["sm.Constructions"]):
    """Marks constructions as spans. `options` are those of `train_constructions`."""

    kind = "constructions"
    attributes = ATTRIBUTES
    sources = "raw, corpus or model_path"

    def __init__(
        self,
        name: str = "construction_detector",
        *,
        attr: str = "LOWER",
        spans_key: str = "constructions",
        overlapping: bool = False,
        merge: bool = False,
        options: dict[str, Any] | None = None,
        extension_prefix: str = "",
        scorer: Scorer | None = None,
    ) -> None:
        from spacy_morphs.checks import require_choice
        from spacy_morphs.syntax.constructions.options import ConstructionOptions

        super().__init__(name, extension_prefix, scorer)
        self.attr = attr.upper()
        require_choice("attr", self.attr, ATTRS)
        if merge and overlapping:
            raise sm.OptionError("overlapping matches cannot be merged: choose one of the two")
        self.spans_key, self.overlapping, self.merge = spans_key, overlapping, merge
        self.options = {"fold_case": self.attr != "ORTH", **(options or {})}
        ConstructionOptions.checked(self.options, repr(name))

    def __call__(self, doc: Doc) -> Doc:
        model = self._require_model()
        tokens: Any = doc.to_array(_COLUMNS)
        as_written = tokens.tobytes()
        strings: Any = doc.vocab.strings
        if self.attr in ("LEMMA", "STEM"):
            words = self._texts(doc)
            tokens[:, 0] = keys = list(map(get_string_id, words))
            strings = dict(zip(keys, words, strict=True))
        matches = model.finder.find_keys(tokens, strings, self.overlapping)
        spans, patterns, scores = [], [], []
        for start, end, _, _, index in matches.tolist():
            patterns.append(model.patterns[index])
            scores.append(model.scores[index])
            spans.append(Span(doc, start, end, patterns[-1]))
        run = as_written, matches.tobytes(), patterns, scores
        CONSTRUCTIONS.write(doc, self.prefix, run, self.spans_key)
        doc.spans[self.spans_key] = SpanGroup(doc, name=self.spans_key, spans=spans)
        if self.merge:
            from ._shared.merging import merge_tokens

            merge_tokens(doc, matches[["start", "end"]][matches["slot_start"] < 0].tolist())
        return doc

    def initialize(
        self,
        get_examples: GetExamples | None = None,
        *,
        nlp: Language | None = None,
        model_path: str | Path | None = None,
        corpus: Corpus | None = None,
        raw: str | Path | None = None,
        encoding: str = "utf-8",
        format: str = "auto",
    ) -> None:
        """Load `model_path`, or learn from `raw` and `corpus`, or else from the examples.

        With none named, a model that was assigned or loaded is kept.
        """
        from ._shared.learning import WordSources
        from .vocabulary import scratch_vocabulary

        sources = WordSources(corpus, raw=raw, encoding=encoding, format=format)
        if not self._must_learn(model_path, sources):
            return
        vocab = nlp.vocab if nlp and self.attr in ("LEMMA", "STEM") else None
        with scratch_vocabulary(nlp):
            docs = self._training_docs(sources, get_examples, nlp)
            documents: Iterable[list[list[str]]] = map(self._sentences, docs)
            if vocab is not None:
                documents = self._annotated_sentences(docs, vocab, self._earlier_pipes(nlp))
            self.model = sm.train_constructions(documents, by_document=True, **self.options)
        self._learned_here = True

    def matcher_patterns(
        self, *, any_filler: bool = False
    ) -> dict[str, list[list[dict[str, Any]]]]:
        """For `Matcher.add(label, patterns)`, which then finds overlapping matches too.

        A slot takes the words that the model knows and accepts there, or with `any_filler` any
        word. Constructions of a cascade's second level are left out.
        """
        model = self._require_model()
        attr = self.attr
        if attr in ("LOWER", "ORTH"):
            attr = "LOWER" if model.options.fold_case else "ORTH"

        def test(words: list[str]) -> dict[str, Any]:
            forms = {form for word in words for form in _spellings(word, attr, model)}
            value = {"IN": sorted(forms)} if len(forms) != 1 else forms.pop()
            return {"_": {f"{self.prefix}stem": value}} if attr == "STEM" else {attr: value}

        def slot(index: int) -> dict[str, Any]:
            if any_filler:
                return {"IS_PUNCT": False, "IS_SPACE": False}
            return test(model.accepted_fillers(index))

        indices = {pattern: i for i, pattern in reversed(list(enumerate(model.patterns)))}
        return {
            row.pattern: [
                [slot(indices[row.pattern]) if word is None else test([word]) for word in row.words]
            ]
            for row in model.table(fillers=0)
            if row.level == 1
        }

    def _texts(self, doc: Doc) -> list[str]:
        if self.attr in ("LOWER", "ORTH"):
            return [token.text for token in doc]
        words = _stems(doc, self.prefix) if self.attr == "STEM" else _lemmas(doc)
        if len(doc) and not any(words):
            source = "an allomorph_analyzer" if self.attr == "STEM" else "a lemmatizer"
            raise sm.InputError(
                f"{self.name!r} works on {self.attr}, so {source} must come before it"
            )
        return [word or doc[i].text for i, word in enumerate(words)]

    def _sentences(self, doc: Doc) -> list[list[str]]:
        words = self._texts(doc)
        given = given_starts(doc)
        starts = [] if given is None else (np.flatnonzero(given[1:]) + 1).tolist()
        if starts:  # then a line break is only white space, as it is to the finder
            words = [" " if word.isspace() else word for word in words]
        return [words[start:end] for start, end in pairwise([0, *starts, len(words)])]

    def _annotated_sentences(
        self, docs: Iterable[Doc], vocab: Any, earlier: list[Any]
    ) -> Iterator[list[list[str]]]:
        """spaCy does not run the earlier components before it initializes this one.

        They need documents of their own vocabulary, which a memory zone then cleans.
        """
        for batch in minibatch(docs, _DOCS_AT_ONCE):  # type: ignore[no-untyped-call]
            found = []
            with nullcontext() if vocab.in_memory_zone else vocab.memory_zone():
                for given in batch:
                    doc = Doc(vocab).from_bytes(given.to_bytes(exclude=["tensor"]))
                    for pipe in earlier:
                        doc = pipe(doc)
                    found.append(self._sentences(doc))
            yield from found


def _stems(doc: Doc, prefix: str) -> list[str]:
    """An analyzer's, or else those of a `token._.stem` that the user has set up."""
    if ANALYSES.runs(doc, prefix) or not Token.has_extension(name := f"{prefix}stem"):
        return stem.get_all(doc, prefix)
    return [token._.get(name) for token in doc]


def _lemmas(doc: Doc) -> list[str]:
    strings = doc.vocab.strings
    return [strings[key] for key in doc.to_array(LEMMA).tolist()]


def _spellings(word: str, attr: str, model: "sm.Constructions") -> set[str]:
    """`Matcher` folds nothing, so it is given the likely spellings of a word."""
    forms = {word}
    if model.options.normalize and ("'" in word or "’" in word):
        forms |= {word.replace("'", "’"), word.replace("’", "'")}
    if model.options.fold_case and attr != "LOWER":
        forms |= {form.capitalize() for form in forms}
    return forms
