"""Text as a list of index terms, for classifiers, vector spaces and search engines."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import regex

from ..analysis.analyzer import Analyzer
from ..checks import require_choice, require_text, strings
from ..errors import OptionError
from ..exports import public
from ..models.options import FoldingOptions
from ..segmentation._decoder import cut
from ..segmentation.segmenter import Segmenter
from ..syntax.constructions.model import Constructions
from ..text.characters import HYPHENS, find_addresses
from ..text.sentences import token_splitter

UNITS = ("words", "morphs", "stems", "parts", "constructions")

_CACHED_TOKENS, _LONGEST_CACHED = 1 << 17, 64
_JOINT = regex.compile(f"[{HYPHENS}'\u2019\u2018:]")
_WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]")


@public
class TextUnits:
    """A function from a text to its folded index terms. It pickles with its models.

    Parameters
    ----------
    model : Analyzer or Segmenter, optional
        An analyzer or a segmenter. Without one, the terms are words.
    units : str or iterable of str, optional
        Any of "words", "morphs", "stems", "parts" and "constructions", or several joined by "+".
        The default is the best that the models can give.
    constructions : Constructions, optional
        The model whose matches become terms.
    lang : str, optional
        The language whose case rules fold the words, if there is no model.
    split_joints : bool, default True
        Split tokens at hyphens, apostrophes and colons.

    Raises
    ------
    OptionError
        If the models cannot give the units.
    """

    def __init__(
        self,
        model: Analyzer | Segmenter | None = None,
        units: str | Iterable[str] | None = None,
        *,
        constructions: Constructions | None = None,
        lang: str | None = None,
        split_joints: bool = True,
    ) -> None:
        if not isinstance(model, Analyzer | Segmenter | None):
            raise OptionError(
                "model must be an analyzer or a segmenter from load or training, not "
                f"{type(model).__name__}. Constructions go in constructions="
            )
        if not isinstance(constructions, Constructions | None):
            raise OptionError("constructions must come from load or train_constructions")
        if model is None:
            self._fold = FoldingOptions(lang).normalizer.fold
        elif lang in (None, model._rules.options.lang):
            self._fold = model._rules.normalizer.fold
        else:
            raise OptionError(
                f"lang is the model's, {model._rules.options.lang!r}, and cannot change"
            )
        self.model, self.constructions = model, constructions
        self.lang, self.split_joints = lang, split_joints
        self.units = self._choose(units)
        # Kinds are told apart, so that a match of both stem and morph counts twice.
        tags = {name: f"{name[:-1]}:" if len(self.units) > 1 else "" for name in self.units}
        self._construction_tag = tags.pop("constructions", None)
        self._cutters = [(tag, self._cutter(name)) for name, tag in tags.items()]
        self._cached = lru_cache(_CACHED_TOKENS)(self._of_token)

    def __call__(self, text: str) -> list[str]:
        require_text(text)
        found: list[str] = []
        for token in token_splitter().tokens(text):
            found += (self._cached if len(token) <= _LONGEST_CACHED else self._of_token)(token)
        if self.constructions is not None and (tag := self._construction_tag) is not None:
            found += [tag + match.pattern for match in self.constructions.find_text(text)]
        return found

    def __reduce__(self) -> tuple[Callable[..., "TextUnits"], tuple[object, ...]]:
        options = {name: getattr(self, name) for name in ("constructions", "lang", "split_joints")}
        return partial(type(self), **options), (self.model, self.units)

    def __deepcopy__(self, memo: object) -> "TextUnits":
        """It never changes, and scikit-learn would copy its models for each fold of a search."""
        return self

    def __repr__(self) -> str:
        return f"TextUnits({self.model!r}, {'+'.join(self.units)!r})"

    def _choose(self, units: str | Iterable[str] | None) -> tuple[str, ...]:
        if units is None:
            units = ["stems" if isinstance(self.model, Analyzer) else "words"]
            units += ["morphs"] * (self.model is not None)
            units += ["constructions"] * (self.constructions is not None)
        names = units.split("+") if isinstance(units, str) else strings("units", units)
        for name in names or [""]:
            require_choice("units", name, UNITS)
        if "constructions" in names and self.constructions is None:
            raise OptionError("constructions need a model from `spacy-morphs train constructions`")
        return tuple(dict.fromkeys(names))

    def _cutter(self, name: str) -> Callable[[str], Iterable[str]]:
        model, fold = self.model, self._fold
        if name == "words":
            return lambda word: [fold(word)]
        if not isinstance(model, Analyzer):
            if name != "morphs" or model is None:
                kind = "segmenter" if name == "morphs" else "analyzer"
                raise OptionError(f"{name} need a model from `spacy-morphs train {kind}`")
            return lambda word: map(fold, model.segment(word))
        if name == "stems":
            return lambda word: [fold(model.stem(word))]
        if name == "parts":
            return lambda word: map(fold, model._kernel.describe(word)[0].parts)
        return lambda word: map(fold, cut(word, model._kernel.read(word)[1]))

    def _of_token(self, token: str) -> list[str]:
        is_split = self.split_joints and _JOINT.search(token) and not any(find_addresses(token))
        return [
            tag + unit
            for word in filter(_WORDLIKE.search, _JOINT.split(token) if is_split else [token])
            for tag, units_of in self._cutters
            for unit in filter(_WORDLIKE.search, units_of(word))
        ]
