"""What every component shares: holding a model, and saving it with the pipeline."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

import spacy_morphs as sm
from spacy_morphs.errors import InputError, NotTrainedError, OptionError

Corpus = Callable[[Language], Iterable[Example | Doc | str]]
ModelT = TypeVar("ModelT", bound="sm.Model")

MODEL_FILE = "model.morphs"
_UNTRAINED = b"This component has no model yet.\n"
_DUMMY_WORDS = ["x", "y", "z"]  # what spaCy initializes with when it has no data


class WordSources(NamedTuple):
    corpus: Corpus | None
    word_list: str | Path | None
    wordfreq: str | None
    annotations: str | Path | None
    encoding: str

    @property
    def has_words(self) -> bool:
        return bool(self.corpus or self.word_list or self.wordfreq)


# Generic comes first, as in early spaCy 3.8 Pipe's __init_subclass__ calls no other.
class ModelPipe(Generic[ModelT], Pipe):
    kind: ClassVar[str]
    """Of the models that it takes."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.model = None

    @property
    def model(self) -> ModelT | None:
        return self._model

    @model.setter
    def model(self, model: ModelT | None) -> None:
        if model is not None and not (isinstance(model, sm.Model) and model.kind == self.kind):
            raise InputError(
                f"the model of {self.name!r} must come from spacy_morphs.load or "
                f"train_{self.kind}, and cannot be a {type(model).__name__}"
            )
        self._model = model
        self._learned_here = False
        self._model_changed()

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b"" if self.model is None else self.model.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ModelPipe[ModelT]":
        self.model = sm.from_bytes(data, f"the model of {self.name!r}", self.kind) if data else None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        self._write(path, self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ModelPipe[ModelT]":
        from spacy_morphs.files import read_bytes

        file = Path(path) / MODEL_FILE
        data = read_bytes(file)
        self.model = None if data == _UNTRAINED else self._parse(data, file)
        return self

    def _write(self, path: str | Path, data: bytes) -> None:
        from spacy_morphs.files import write_atomically

        Path(path).mkdir(parents=True, exist_ok=True)
        # The file is there with or without a model, so that its loss is noticed.
        with write_atomically(Path(path) / MODEL_FILE) as file:
            file.write(data or _UNTRAINED)

    def _parse(self, data: bytes, file: Path) -> ModelT:
        model: ModelT = sm.from_bytes(data, str(file), self.kind)
        return model

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), self.__dict__

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)

    def _model_changed(self) -> None:
        """Drop whatever was derived from the previous model."""

    def _require_model(self) -> ModelT:
        if self._model is None:
            raise NotTrainedError(
                f"the component {self.name!r} has no model. Train it with "
                "nlp.initialize(get_examples), load one with model_path under "
                f"[initialize.components.{self.name}], or assign one: "
                f"nlp.get_pipe({self.name!r}).model = spacy_morphs.load(path)"
            )
        return self._model

    def _must_learn(self, model_path: str | Path | None, sources: WordSources) -> bool:
        """Loads `model_path`. With no source named, a model that was assigned or loaded is kept."""
        named = sources.has_words or bool(sources.annotations)
        if model_path:
            if named:
                raise OptionError("give model_path or words to learn from, not both")
            self.model = sm.load(model_path, self.kind)
            return False
        return self.model is None or named or self._learned_here

    def _read_words(
        self,
        sources: WordSources,
        get_examples: Callable[[], Iterable[Example]] | None,
        nlp: Language | None,
    ) -> tuple[Counter[str], "sm.Annotations | None"]:
        corpus, word_list, wordfreq, annotations, encoding = sources
        counts: Counter[str] = Counter()
        if word_list:
            counts.update(sm.read_counts(word_list, encoding))
        if wordfreq:
            counts.update(sm.wordfreq_counts(wordfreq))
        if corpus or not sources.has_words:
            docs = self._training_docs(get_examples, nlp, corpus, required=not annotations)
            counts.update(token.text for doc in docs for token in doc)
        return counts, sm.read_annotations(annotations, encoding=encoding) if annotations else None

    def _training_docs(
        self,
        get_examples: Callable[[], Iterable[Example]] | None,
        nlp: Language | None,
        corpus: Corpus | None,
        required: bool = True,
    ) -> Iterator[Doc]:
        """All the training text, and never the stand-in or the sample that spaCy may pass."""
        section = f"[initialize.components.{self.name}]"
        advice = f"Set corpus, word_list, wordfreq or model_path under {section}"
        if corpus is not None:
            if nlp is None:
                raise InputError("reading a corpus needs the pipeline: pass nlp=")
            return (
                nlp.make_doc(each) if isinstance(each, str) else _doc(each) for each in corpus(nlp)
            )
        if nlp is not None and nlp.config["training"].get("max_epochs") == -1:
            raise InputError(
                f"with max_epochs = -1, spaCy shows {self.name!r} only 100 examples. {advice}"
            )
        docs = map(_doc, get_examples() if get_examples else ())
        first = [doc for _, doc in zip(range(2), docs, strict=False)]
        if [[token.text for token in doc] for doc in first] in ([], [_DUMMY_WORDS]):
            if not required:
                return iter(())
            raise InputError(
                f"{self.name!r} was given no text to learn from. "
                f"Pass examples to nlp.initialize. Or: {advice}"
            )
        return chain(first, docs)


def _doc(item: Example | Doc) -> Doc:
    if not isinstance(item, Example | Doc):
        raise InputError(f"expected an Example or a Doc, not {type(item).__name__}")
    return item if isinstance(item, Doc) else item.predicted
