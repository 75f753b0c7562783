"""`train_ngrams`"""

import math
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core.arrays import count_numbers
from .._core.strings import StringTable
from ..about import __version__
from ..checks import check_names, checks_keywords, given_options
from ..errors import MorphsWarning, OptionError
from ..io.corpus.sentences import TextFiles, lang_of
from ..models.base import Model, segmenter_of
from ..models.options import FoldingOptions
from ..progress import Progress
from ..text.tokenizer import tokenizer_for
from ..text.word_counts import WordCounts
from ..text.word_order import check_spaced
from . import clustering
from ._token_reader import CharacterModel
from .corpus import TrainingText, choose_vocabulary, read_corpus, set_aside, split_tokens
from .model import NgramModel
from .options import NgramOptions, Smoothing, Unit
from .private_words import without_private
from .search import NgramSearch
from .table import NgramTable
from .text_files import file_sentences
from .tokens import RESERVED, START, UNKNOWN, Sentence
from .units import UnitOptions, UnitSplitter

if TYPE_CHECKING:
    from ..segmentation.segmenter import Segmenter

OPTION_NAMES = frozenset([*NgramOptions.names(), *UnitOptions.names()])

_PRUNE_THRESHOLD = 1.0  # bits, for a grown model with no size
_TUNING_UNITS = 400_000  # more would not change the discounts
_BORROWED_UNITS = 100_000
_LEAST_TO_SET_ASIDE = 1000  # sentences
_SET_ASIDE_EVERY = 40
_LEAST_UNKNOWN_WEIGHT, _MOST_UNKNOWN_WEIGHT = 1e-20, 1e-7


def resolve_options(
    options: Mapping[str, Any], segmenter: "Segmenter | None" = None
) -> tuple[NgramOptions, UnitOptions]:
    """Check the options, and fill in those that follow from others."""
    check_names(options, OPTION_NAMES, "train_ngrams")
    given = given_options(options, OPTION_NAMES)
    units = given.setdefault("units", "words" if segmenter is None else "morphs")
    if segmenter is None:
        given = dict.fromkeys(["fold_case", "normalize"], units != "words") | given
    elif not isinstance(segmenter, Model) or segmenter.kind != "segmenter":
        raise OptionError(
            f"segmenter must come from load or train_segmenter, not {type(segmenter).__name__}"
        )
    elif units != "morphs":
        raise OptionError(f"a segmenter gives morphs, so units cannot be {units!r}")
    else:
        for name in FoldingOptions.names():
            own = getattr(segmenter._rules.options, name)
            if given.setdefault(name, own) != own:
                raise OptionError(f"{name} is the segmenter's, {own!r}, and cannot change")
    return NgramOptions.pick(given), UnitOptions.pick(given)


