"""What every component shares: holding a model, and saving it with the pipeline.

Every start of spaCy imports the components, so they import what only learning needs on demand.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

import spacy_morphs as sm

from .. import _kernels
from .._storage.attributes import Attribute, register
from .callables import Corpus, GetExamples, Scorer

if TYPE_CHECKING:
    from .learning import WordSources

HeldT = TypeVar("HeldT", bound="sm.Model")

MODEL_FILE = "model.morphs"
_UNTRAINED = b"This component has no model yet.\n"


# Generic comes first, as in early spaCy 3.8 Pipe's __init_subclass__ calls no other.
class ModelPipe(Generic[HeldT], Pipe):
    kind: ClassVar[str]
    """Of the models that it takes."""
    _attributes: ClassVar[Sequence[Attribute]]
    options: dict[str, Any]
    _sources: ClassVar[str] = "raw, corpus, word_list, wordfreq or model_path"
    """The settings of `initialize` that give it a model."""

    def __init__(self, name: str, extension_prefix: str, scorer: Scorer | None = None) -> None:
        register(self._attributes, extension_prefix)
        self.name, self.prefix, self.scorer = name, extension_prefix, scorer
        self.model = None

    @property
    def _section(self) -> str:
        return f"[initialize.components.{self.name}]"

    @property
    def _python_name(self) -> str:
        return f"nlp.get_pipe({self.name!r})"

    @property
    def model(self) -> HeldT | None:
        """The trained model, or None. One from `load` or a training function can be assigned."""
        return self._model

    @model.setter
    def model(self, model: "sm.Model | None") -> None:
        if self.kind == "segmenter":
            from spacy_morphs.models.base import segmenter_of

            model = segmenter_of(model)
        if model is not None and not (isinstance(model, sm.Model) and model.kind == self.kind):
            raise sm.InputError(
                f"the model of {self.name!r} must come from spacy_morphs.load or "
                f"train_{self.kind}, and cannot be a {type(model).__name__}"
            )
        self._model = cast("HeldT | None", model)
        self._learned_here = False
        self._words = _kernels.token_table.WordCache()
        self._model_changed()

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Score examples with the component's scorer.

        Parameters
        ----------
        examples : iterable of Example
            The examples to score.
        **settings
            spaCy's own scoring settings, which are not used.

        Returns
        -------
        dict
            The scores by name.
        """
        return {} if self.scorer is None else self.scorer(examples, pipe=self)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialise the model.

        Parameters
        ----------
        exclude : iterable of str, optional
            Names of parts to leave out. A model has none.

        Returns
        -------
        bytes
            Empty if there is none.
        """
        return b"" if self.model is None else self.model.to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "ModelPipe[HeldT]":
        """Take the model that `to_bytes` gave.

        Parameters
        ----------
        data : bytes
            The model.
        exclude : iterable of str, optional
            Names of parts to leave out. A model has none.

        Returns
        -------
        ModelPipe
            The component.

        Raises
        ------
        ModelFileError
            If it is damaged, or of another kind.
        """
        self.model = sm.from_bytes(data, f"the model of {self.name!r}", self.kind) if data else None
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the model.

        Parameters
        ----------
        path : str or path
            The component's folder.
        exclude : iterable of str, optional
            Names of parts to leave out. A model has none.

        Raises
        ------
        FileError
            If it cannot be written.
        """
        from spacy_morphs.io.outputs import write_atomically

        Path(path).mkdir(parents=True, exist_ok=True)
        # The file is there with or without a model, so that its loss is noticed.
        with write_atomically(Path(path) / MODEL_FILE) as file:
            file.write(self.to_bytes() or _UNTRAINED)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "ModelPipe[HeldT]":
        """Load the model that `to_disk` saved.

        Parameters
        ----------
        path : str or path
            The component's folder.
        exclude : iterable of str, optional
            Names of parts to leave out. A model has none.

        Returns
        -------
        ModelPipe
            The component.

        Raises
        ------
        ModelFileError
            If it is damaged, or of another kind.
        """
        file = Path(path) / MODEL_FILE
        is_short = file.is_file() and file.stat().st_size == len(_UNTRAINED)
        is_untrained = is_short and file.read_bytes() == _UNTRAINED
        self.model = None if is_untrained else sm.load(file, self.kind)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        cache = _kernels.token_table.WordCache
        state = {name: value for name, value in vars(self).items() if not isinstance(value, cache)}
        return type(self).__new__, (type(self),), state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.model, self._learned_here = state["_model"], state["_learned_here"]
        register(self._attributes, self.prefix)  # this may be another process

    def _model_changed(self) -> None:
        """Drop whatever else was derived from the previous model."""

    def _require_model(self) -> HeldT:
        if self._model is None:
            raise sm.NotTrainedError(
                f"the component {self.name!r} has no model. Train it with "
                "nlp.initialize(get_examples), load one with model_path under "
                f"{self._section}, or assign one: "
                f"{self._python_name}.model = spacy_morphs.load(path)"
            )
        return self._model

    def _earlier_pipes(self, nlp: Language | None) -> list[Any]:
        pipes = (pipe for _, pipe in (nlp.pipeline if nlp else ()))
        return list(takewhile(lambda pipe: pipe is not self, pipes))

    def _earlier_segmenter(self, nlp: Language | None) -> "sm.Segmenter | None":
        """That of the nearest segmenter before it, or first of one with the same prefix."""
        ours = [pipe for pipe in self._earlier_pipes(nlp) if isinstance(pipe, ModelPipe)]
        nearest = [pipe for pipe in reversed(ours) if pipe.kind == "segmenter"]
        chosen = max(nearest, key=lambda pipe: pipe.prefix == self.prefix, default=None)
        return chosen.model if chosen else None

    def _must_learn(
        self, model_path: str | Path | None, sources: "WordSources", more: bool = False
    ) -> bool:
        """Loads `model_path`. With no source named, a model that was assigned or loaded is kept."""
        named = sources.is_named or more
        if model_path:
            if named:
                raise sm.OptionError("give model_path or text to learn from, not both")
            self.model = sm.load(model_path, self.kind)
            return False
        return self.model is None or named or self._learned_here

    def _training_docs(
        self, sources: "WordSources", get_examples: GetExamples | None, nlp: Language | None
    ) -> Iterator[Doc]:
        """Read them within `scratch_vocabulary`."""
        from .learning import example_docs, with_rare_codes_whole

        advice = f"Set {self._sources} under {self._section}. With a ready config, give --paths.raw"
        if sources.has_text:
            docs = sources.docs(nlp)
        else:
            docs = example_docs(self.name, get_examples, nlp, advice, not sources.annotations)
        return docs if self.options.get("keep_private") else with_rare_codes_whole(docs)


class WordModelPipe(ModelPipe[HeldT]):
    """One whose model learns from the counts of words."""

    method: str | None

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
        word_list : str or path, optional
            A word list to learn from.
        wordfreq : str, optional
            A language whose wordfreq list to learn from.
        annotations : str or path, optional
            A file of labelled words to learn from.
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
        from ..vocabulary import scratch_vocabulary
        from .learning import WordSources

        sources = WordSources(
            corpus, word_list, wordfreq, annotations, encoding, raw, format, column, unwrap
        )
        if self._must_learn(model_path, sources):
            lists_suffice = sources.has_words and not sources.has_text
            with scratch_vocabulary(nlp):
                docs = () if lists_suffice else self._training_docs(sources, get_examples, nlp)
                counts, labelled = sources.read(docs)
            self.model = self._learn(counts, nlp, method=self.method, annotations=labelled)
            self._learned_here = True

    def _learn(self, counts: dict[str, int], nlp: Language | None, **options: Any) -> "sm.Model":
        raise NotImplementedError
