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
from ._shared.pipe_meta import component, describe_pipe
from ._shared.sentences import find_starts
from ._storage.analyses import ANALYSES, stem
from ._storage.constructions import ATTRIBUTES, CONSTRUCTIONS
from ._storage.store import token_table

ATTRS = ("LOWER", "ORTH", "LEMMA", "STEM")

# The finder reads the first two, and the getters all but the second.
_COLUMNS = [ORTH, SENT_START, IDX, LENGTH]
_DOCS_AT_ONCE = 256


@component(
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
class ConstructionDetector(ModelPipe["sm.Constructions"]):
    """The component ``construction_detector``, which marks constructions as spans.

    Parameters
    ----------
    nlp : Language
        The pipeline.
    name : str
        The component's name in it.
    attr : str
        What is matched: "LOWER", "ORTH", "LEMMA" or "STEM".
    spans_key : str
        Where in ``doc.spans`` the matches go.
    overlapping : bool
        Give every match, and not only those of the best cover.
    merge : bool
        Make one token of each match that has no slot.
    options : dict
        Keywords of `train_constructions`.
    extension_prefix : str
        Goes before the name of each of our attributes.
    scorer : callable or None
        Scores examples for the training table.

    Raises
    ------
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """

    kind = "constructions"
    _attributes = ATTRIBUTES
    _sources = "raw, corpus or model_path"

    def __init__(
        self,
        nlp: Language,
        name: str,
        attr: str,
        spans_key: str,
        overlapping: bool,
        merge: bool,
        options: dict[str, Any],
        extension_prefix: str,
        scorer: Scorer | None,
    ) -> None:
        from spacy_morphs.checks import require_choice
        from spacy_morphs.syntax.constructions.options import ConstructionOptions

        super().__init__(name, extension_prefix, scorer)
        self.attr = attr.upper()
        require_choice("attr", self.attr, ATTRS)
        if merge and overlapping:
            raise sm.OptionError("overlapping matches cannot be merged: choose one of the two")
        self.spans_key, self.overlapping, self.merge = spans_key, overlapping, merge
        self.options = {"fold_case": self.attr != "ORTH", "lang": nlp.lang, **options}
        ConstructionOptions.checked(self.options, repr(name))
        needs = {"LEMMA": ["token.lemma"], "STEM": [f"token._.{extension_prefix}stem"]}
        changes: dict[str, Any] = {"requires": needs.get(self.attr, []), "retokenizes": merge}
        describe_pipe(nlp, name, "construction_detector", extension_prefix, **changes)

    def __call__(self, doc: Doc) -> Doc:
        model = self._require_model()
        tokens: Any = doc.to_array(_COLUMNS)
        as_written = tokens.tobytes()
        strings: Any = doc.vocab.strings
        if self.attr in ("LEMMA", "STEM"):
            words = self._texts(doc)
            tokens[:, 0] = keys = list(map(get_string_id, words))
            strings = dict(zip(keys, words, strict=True))
        matches = model._finder.find_keys(tokens, strings, self.overlapping)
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
        column: str | None = None,
        unwrap: bool | None = None,
    ) -> None:
        """Load a model, or learn from the sources that are named, or else from the examples.

        With no source named, a model that was assigned or loaded is kept.

        Parameters
        ----------
        get_examples : callable, optional
            Gives the examples, which are learned from if no source is named.
        nlp : Language, optional
            The pipeline.
        model_path : str or path, optional
            A model file to load, in place of learning.
        corpus : callable, optional
            A reader of documents to learn from.
        raw : str or path, optional
            A file or folder of text to learn from.
        encoding : str, default "utf-8"
            The encoding of the text.
        format : str, default "auto"
            "auto" knows plain text, JSON lines, CoNLL-U and `.spacy` files, and "text" reads any
            file as plain text.
        column : str, optional
            Read this column of a CSV or TSV file, or this key of JSON lines.
        unwrap : bool, optional
            Join the lines of each paragraph. The default is to do so if they look hard-wrapped.

        Raises
        ------
        InputError
            If there is nothing to learn from.
        OptionError
            If `model_path` is given beside something to learn from.
        """
        from ._shared.learning import WordSources
        from .vocabulary import scratch_vocabulary

        sources = WordSources(
            corpus, raw=raw, encoding=encoding, format=format, column=column, unwrap=unwrap
        )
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
        """Give the constructions to spaCy's ``Matcher``, which then finds overlapping matches too.

        Parameters
        ----------
        any_filler : bool, default False
            Let a slot take any word, and not only those that the model knows and accepts there.

        Returns
        -------
        dict
            Labels and patterns for ``Matcher.add``. Those of a cascade's second level are left out.

        Raises
        ------
        NotTrainedError
            If there is no model.
        """
        model = self._require_model()
        attr = self.attr
        if attr in ("LOWER", "ORTH"):
            attr = "LOWER" if model._options.fold_case else "ORTH"

        def test(words: list[str]) -> dict[str, Any]:
            forms = {form for word in words for form in _spellings(word, attr, model)}
            value = {"IN": sorted(forms)} if len(forms) != 1 else forms.pop()
            return {"_": {f"{self.prefix}stem": value}} if attr == "STEM" else {attr: value}

        def slot(index: int) -> dict[str, Any]:
            if any_filler:
                return {"IS_PUNCT": False, "IS_SPACE": False}
            return test(model._accepted_fillers(index))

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
        from spacy_morphs.text.tokenizer import tokenizer_for

        words = self._texts(doc)
        opens, _ = find_starts([doc], [token_table(doc)], list(map(tokenizer_for().role, words)))
        starts = (np.flatnonzero(opens[1:]) + 1).tolist()
        # Where the sentences are given, a line break is only white space, as it is to the finder.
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
    if model._options.normalize and ("'" in word or "’" in word):
        forms |= {word.replace("'", "’"), word.replace("’", "'")}
    if model._options.fold_case and attr != "LOWER":
        forms |= {form.capitalize() for form in forms}
    return forms