@checks_keywords
def train_ngrams(
    sentences: Iterable[Sentence],
    *,
    held_out: Iterable[Sentence] | None = None,
    segmenter: "Segmenter | None" = None,
    progress: Progress | None = None,
    size: int | None = None,
    order: int | None = None,
    units: Unit | None = None,
    marker: str | None = None,
    grow: bool | None = None,
    grow_threshold: float | None = None,
    prune_threshold: float | None = None,
    cluster: bool | None = None,
    smoothing: Smoothing | None = None,
    spell_unknown: bool | None = None,
    seed: int | None = None,
    min_count: int | None = None,
    keep_private: bool | None = None,
    lang: str | None = None,
    fold_case: bool | None = None,
    normalize: bool | None = None,
) -> NgramModel:
    """Learn a Kneser-Ney language model over words, letters or morphs.

    An option that is None takes its default, which can depend on the others.

    Parameters
    ----------
    sentences : iterable
        Lists of tokens, or lines with white space between their tokens. They are read once.
    held_out : iterable, optional
        Sentences to tune the discounts on.
    segmenter : Segmenter, optional
        Cuts words into morphs. With morphs as units, the default is to learn one.
    progress : callable, optional
        Called with the name of a stage, its steps done, and all its steps (0 if unknown).
    size : int, optional
        Keep this many n-grams.
    order : int, optional
        Allow n-grams of this length. On its own, it asks for all n-grams up to it.
    units : {"words", "letters", "morphs"}, optional
        Predict these units. They are morphs if there is a segmenter, and else words.
    marker : str, optional
        Take the text as already cut into morphs and marked as suffix, prefix, both or boundary, or
        as none of these. The default is auto.
    grow : bool, optional
        Select histories order by order, and do not start from all n-grams. This is done unless
        `order` is given on its own.
    grow_threshold : float, optional
        Ask a history to gain this much, so that more grows a smaller model in less memory. By
        default it follows from `size`.
    prune_threshold : float, optional
        In place of `size`, keep the n-grams that are worth this many bits.
    cluster : bool, optional
        Let histories share distributions, which suits a very small `size`. The default is no.
    smoothing : {"modified", "interpolated"}, optional
        Give each order three discounts (modified Kneser-Ney), or one (interpolated). Both
        interpolate the orders. The default is modified.
    spell_unknown : bool, optional
        Price an unknown unit by its letters. By default this is done for letters and morphs.
    seed : int, optional
        Seed everything random with this number. The default is 0.
    min_count : int, optional
        Take units that are seen fewer times than this as unknown. The default is 1.
    keep_private : bool, optional
        Also store rare addresses and codes. The default is no.
    lang : str, optional
        Follow the spelling rules of this language, given as a code such as tr.
    fold_case : bool, optional
        Treat capital and small letters alike. By default this is done for letters and morphs.
    normalize : bool, optional
        Treat the spelling variants of a word alike. By default this is done for letters and
        morphs.

    Returns
    -------
    NgramModel
        The trained model.

    Raises
    ------
    InputError
        If the text has no tokens, or too many.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    options = given_options(locals(), OPTION_NAMES)
    segmenter = segmenter_of(segmenter)
    if segmenter is None and lang is None and lang_of(sentences):
        options["lang"] = lang_of(sentences)
    settings, unit_options = resolve_options(options, segmenter)
    if isinstance(sentences, TextFiles):
        sentences = file_sentences(sentences, unit_options.tokenizer, unit_options.marker)
    if isinstance(held_out, TextFiles):
        held_out = file_sentences(held_out, unit_options.tokenizer, unit_options.marker)
    corpus = read_corpus(sentences, held_out, progress)
    unit_options = unit_options.with_marker_for(corpus.names)
    if unit_options.units == "words":
        check_spaced(corpus.names, count_numbers(corpus.text, len(corpus.names)))
    if not settings.keep_private:
        corpus = without_private(corpus, unit_options.marker)
    summary: dict[str, Any] = {"sentences": int(np.count_nonzero(corpus.text == START))}
    summary["tokens"] = len(corpus.text) - 2 * summary["sentences"]
    if unit_options.units == "morphs":
        segmenter = _settle_segmenter(corpus, settings, unit_options, segmenter, progress)
    splitter = UnitSplitter(unit_options, segmenter)
    corpus = choose_vocabulary(split_tokens(corpus, splitter, progress), settings)
    vocabulary = StringTable(corpus.names)

    text, held = corpus.text, corpus.held_out
    unknown_weight = _flat_unknown_weight(corpus, vocabulary, splitter, settings)
    del corpus
    selects = settings.grows or settings.size is not None or settings.prune_threshold is not None
    # Counts of counts mislead once n-grams are selected, so a little of the text is used to tune.
    borrowed = held is None and selects and summary["sentences"] >= _LEAST_TO_SET_ASIDE
    if borrowed:
        text, held = set_aside(text, max(_SET_ASIDE_EVERY, len(text) // _BORROWED_UNITS))
    elif held is not None and len(held) > 2 * _TUNING_UNITS:
        held = set_aside(held, len(held) // _TUNING_UNITS)[1]
    search = NgramSearch(text, held, len(vocabulary), unknown_weight or 1, settings, progress)
    del text
    table = _choose_ngrams(search, settings, borrowed)

    summary |= {
        "version": __version__,
        "tuned_on": "nothing" if held is None else "training text" if borrowed else "held-out text",
        "unknown_weight": unknown_weight,
        "grow_threshold": search.grow_threshold,
        "discounts": search.discounts[: len(table.sizes())].round(6).tolist(),
        "fallback_orders": sorted(k for k in search.fallback_orders if k <= len(table.sizes())),
        "curve": [round(cost, 4) for cost in search.curve],
        "options": settings.as_dict(),
    }
    del search
    model = NgramModel(splitter, vocabulary, table, summary)
    if settings.size is not None and len(model) < 0.99 * settings.size:
        cause = f"the text gives only {len(model):,} n-grams, not the {settings.size:,} asked for"
        warnings.warn(cause, MorphsWarning, stacklevel=3)
    return model


def _settle_segmenter(
    corpus: TrainingText,
    options: NgramOptions,
    unit_options: UnitOptions,
    given: "Segmenter | None",
    progress: Progress | None,
) -> "Segmenter":
    """The model carries it, so `min_count` holds for its words too."""
    from ..segmentation.training import hold_to_min_count, train_segmenter

    if given is not None and options.min_count == 1:
        return given
    counts = zip(corpus.names, count_numbers(corpus.text, len(corpus.names)).tolist(), strict=True)
    tokens = {token: n for token, n in counts if n and token not in RESERVED}
    if given is not None:
        return hold_to_min_count(given, _words_of(tokens), options.min_count)
    return train_segmenter(
        WordCounts._of_tokens(tokens),
        progress=progress,
        min_count=options.min_count,
        keep_private=options.keep_private,
        **{name: getattr(unit_options, name) for name in FoldingOptions.names()},
    )


def _words_of(tokens: Mapping[str, int]) -> Counter[str]:
    """A segmenter that learned from running text holds them without their punctuation."""
    words: Counter[str] = Counter()
    tokenizer = tokenizer_for()
    for token, count in tokens.items():
        for word in [token] if token.isalpha() else {token, *tokenizer.tokens(token)}:
            words[word] += count
    return words


def _flat_unknown_weight(
    corpus: TrainingText, vocabulary: StringTable, units: UnitSplitter, options: NgramOptions
) -> float | None:
    """What <unk> gets of a known unit's share, as the whole price. None if it will be spelled.

    One price fits in an ARPA file, so other tools agree. It is that of spelling a rare word.
    """
    learned = bool((corpus.text == UNKNOWN).any())  # then <unk> stands for many, and is cheap
    if options.spell_unknown is False and learned:
        raise OptionError("spell_unknown is needed, as some of the training text counts as <unk>")
    spells = options.spell_unknown
    if spells or (spells is None and (learned or units.options.units != "words")):
        return None
    n_known = len(vocabulary) - len(RESERVED)
    rarest = StringTable(corpus.names[-1 - n_known // 10 :])
    typical = math.exp(
        math.fsum(CharacterModel(vocabulary, len(RESERVED)).log_probs(rarest)) / len(rarest)
    )
    return min(max(typical, _LEAST_UNKNOWN_WEIGHT), _MOST_UNKNOWN_WEIGHT)


def _choose_ngrams(search: NgramSearch, options: NgramOptions, borrowed: bool) -> NgramTable:
    size = options.size
    search.grow(size)
    if size is None:
        if options.prune_threshold is not None:
            search.prune_below(options.prune_threshold)
        elif options.grows:
            search.prune_below(_PRUNE_THRESHOLD)
    elif options.cluster and len(search.tree) > size:
        return clustering.cluster(search, size)
    else:
        search.prune_to(size)
    search.finish(absorb=borrowed)
    return NgramTable.from_tree(search.tree)
