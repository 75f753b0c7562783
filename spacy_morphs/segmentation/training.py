"""From a user's words and options to a trained segmenter."""

import contextlib
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, filterfalse
from numbers import Real
from typing import Any, Literal

import numpy as np

from .._core.strings import StringTable
from ..annotations import AnalysesLike, Annotations, surface_annotations
from ..checks import check_names, checks_keywords, given_options, require_choice, strings
from ..errors import InputError, OptionError
from ..models.loading import methods, model_class
from ..models.options import FoldingOptions, TextOptions, TrainingOptions
from ..progress import Progress
from ..text.clitics import Clitics, has_joint
from ..text.privacy import can_spare, private_tokens
from ..text.word_counts import WordCounts, warn_too_long
from ._word_list import MAX_TOTAL_COUNT, WordList
from .baseline.model import BaselineSegmenter
from .baseline.options import Algorithm, Weighting
from .labeller import Labeller
from .rare_words import RareWords
from .segmenter import Segmenter
from .text_rules import FixedAnalyses, TextRules, check_length
from .training_words import TrainingJob, Words, as_counts
from .word_arrays import WordArrays

DEFAULT_METHOD = "consensus"
SEGMENTERS: dict[str, type[Segmenter]] = {
    method: model_class("segmenter", method) for method in methods("segmenter")
}
OPTION_NAMES = set(TextOptions.names()).union(
    *(cls._options_class.names() for cls in SEGMENTERS.values())
)


def resolve_options(
    method: str | None, options: dict[str, Any], continue_from: Segmenter | None = None
) -> tuple[type[Segmenter], TextOptions, TrainingOptions]:
    """Check a choice of method and options, which is quick, before any data is read."""
    if continue_from is not None:
        options = _inherit(continue_from, method, options)
        method = continue_from.method
    method = DEFAULT_METHOD if method is None else method
    require_choice("method", method, SEGMENTERS)
    cls = SEGMENTERS[method]
    check_names(options, TextOptions.names() + cls._options_class.names(), f"method {method!r}")
    return cls, TextOptions.pick(options), cls._options_class.pick(options)


