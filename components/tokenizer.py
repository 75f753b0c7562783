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
    def create(nlp: Language) -> MorphTokenizer:
        settings = {"lang": nlp.lang, **(options or {})}
        segmenter = _Segmenter(
            "tokenizer", method=method, options=settings, extension_prefix=extension_prefix
        )
        return MorphTokenizer(make_language_tokenizer()(nlp), segmenter)

    return create


class _Segmenter(MorphSegmenter):
    section = "[initialize.tokenizer]"
    python_name = "nlp.tokenizer"
    attributes = MorphSegmenter.attributes + ATTRIBUTES

    def split(self, words: Doc) -> Doc:
        run = table, records = self._run(words)
        morphs, spaces = _kernels.records.spread(records, 0, words.to_array(SPACY).tolist())
        doc = Doc(words.vocab, morphs, spaces)
        MORPHS.write(doc, self.prefix, run)
        WORDS.write(doc, self.prefix, (table,))
        return doc


class MorphTokenizer:
    """Cuts the tokens of the language's own `word_tokenizer` into morphs."""

    def __init__(self, word_tokenizer: Any, segmenter: _Segmenter) -> None:
        self.word_tokenizer, self.vocab = word_tokenizer, word_tokenizer.vocab
        self._segmenter, self._learning = segmenter, False

    @property
    def model(self) -> "sm.Segmenter | None":
        return self._segmenter.model

    @model.setter
    def model(self, model: "sm.Segmenter | None") -> None:
        self._segmenter.model = model

    def __call__(self, text: str) -> Doc:
        words: Doc = self.word_tokenizer(text)
        return words if self._learning else self._segmenter.split(words)

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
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
        pkuseg_model: str | None = None,
        pkuseg_user_dict: str | None = "default",
    ) -> None:
        """As `morph_segmenter` does, after the word tokenizer.

        The last two settings are those of spaCy's Chinese tokenizer. spaCy takes only named ones.
        """
        if start := getattr(self.word_tokenizer, "initialize", None):
            offered = {"pkuseg_model": pkuseg_model, "pkuseg_user_dict": pkuseg_user_dict}
            taken = offered.keys() & inspect.signature(start).parameters
            start(get_examples, nlp=nlp, **{name: offered[name] for name in taken})
        # Readers tokenize with the pipeline, and must get whole words while we learn from them.
        self._learning = True
        try:
            self._segmenter.initialize(
                get_examples,
                nlp=nlp,
                model_path=model_path,
                corpus=corpus,
                raw=raw,
                word_list=word_list,
                wordfreq=wordfreq,
                annotations=annotations,
                encoding=encoding,
                format=format,
            )
        finally:
            self._learning = False

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        return dict(Scorer.score_tokenization(examples))

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        parts = [self.word_tokenizer.to_bytes(exclude=exclude), self._segmenter.to_bytes()]
        return bytes(srsly.msgpack_dumps(parts))

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "MorphTokenizer":
        try:
            words, model = srsly.msgpack_loads(data)
        except (ValueError, TypeError):
            raise sm.ModelFileError("the morph tokenizer is incomplete or damaged") from None
        self.word_tokenizer.from_bytes(words, exclude=exclude)
        self._segmenter.from_bytes(model)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """A file or a folder, as the word tokenizer is, so that either can replace the other."""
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
        if not Path(path).is_dir():
            return self.from_bytes(read_bytes(path), exclude=exclude)
        self._segmenter.from_disk(path)
        self.word_tokenizer.from_disk(Path(path) / _WORDS, exclude=exclude)
        return self
