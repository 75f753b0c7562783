"""`spacy_morphs.MorphTokenizer.v1`: a `Doc` whose tokens are morphs."""

import inspect
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import srsly
from spacy.attrs import SPACY
from spacy.language import Language
from spacy.scorer import Scorer
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry

import spacy_morphs as sm
from spacy_morphs.exports import public
from spacy_morphs.io.files import read_bytes
from spacy_morphs.io.outputs import write_atomically

from . import _kernels
from ._shared.base import MODEL_FILE
from ._shared.callables import Corpus, GetExamples
from ._storage.morphs import MORPHS
from ._storage.words import ATTRIBUTES, WORDS
from .segmenter import MorphSegmenter

_WORDS = "words"


@registry.tokenizers("spacy_morphs.LanguageTokenizer.v1")
def make_language_tokenizer() -> Callable[[Language], Any]:
    """The language's own. A whole config must name a tokenizer, and this lets `lang` choose it."""

    def create(nlp: Language) -> Any:
        own = registry.resolve({"tokenizer": nlp.default_config["nlp"]["tokenizer"]})["tokenizer"]
        return own(nlp)

    return create


@registry.tokenizers("spacy_morphs.MorphTokenizer.v1")
def make_morph_tokenizer(
    method: str | None = None, options: dict[str, Any] | None = None, extension_prefix: str = ""
) -> Callable[[Language], "MorphTokenizer"]:
    return lambda nlp: MorphTokenizer(
        make_language_tokenizer()(nlp),
        method,
        {"lang": nlp.lang, **(options or {})},
        extension_prefix,
    )


class _Segmenter(MorphSegmenter):
    _section = "[initialize.tokenizer]"
    _python_name = "nlp.tokenizer"
    _attributes = MorphSegmenter._attributes + ATTRIBUTES

    def split(self, words: Doc) -> Doc:
        run = table, records = self._run(words)
        morphs, spaces = _kernels.records.spread(records, 0, words.to_array(SPACY).tolist())
        doc = Doc(words.vocab, morphs, spaces)
        MORPHS.write(doc, self.prefix, run)
        WORDS.write(doc, self.prefix, (table,))
        return doc


