"""The `morph_surprisal` component."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import compress, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import minibatch

import spacy_morphs as sm

from . import _kernels
from ._shared.base import ModelPipe
from ._shared.callables import Corpus, GetExamples
from ._shared.pipe_meta import component, describe_pipe
from ._shared.sentences import find_starts, role_finder
from ._storage.store import token_table
from ._storage.surprisal import ATTRIBUTES, SURPRISAL

if TYPE_CHECKING:  # every start of spaCy imports this module
    from numpy.typing import NDArray

_DOCS_AT_ONCE = 256


@component(
    "morph_surprisal",
    assigns=["token._.surprisal", "span._.surprisal", "doc._.surprisals"],
    default_config={"options": {}, "extension_prefix": ""},
)
class MorphSurprisal(ModelPipe["sm.NgramModel | sm.Mixture"]):
    """The component ``morph_surprisal``, which gives each token its surprisal in bits.

    Parameters
    ----------
    nlp : Language
        The pipeline.
    name : str
        The component's name in it.
    options : dict
        Keywords of `train_ngrams`.
    extension_prefix : str
        Goes before the name of each of our attributes.

    Raises
    ------
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """

    kind = "ngrams"
    _attributes = ATTRIBUTES
    _sources = "raw, corpus or model_path"

    def __init__(
        self, nlp: Language, name: str, options: dict[str, Any], extension_prefix: str
    ) -> None:
        from spacy_morphs.ngrams.training import resolve_options

        super().__init__(name, extension_prefix)
        describe_pipe(nlp, name, "morph_surprisal", extension_prefix)
        self.options = {"units": "morphs", **options}
        resolve_options(self.options)

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        """Annotate documents in batches.

        Parameters
        ----------
        stream : iterable of Doc
            The documents.
        batch_size : int, default 128
            How many are scored together, at most.

        Returns
        -------
        iterator of Doc
            The same documents.
        """
        # A cache lasts for one text, so it must not see two documents as one.
        alone = getattr(self.model, "cache", 0)
        size = 1 if alone else min(max(batch_size, 1), _DOCS_AT_ONCE)
        for docs in minibatch(stream, size):  # type: ignore[no-untyped-call]
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def initialize(
        self,
        get_examples: GetExamples | None = None,
        *,
        nlp: Language | None = None,
        model_path: str | Path | None = None,
        corpus: Corpus | None = None,
        raw: str | Path | None = None,
        held_out: Corpus | None = None,
        segmenter_path: str | Path | None = None,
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
        held_out : callable, optional
            A reader of documents to tune the discounts on.
        segmenter_path : str or path, optional
            The model that cuts words into morphs. By default it is that of an earlier component, or
            one that is learned here.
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
        if not self._must_learn(model_path, sources, bool(held_out or segmenter_path)):
            return
        segmenter = sm.load(segmenter_path, "segmenter") if segmenter_path else None
        if segmenter is None and self.options["units"] == "morphs":
            segmenter = self._earlier_segmenter(nlp)
        defaults: dict[str, Any] = {"marker": "none"}
        if nlp is not None and segmenter is None:
            defaults["lang"] = nlp.lang
        with scratch_vocabulary(nlp):
            held_docs = WordSources(held_out).docs(nlp) if held_out else None
            self.model = sm.train_ngrams(
                self._all_sentences(self._training_docs(sources, get_examples, nlp)),
                held_out=None if held_docs is None else self._all_sentences(held_docs),
                segmenter=segmenter,
                **(defaults | self.options),
            )
        self._learned_here = True

    def _annotate(self, docs: list[Doc]) -> None:
        model = self._require_model()
        tables, sentences, scored = self._read(docs, model._text_rules)
        bits = np.zeros(len(scored), np.float32)
        bits[scored] = model.score(sentences).surprisals
        start = 0
        for doc, table in zip(docs, tables, strict=True):
            own = bits[start : (start := start + len(doc))]
            SURPRISAL.write(doc, self.prefix, (table, own.tobytes()))

    def _all_sentences(self, docs: Iterable[Doc]) -> Iterator[list[str]]:
        from spacy_morphs.text.characters import TEXT_RULES

        for batch in minibatch(docs, _DOCS_AT_ONCE):  # type: ignore[no-untyped-call]
            yield from self._read(batch, TEXT_RULES)[1]

    def _read(
        self, docs: list[Doc], text_rules: int
    ) -> tuple[list[bytes], list[list[str]], "NDArray[np.bool_]"]:
        """Each document's token table, all their sentences, and which tokens are in those."""
        tables = list(map(token_table, docs))
        words: list[str] = []
        roles: list[int] = []
        role_of = role_finder(text_rules)
        # While it learns again, its model can have other rules.
        is_own = self.model is None or self.model._text_rules == text_rules
        cache = self._roles if is_own else _kernels.token_table.WordCache()
        for doc, table in zip(docs, tables, strict=True):
            if table:
                words += self._words.look_up(table, doc.vocab.strings, _as_word)
                roles += cache.look_up(table, doc.vocab.strings, role_of)
        opens, scored = find_starts(docs, tables, roles)
        tokens = list(compress(words, scored.tobytes()))
        bounds = np.flatnonzero(np.diff(opens.cumsum()[scored], prepend=-1, append=-1)).tolist()
        return tables, [tokens[start:stop] for start, stop in pairwise(bounds)], scored

    def _model_changed(self) -> None:
        self._roles = _kernels.token_table.WordCache()
        if self.model is not None and self.model.marker != "none":
            warnings.warn(
                f"the model of {self.name!r} learned from text that was already cut into morphs, "
                "and will not know whole words. Train one with segmenter=",
                sm.MorphsWarning,
                stacklevel=3,
            )


def _as_word(text: str) -> str:
    # The model would take these two for the sentence's own frame.
    return "<unk>" if text in ("<s>", "</s>") else text
