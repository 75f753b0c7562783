"""The `morph_surprisal` component."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import SENT_START
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc
from spacy.training import Example

import spacy_morphs as sm

from .base import Corpus, ModelPipe
from .doc_surprisal import register_extensions, store, token_table

_CACHED_WORDS = 1 << 17
_DOCS_AT_ONCE = 256
_FINAL_MARKS = frozenset(Sentencizer.default_punct_chars)
_CLOSING_MARKS = frozenset("\"')]}»’”」』）")

# What a token is to the sentence around it.
_WORD, _FINAL, _CLOSING, _SPACE, _LINE_BREAK = range(5)

# On import too, so that a saved `Doc` can be read without a pipeline.
register_extensions(force=False)


@Language.factory(
    "morph_surprisal",
    assigns=["token._.surprisal", "span._.surprisal", "doc._.surprisals"],
    default_config={"options": {}},
)
def make_morph_surprisal(nlp: Language, name: str, options: dict[str, Any]) -> "MorphSurprisal":
    return MorphSurprisal(name, options=options)


class MorphSurprisal(ModelPipe["sm.NgramModel | sm.Mixture"]):
    """Gives each token its surprisal in bits. `options` are those of `train_ngrams`."""

    kind = "ngrams"

    def __init__(
        self, name: str = "morph_surprisal", *, options: dict[str, Any] | None = None
    ) -> None:
        from spacy_morphs.models.ngrams.training import resolve_options

        super().__init__(name)
        self.options = {"units": "morphs", **(options or {})}
        resolve_options(self.options)
        register_extensions(force=True)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        # A cache lasts for one text, so it must not see two documents as one.
        alone = getattr(self._require_model(), "cache", 0)
        for docs in _batches(stream, 1 if alone else min(batch_size, _DOCS_AT_ONCE)):
            self._annotate(docs)
            yield from docs

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        model_path: str | Path | None = None,
        corpus: Corpus | None = None,
        held_out: Corpus | None = None,
        segmenter_path: str | Path | None = None,
    ) -> None:
        """Load `model_path`, or learn from `corpus`, or else from the examples.

        Morphs come from `segmenter_path`, or the pipeline's segmenter, or one that is learned here.
        With no source named, a model that was assigned or loaded is kept.
        """
        has_sources = bool(corpus or held_out or segmenter_path)
        if model_path:
            if has_sources:
                raise sm.OptionError("give model_path or text to learn from, not both")
            self.model = sm.load(model_path, self.kind)
            return
        if self.model is not None and not (has_sources or self._learned_here):
            return
        docs = self._training_docs(get_examples, nlp, corpus)
        held_docs = self._training_docs(None, nlp, held_out) if held_out else None
        segmenter = sm.load(segmenter_path, "segmenter") if segmenter_path else None
        if segmenter is None and nlp is not None and self.options["units"] == "morphs":
            pipes = (pipe for _, pipe in nlp.pipeline if isinstance(pipe, ModelPipe))
            segmenter = next((pipe.model for pipe in pipes if pipe.kind == "segmenter"), None)
        defaults: dict[str, Any] = {"marker": "none"}
        if nlp is not None and segmenter is None:
            defaults["lang"] = nlp.lang
        self.model = sm.train_ngrams(
            self._all_sentences(docs),
            held_out=None if held_docs is None else self._all_sentences(held_docs),
            segmenter=segmenter,
            **(defaults | self.options),
        )
        self._learned_here = True

    def _annotate(self, docs: list[Doc]) -> None:
        model = self._require_model()
        tables, sentences, scored = self._read(docs)
        bits = np.zeros(len(scored), np.float32)
        bits[scored] = model.score(sentences).surprisals
        start = 0
        for doc, table in zip(docs, tables, strict=True):
            store(doc, table, bits[start : (start := start + len(doc))])

    def _all_sentences(self, docs: Iterable[Doc]) -> Iterator[list[str]]:
        for batch in _batches(docs, _DOCS_AT_ONCE):
            yield from self._read(batch)[1]

    def _read(
        self, docs: list[Doc]
    ) -> tuple[list[NDArray[np.uint64]], list[list[str]], NDArray[np.bool_]]:
        """Each document's token table, all their sentences, and which tokens are in those."""
        tables = list(map(token_table, docs))
        orths, places = np.unique(np.concatenate([t[0] for t in tables]), return_inverse=True)
        strings, cache = docs[0].vocab.strings, self._words
        if len(cache) > _CACHED_WORDS:
            cache.clear()
        records = [cache.get(orth) for orth in orths.tolist()]
        if None in records:
            if any(doc.vocab is not docs[0].vocab for doc in docs):
                strings = {token.orth: token.text for doc in docs for token in doc}  # type: ignore[assignment]
            for i, orth in enumerate(orths.tolist()):
                if records[i] is None:
                    records[i] = cache[orth] = _record(strings[orth])
        words, kinds = np.array(records, object).reshape(-1, 2).T
        roles = kinds.astype(np.int8)[places]
        opens, start = _sentence_starts(roles), 0
        for doc in filter(len, docs):
            given = np.asarray(doc.to_array(SENT_START))
            if given[1:].any():
                opens[start : start + len(doc)] = given == 1
            opens[start] = True
            start += len(doc)
        scored = roles < _SPACE
        tokens = words[places[scored]].tolist()
        bounds = np.flatnonzero(np.diff(opens.cumsum()[scored], prepend=-1, append=-1)).tolist()
        return tables, [tokens[start:stop] for start, stop in pairwise(bounds)], scored

    def _model_changed(self) -> None:
        # By hash, but holding strings of its own, so it outlives a memory zone.
        self._words: dict[int, Any] = {}
        if self.model is not None and self.model.marker != "none":
            warnings.warn(
                f"the model of {self.name!r} learned from text that was already cut into morphs, "
                "and will not know whole words. Train one with segmenter=",
                sm.MorphsWarning,
                stacklevel=3,
            )


def _batches(docs: Iterable[Doc], size: int) -> Iterator[list[Doc]]:
    stream = iter(docs)
    return iter(lambda: list(islice(stream, max(size, 1))), [])


def _record(text: str) -> tuple[str, int]:
    if not text or text.isspace():
        return text, _LINE_BREAK if len(f".{text}.".splitlines()) > 1 else _SPACE
    if text in ("<s>", "</s>"):  # the model would take these for the sentence's own frame
        return "<unk>", _WORD
    if _FINAL_MARKS.issuperset(text):
        return text, _FINAL
    return text, _CLOSING if text in _CLOSING_MARKS else _WORD


def _sentence_starts(roles: NDArray[np.int8]) -> NDArray[np.bool_]:
    """After a line break, and at the first word after final punctuation."""
    opens: NDArray[np.bool_] = roles == _LINE_BREAK
    telling = np.flatnonzero((roles <= _FINAL) | opens)
    opens[telling[1:]] |= (roles[telling[1:]] == _WORD) & (roles[telling[:-1]] == _FINAL)
    return opens