@checks_keywords
def train_segmenter(
    words: Words,
    *,
    method: Literal["consensus", "categories", "baseline"] | None = None,
    annotations: AnalysesLike | None = None,
    dev: AnalysesLike | None = None,
    fixed: FixedAnalyses | None = None,
    protected: Iterable[str] = (),
    continue_from: Segmenter | None = None,
    progress: Progress | None = None,
    seed: int | None = None,
    min_count: int | None = None,
    keep_private: bool | None = None,
    lang: str | None = None,
    fold_case: bool | None = None,
    normalize: bool | None = None,
    protect: bool | None = None,
    force_split: str | None = None,
    no_split: str | None = None,
    units: Iterable[str] | None = None,
    granularity: float | None = None,
    perplexity_threshold: float | None = None,
    corpus_weight: float | None = None,
    annotation_weight: float | None = None,
    target_morphs: int | None = None,
    target_morph_length: float | None = None,
    weighting: Weighting | None = None,
    algorithm: Algorithm | None = None,
    max_epochs: int | None = None,
    tolerance: float | None = None,
    smoothing: float | None = None,
    max_morph_length: int | None = None,
) -> Segmenter:
    """Learn the morphs of a language.

    An option that is None takes its default, or that of `continue_from`. One whose description
    names a method belongs to that method alone.

    Parameters
    ----------
    words : mapping or iterable of str
        Words with their counts, or an iterable of words.
    method : {"consensus", "categories", "baseline"}, optional
        Train by this method. The default is consensus.
    annotations : mapping, optional
        Labelled words to learn from.
    dev : mapping, optional
        Labelled words only to tune on.
    fixed : mapping, optional
        Words with the morphs that they get. They teach little about other words.
    protected : iterable of str, optional
        Words to leave whole.
    continue_from : Segmenter, optional
        A Baseline model to add the words to.
    progress : callable, optional
        Called with the name of a stage, its steps done, and all its steps (0 if unknown).
    seed : int, optional
        Seed everything random with this number. The default is 0.
    min_count : int, optional
        Leave out words that are seen fewer times than this. The default is 1.
    keep_private : bool, optional
        Also store rare addresses and codes, and words seen once. The default is no.
    lang : str, optional
        Follow the spelling rules of this language, given as a code such as tr.
    fold_case : bool, optional
        Treat capital and small letters alike. The default is yes.
    normalize : bool, optional
        Treat the spelling variants of a word alike. The default is yes.
    protect : bool, optional
        Keep numbers, addresses and grapheme clusters whole. The default is yes.
    force_split : str, optional
        Make each of these characters a morph of its own. The default is the hyphens.
    no_split : str, optional
        Never cut between two characters that match this regular expression.
    units : iterable of str, optional
        Never cut inside these strings, such as the Hungarian sz.
    granularity : float, optional
        With consensus, cut finer above 0 and coarser below it. Try 1 or -1.
    perplexity_threshold : float, optional
        With categories, ask an affix for neighbours this varied, so that more gives fewer affixes.
        The default grows with the list.
    corpus_weight : float, optional
        With baseline or categories, weigh the words by this, so that more gives fewer cuts. It is 1
        unless it is tuned on labelled words.
    annotation_weight : float, optional
        With baseline, weigh the labelled words by this. By default it is tuned.
    target_morphs : int, optional
        With baseline, aim at a lexicon of this size.
    target_morph_length : float, optional
        With baseline, aim at morphs of this mean length.
    weighting : {"types", "log", "tokens"}, optional
        With baseline, count a word once, by the logarithm of its count, or in full. The default is
        types.
    algorithm : {"recursive", "viterbi"}, optional
        With baseline, search in this way. Viterbi suits refining a model. The default is recursive.
    max_epochs : int, optional
        With baseline, stop after this many epochs.
    tolerance : float, optional
        With baseline, stop once an epoch gains no more nats per word than this. The default is
        0.005.
    smoothing : float, optional
        With baseline, add this to morph counts in decoding, where 0 admits no unseen morph. The
        default is 1.
    max_morph_length : int, optional
        With baseline, give no longer morph than this. The default is 30.

    Returns
    -------
    Segmenter
        The trained model.

    Raises
    ------
    InputError
        If there are no words to learn from, or morphs do not spell their word.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    options = given_options(locals(), OPTION_NAMES)
    if not continue_from:
        options = with_lang_of(words, options)
    cls, text_options, method_options = resolve_options(method, options, continue_from)
    labelled = _checked(annotations, "annotations")
    counts = as_counts(words)
    rules, earlier, held = TextRules(text_options), None, {}
    if isinstance(continue_from, BaselineSegmenter):
        own, earlier = continue_from._rules, continue_from._words
        text_options = replace(text_options, text_rules=own.options.text_rules)
        rules = replace(own, options=text_options, scripts=None)
        counts, new, held = WordCounts(), counts, dict(earlier.items())
        counts.add(held)
        counts.add(new)
    else:
        rules = learn_rules(rules, counts, method_options, labelled)
    protected = strings("protected", protected)
    rules = rules.with_fixed(fixed, protected)
    for word, alternatives in labelled.items():
        for morphs in alternatives:
            check_length(word, morphs)
            rules.normalizer.atom_cuts(morphs)
    hosts = without_clitics(counts, rules, method_options, keeps_suffixes=True)
    # With the cut before a suffix forced, training would cut the word before it too finely.
    unforced = rules.with_orthography(replace(rules.orthography, clitics=Clitics()))
    word_list = list_words(unforced, hosts, method_options, labelled, held=held)
    rare = seen_once(word_list, counts, rules, method_options, labelled)
    job = TrainingJob(word_list, rules, labelled, _checked(dev, "dev"), earlier, progress, rare)
    inherited = continue_from.labeller if continue_from else None
    labeller = Labeller.learn(labelled.labels, rules.normalizer.fold, inherited)
    model = cls._train(job, method_options)
    model.labeller = labeller
    spellings = [*(continue_from._spellings if continue_from else ()), *word_list.spellings]
    if spellings and len(model._words) < len(word_list):
        kept = dict(model._words.items())
        spellings = [word for word in spellings if rules.normalizer.fold(word) in kept]
    model._spellings = tuple(sorted(set(spellings)))
    model = model._without(rare)
    return model.with_overrides(_closest_analyses(model, labelled) | dict(fixed or {}), protected)


def with_lang_of(words: Words, options: dict[str, Any]) -> dict[str, Any]:
    lang = words._lang if isinstance(words, WordCounts) else None
    return {"lang": lang} | options if lang else options


def learn_rules(
    rules: TextRules, counts: Mapping[str, int], options: TrainingOptions, named: Iterable[str]
) -> TextRules:
    is_text = isinstance(counts, WordCounts) and counts._has_text and not options.keep_private
    if not _are_counts(counts):
        return rules
    return rules.learned_from(counts, max(options.min_count, 1 + is_text), named)


def _are_counts(counts: Mapping[str, int]) -> bool:
    """Anything else is left for the list of words to refuse, as it says why."""
    if not all(issubclass(kind, str) for kind in set(map(type, counts))):
        return False
    values = counts.values()
    if not all(issubclass(kind, Real) for kind in set(map(type, values))):
        return False
    return min(values, default=0) >= 0 and sum(values) <= MAX_TOTAL_COUNT


def without_clitics(
    counts: Mapping[str, int],
    rules: TextRules,
    options: TrainingOptions,
    keeps_suffixes: bool = False,
) -> Mapping[str, int]:
    """`l'église` counts as `église`. A private word stays as it is, and so is left out."""
    if rules.options.text_rules == 1 or not _are_counts(counts):
        return counts
    marked = filterfalse(str.isalpha, counts)
    joined = {word: counts[word] for word in marked if has_joint(word) or word.endswith("-")}
    hidden, hosts = () if options.keep_private else private_tokens(joined), {}
    for word, count in joined.items():
        start, end, _ = rules.normalizer.host(word)
        host = word[start:] if keeps_suffixes else word[start:end]
        if host != word and word not in hidden and count > 0:
            hosts[word] = host
    totals = dict(counts) if hosts else {}
    is_uncounted = bool(hosts) and min(totals.values()) == max(totals.values())  # and must stay so
    for word, host in hosts.items():
        totals[word] -= joined[word]
        totals[host] = joined[word] + (0 if is_uncounted else totals.get(host, 0))
    return totals or counts


def list_words(
    rules: TextRules,
    counts: Mapping[str, int],
    options: TrainingOptions,
    required: Iterable[str],
    warn: bool = True,
    held: Collection[str] = (),
) -> WordList:
    """Without private words, unless they are `required` or an earlier model `held` them."""
    items: Iterable[tuple[str, int]] = counts.items()
    # Whatever is not words with counts is left for the list to refuse, as it says why.
    with contextlib.suppress(TypeError, AttributeError):
        if not options.keep_private and (hidden := private_tokens(counts).difference(held)):
            items = (item for item in items if item[0] not in hidden)
    words = WordList(rules.normalizer, items, options.min_count, options.seed, required)
    warn_too_long(words.too_long * warn)
    if not len(words):
        cause = "numbers, addresses, rare codes and punctuation do not count"
        if options.min_count > 1:
            cause = f"none is seen at least {options.min_count} times (min_count)"
        raise InputError(f"there are no words to learn from: {cause}")
    return words


def seen_once(
    words: WordList,
    counts: Mapping[str, int],
    rules: TextRules,
    options: TrainingOptions,
    required: Iterable[str],
) -> RareWords:
    """The words that running text has once, and that no list or label has."""
    arrays, totals = WordArrays.of(words), np.asarray(words.counts)
    is_rare = np.zeros(len(words), bool)
    if isinstance(counts, WordCounts) and counts._has_text and not options.keep_private:
        given = StringTable(
            list(map(rules.normalizer.fold, [*counts._listed_once, *required, *rules.fixed]))
        )
        is_rare = (totals == 1) & ~arrays.found_in(given)
        is_rare &= can_spare(int(is_rare.sum()), int(totals.sum()))
    return RareWords(arrays, totals, is_rare, 2)


def hold_to_min_count(segmenter: Segmenter, counts: Mapping[str, int], min_count: int) -> Segmenter:
    """A segmenter for another model to carry, without the words that are too rare for that one.

    Those are the words of its text that neither the text nor the segmenter has seen enough of.
    """
    if min_count == 1:
        return segmenter
    totals: Counter[str] = Counter()
    for word, count in counts.items():
        totals[segmenter._rules.normalizer.fold(word)] += count
    scarce = StringTable([word for word, count in totals.items() if 0 < count < min_count])
    words, own_counts = segmenter._words.arrays, segmenter._words.counts
    is_rare = (own_counts < min_count) & words.found_in(scarce)
    return segmenter._without(RareWords(words, own_counts, is_rare, min_count))


def _closest_analyses(model: Segmenter, labelled: Annotations) -> dict[str, Sequence[str]]:
    """Of each labelled word's alternatives, the one that the model finds likeliest."""

    def likelihood(morphs: Sequence[str]) -> float:
        probabilities = model.cut_probabilities("".join(morphs))
        return sum(probabilities[cut - 1] - 0.5 for cut in accumulate(map(len, morphs[:-1])))

    return {
        word: max(alternatives, key=likelihood) if len(alternatives) > 1 else alternatives[0]
        for word, alternatives in labelled.items()
    }


def _checked(analyses: AnalysesLike | None, name: str) -> Annotations:
    return Annotations() if analyses is None else surface_annotations(analyses, name)


def _inherit(model: Segmenter, method: str | None, options: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(model, BaselineSegmenter) or method not in (None, model.method):
        raise OptionError("continue_from needs a loaded model of method 'baseline'")
    if not len(model._words):
        raise OptionError("this model does not hold its training words, so it cannot continue")
    inherited = model._options.as_dict() | model._rules.options.as_dict()
    for name in FoldingOptions.names():
        if options.get(name, inherited[name]) != inherited[name]:
            raise OptionError(f"{name} cannot change: the model holds its words already folded")
    # The weight that was tuned stays. A word that passed min_count once is not dropped now.
    settled = {"corpus_weight": model.corpus_weight, "min_count": 1, "keep_private": False}
    return inherited | settled | {"target_morphs": None, "target_morph_length": None} | options