@public
class MorphTokenizer:
    """The tokenizer ``spacy_morphs.MorphTokenizer.v1``, whose tokens are morphs.

    Parameters
    ----------
    word_tokenizer : object
        The tokenizer whose tokens it cuts.
    method : str, optional
        As for `train_segmenter`.
    options : dict, optional
        Other keywords of `train_segmenter`.
    extension_prefix : str, default ""
        Goes before the name of each of our attributes.

    Raises
    ------
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """

    def __init__(
        self,
        word_tokenizer: Any,
        method: str | None = None,
        options: dict[str, Any] | None = None,
        extension_prefix: str = "",
    ) -> None:
        self.word_tokenizer, self.vocab = word_tokenizer, word_tokenizer.vocab
        self._learning = False
        self._segmenter = _Segmenter(
            None, "tokenizer", method, options or {}, extension_prefix, None
        )

    def __reduce__(self) -> tuple[Any, ...]:
        own = self._segmenter
        state = None, {"model": own.model, "_learning": self._learning}
        return MorphTokenizer, (self.word_tokenizer, own.method, own.options, own.prefix), state

    @property
    def model(self) -> "sm.Segmenter | None":
        """The segmenter, or None. One from `load` or `train_segmenter` can be assigned."""
        return self._segmenter.model

    @model.setter
    def model(self, model: "sm.Segmenter | None") -> None:
        self._segmenter.model = model

    def __call__(self, text: str) -> Doc:
        words: Doc = self.word_tokenizer(text)
        return words if self._learning else self._segmenter.split(words)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        """Tokenize many texts.

        Parameters
        ----------
        texts : iterable of str
            The texts.
        batch_size : int, default 1000
            Not used.

        Returns
        -------
        iterator of Doc
            A document for each.
        """
        return map(self, texts)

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
        pkuseg_model: str | None = None,
        pkuseg_user_dict: str | None = "default",
    ) -> None:
        """Initialise the word tokenizer, and then get a model as `MorphSegmenter.initialize` does.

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
        pkuseg_model : str, optional
            For spaCy's Chinese tokenizer.
        pkuseg_user_dict : str, default "default"
            For spaCy's Chinese tokenizer.

        Raises
        ------
        InputError
            If there is nothing to learn from.
        OptionError
            If `model_path` is given beside something to learn from.
        """
        from spacy_morphs.checks import given_options

        from ._shared.learning import WordSources

        sources = given_options(locals(), ["model_path", *WordSources._fields])
        if start := getattr(self.word_tokenizer, "initialize", None):
            offered = {"pkuseg_model": pkuseg_model, "pkuseg_user_dict": pkuseg_user_dict}
            taken = offered.keys() & inspect.signature(start).parameters
            start(get_examples, nlp=nlp, **{name: offered[name] for name in taken})
        # Readers tokenize with the pipeline, and must get whole words while we learn from them.
        self._learning = True
        try:
            self._segmenter.initialize(get_examples, nlp=nlp, **sources)
        finally:
            self._learning = False

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Score the tokenization of examples, as spaCy does.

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
        return dict(Scorer.score_tokenization(examples))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialise the word tokenizer and the model.

        Parameters
        ----------
        exclude : iterable of str, optional
            Names of the word tokenizer's parts to leave out.

        Returns
        -------
        bytes
            What `from_bytes` takes.
        """
        parts = [self.word_tokenizer.to_bytes(exclude=exclude), self._segmenter.to_bytes()]
        return bytes(srsly.msgpack_dumps(parts))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "MorphTokenizer":
        """Take what `to_bytes` gave.

        Parameters
        ----------
        data : bytes
            The word tokenizer and the model.
        exclude : iterable of str, optional
            Names of the word tokenizer's parts to leave out.

        Returns
        -------
        MorphTokenizer
            The tokenizer.

        Raises
        ------
        ModelFileError
            If it is damaged.
        """
        try:
            words, model = srsly.msgpack_loads(data)
        except (ValueError, TypeError):
            raise sm.ModelFileError("the morph tokenizer is incomplete or damaged") from None
        self.word_tokenizer.from_bytes(words, exclude=exclude)
        self._segmenter.from_bytes(model)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save a file or a folder, as the word tokenizer does, so that one can replace the other.

        Parameters
        ----------
        path : str or path
            Where to save.
        exclude : iterable of str, optional
            Names of the word tokenizer's parts to leave out.

        Raises
        ------
        FileError
            If it cannot be written.
        """
        path = Path(path)
        if not isinstance(self.word_tokenizer, Tokenizer):
            if path.is_file():
                path.unlink()
            self._segmenter.to_disk(path)
            self.word_tokenizer.to_disk(path / _WORDS, exclude=exclude)
            return
        data = self.to_bytes(exclude=exclude)
        if path.is_dir() and {each.name for each in path.iterdir()} <= {MODEL_FILE, _WORDS}:
            shutil.rmtree(path)
        with write_atomically(path) as file:
            file.write(data)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "MorphTokenizer":
        """Load what `to_disk` saved.

        Parameters
        ----------
        path : str or path
            Where it is.
        exclude : iterable of str, optional
            Names of the word tokenizer's parts to leave out.

        Returns
        -------
        MorphTokenizer
            The tokenizer.

        Raises
        ------
        ModelFileError
            If it is damaged.
        """
        if not Path(path).is_dir():
            return self.from_bytes(read_bytes(path), exclude=exclude)
        self._segmenter.from_disk(path)
        self.word_tokenizer.from_disk(Path(path) / _WORDS, exclude=exclude)
        return self
