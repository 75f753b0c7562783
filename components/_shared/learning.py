"""Getting the text to learn from: all of it, and never a stand-in or a sample of spaCy's."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from spacy.attrs import ORTH
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import filter_spans, get_lang_class

import spacy_morphs as sm
from spacy_morphs.errors import InputError, OptionError
from spacy_morphs.text.privacy import LEAST_PUBLIC_COUNT, sensitive_spans
from spacy_morphs.text.word_counts import WordCounts

from ..readers import read_raw
from .callables import Corpus, GetExamples

_DUMMY_TEXT = ["x", "y", "z"]  # what spaCy initializes with when it has no data


class WordSources(NamedTuple):
    corpus: Corpus | None = None
    word_list: str | Path | None = None
    wordfreq: str | None = None
    annotations: str | Path | None = None
    encoding: str = "utf-8"
    raw: str | Path | None = None
    format: str = "auto"
    column: str | None = None
    unwrap: bool | None = None
    """Of `raw`."""

    @property
    def has_text(self) -> bool:
        return bool(self.corpus or self.raw)

    @property
    def has_words(self) -> bool:
        return bool(self.has_text or self.word_list or self.wordfreq)

    @property
    def is_named(self) -> bool:
        return self.has_words or bool(self.annotations)

    def docs(self, nlp: Language | None) -> Iterator[Doc]:
        if nlp is None:
            raise InputError("reading a corpus needs the pipeline: pass nlp=")
        items = chain(
            self.corpus(nlp) if self.corpus else (),
            read_raw(self.raw, nlp, self.encoding, self.format, self.column, self.unwrap)
            if self.raw
            else (),
        )
        return (nlp.make_doc(each) if isinstance(each, str) else _doc(each) for each in items)

    def read(self, docs: Iterable[Doc]) -> tuple[WordCounts, "sm.Annotations | None"]:
        """The words of the lists and of `docs`, and the annotations."""
        counts, tokens = WordCounts(), Counter[str]()
        if self.word_list:
            counts.add(sm.read_counts(self.word_list, self.encoding))
        if self.wordfreq:
            counts.add(sm.wordfreq_counts(self.wordfreq))
        for doc in docs:
            tokens.update(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))
        if tokens:
            counts.add(WordCounts._of_text(tokens))
        if not self.annotations:
            return counts, None
        return counts, sm.read_annotations(self.annotations, encoding=self.encoding)


def example_docs(
    name: str,
    get_examples: GetExamples | None,
    nlp: Language | None,
    advice: str,
    required: bool = True,
) -> Iterator[Doc]:
    if nlp is not None and nlp.config["training"].get("max_epochs") == -1:
        raise InputError(f"with max_epochs = -1, spaCy shows {name!r} only 100 examples. {advice}")
    examples = iter(get_examples() if get_examples else ())
    first = list(islice(examples, 2))
    if [_doc(each).text.split() for each in first] in ([], [_DUMMY_TEXT]):
        if not required:
            return iter(())
        raise InputError(
            f"{name!r} was given no text to learn from. "
            f"Pass examples to nlp.initialize. Or: {advice}"
        )
    return map(_doc, chain(first, examples))


def with_rare_codes_whole(docs: Iterable[Doc]) -> Iterator[Doc]:
    """A tokenizer can break an address or a code into pieces that do not look private.

    So each is made one token, until it has been seen often enough not to be private.
    """
    seen: Counter[str] = Counter()
    for doc in docs:
        split = []
        for start, end in sensitive_spans(text := doc.text):
            span = doc.char_span(start, end, alignment_mode="expand")
            if span is not None and len(span) > 1:
                seen[key := text[start:end].casefold()] += 1
                split += [span] * (seen[key] < LEAST_PUBLIC_COUNT)
        if split:
            doc = doc.copy()
            with doc.retokenize() as retokenizer:
                for span in filter_spans(split):
                    retokenizer.merge(doc[span.start : span.end])
        yield doc


def obtain_segmenter(
    name: str,
    model_path: str | Path | None,
    sources: WordSources,
    lang: str | None,
    kinds: tuple[str, ...] = ("segmenter",),
) -> Any:
    """For a layer, which spaCy shows ten documents at most. It loads any of `kinds`."""
    if model_path:
        if sources.is_named:
            raise OptionError("give model_path or words to learn from, not both")
        model = sm.load(model_path)
        return model if model.kind in kinds else sm.load(model_path, "segmenter")
    if not sources.is_named:
        raise InputError(f"{name} has nothing to learn from. Set raw, word_list or model_path")
    docs = sources.docs(get_lang_class(lang or "xx")()) if sources.has_text else ()
    counts, labelled = sources.read(with_rare_codes_whole(docs))
    return sm.train_segmenter(counts, annotations=labelled, lang=lang)


def _doc(item: Example | Doc) -> Doc:
    if not isinstance(item, Example | Doc):
        raise InputError(f"expected an Example or a Doc, not {type(item).__name__}")
    return item if isinstance(item, Doc) else item.predicted
