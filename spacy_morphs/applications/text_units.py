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
from ..text._normalizer import MAX_WORD_LENGTH
from ..text.addresses import find_addresses
from ..text.characters import HYPHENS, TEXT_RULES

UNITS = ("words", "morphs", "stems", "parts", "constructions")

_STEMS = ("stems", "parts")
_CACHED_TOKENS, _LONGEST_CACHED = 1 << 17, 64
# A model of the first text rules keeps these two.
_FIRST_JOINT = regex.compile(f"[{HYPHENS}'\u2019\u2018:]")
_FIRST_WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]")
_JOINT = regex.compile(f"[{HYPHENS}\u05be:_'\u2019\u2018\u02bc\u00b4]")
_JOINT_BUT_APOSTROPHE = regex.compile(f"[{HYPHENS}\u05be:_]")
_IN_CODE = regex.compile(r"[[[:punct:]]&&[[:ascii:]]--[.,]]|(?<!\d)[.,]|[.,](?!\d)", regex.VERSION1)
_WORDLIKE = regex.compile(rf"{_FIRST_WORDLIKE.pattern}|\p{{Regional_Indicator}}")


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
        The language whose rules fold the words, if there is no model.
    split_joints : bool, default True
        Split tokens at hyphens, apostrophes, colons and underscores, but for a word such as
        `aujourd'hui` that the model knows.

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
            rules = TEXT_RULES if constructions is None else constructions._options.text_rules
            options = FoldingOptions(lang, text_rules=rules)
            self._normalizer = options.normalizer
        elif lang in (None, model._rules.options.lang):
            options, self._normalizer = model._rules.options, model._rules.normalizer
        else:
            raise OptionError(
                f"lang is the model's, {model._rules.options.lang!r}, and cannot change"
            )
        self._tokenizer = options.tokenizer
        is_letter = model is not None and model._rules.orthography.clitics.is_apostrophe_a_letter
        self._joint = _JOINT_BUT_APOSTROPHE if is_letter else _JOINT
        self._is_wordlike = (_FIRST_WORDLIKE if options.text_rules == 1 else _WORDLIKE).search
        self.model, self.constructions = model, constructions
        self.lang, self.split_joints = lang, split_joints
        self.units = self._choose(units)
        # Kinds are told apart, so that a match of both stem and morph counts twice.
        tags = {name: f"{name[:-1]}:" if len(self.units) > 1 else "" for name in self.units}
        self._construction_tag = tags.pop("constructions", None)
        self._cutters = [(tag, self._cutter(name), name in _STEMS) for name, tag in tags.items()]
        self._cached = lru_cache(_CACHED_TOKENS)(self._of_token)

    def __call__(self, text: str) -> list[str]:
        require_text(text)
        found: list[str] = []
        for token in self._tokenizer.tokens(text):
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
        model, fold, fold_morphs = self.model, self._normalizer.fold, self._normalizer.fold_morphs
        if name == "words":
            return lambda word: fold_morphs([word])
        if not isinstance(model, Analyzer):
            if name != "morphs" or model is None:
                kind = "segmenter" if name == "morphs" else "analyzer"
                raise OptionError(f"{name} need a model from `spacy-morphs train {kind}`")
            return lambda word: fold_morphs(model.segment(word))
        if name == "stems":
            return lambda word: [fold(model.stem(word))]
        if name == "parts":
            return lambda word: map(fold, model._kernel.describe(word)[0].parts)
        return lambda word: fold_morphs(cut(word, model._kernel.read(word)[1]))

    def _of_token(self, token: str) -> list[str]:
        return [
            tag + unit
            for word, is_clitic in self._words(token)
            if self._is_wordlike(word)
            for tag, units_of, is_stem in self._cutters
            if not (is_clitic and is_stem)
            for unit in filter(self._is_wordlike, units_of(word))
        ]

    def _words(self, token: str) -> list[tuple[str, bool]]:
        """The words in a token, and whether each is a clitic."""
        if token.isalpha() or any(find_addresses(token)):
            return [(token, False)]
        if self._tokenizer.text_rules == 1:
            return [
                (word, False)
                for word in (_FIRST_JOINT.split(token) if self.split_joints else [token])
            ]
        if not self.split_joints:
            return [(token.removesuffix("."), False)]  # so that `Dr.` finds `Dr`
        start, end, is_whole = self._normalizer.host(token)
        host, joint = token[start:end], self._joint
        if (
            len(host) <= MAX_WORD_LENGTH
            and any(map(str.isdigit, host))
            and any(map(str.isalpha, host))
        ):
            words = [word for part in joint.split(host) for word in _IN_CODE.split(part)]
        else:
            words = [host] if is_whole else joint.split(host)
        return [
            *((word, True) for word in joint.split(token[:start])),
            *((word, False) for word in words),
            *((word, True) for word in joint.split(token[end:])),
        ]
