"""From a user's words and options to a trained analyzer."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from ..annotations import AnalysesLike, Annotations
from ..checks import check_names, checks_keywords, given_options, require_choice, strings
from ..errors import OptionError
from ..models.loading import methods, model_class
from ..models.options import TextOptions, TrainingOptions
from ..progress import Progress
from ..segmentation import training as segmenters
from ..segmentation.segmenter import Segmenter
from ..segmentation.text_rules import TextRules
from ..segmentation.training_words import TrainingJob, Words, as_counts
from .alignment import align_annotations, surface_of
from .analyzer import Analyzer, AnalyzerState
from .overrides import Overrides
from .spelling import Spelling

DEFAULT_METHOD = "families"
OPTION_NAMES = {"granularity", *TextOptions.names()}.union(
    *(model_class("analyzer", method)._options_class.names() for method in methods("analyzer"))
)


def resolve_options(
    method: str | None, options: dict[str, Any], segmenter: Segmenter | None = None
) -> tuple[type[Analyzer], TrainingOptions, dict[str, Any]]:
    """Check a choice of method and options. The last result is the options for its segmenter."""
    method = DEFAULT_METHOD if method is None else method
    require_choice("method", method, methods("analyzer"))
    cls: type[Analyzer] = model_class("analyzer", method)
    passed = TextOptions.names()
    if cls._uses_segmenter:
        passed += segmenters.SEGMENTERS[segmenters.DEFAULT_METHOD]._options_class.names()
    check_names(options, {*passed, *cls._options_class.names()}, f"method {method!r}")
    passed_on = {name: value for name, value in options.items() if name in passed}
    TextOptions.pick(passed_on)
    if segmenter is None:
        if cls._uses_segmenter:
            segmenters.resolve_options(None, passed_on)
    elif not isinstance(segmenter, Segmenter):
        raise OptionError(f"segmenter must be a trained segmenter, not {type(segmenter).__name__}")
    elif not cls._uses_segmenter:
        raise OptionError(f"method {method!r} makes its own cuts, and takes no segmenter")
    else:
        settled = segmenter._options.as_dict() | segmenter._rules.options.as_dict()
        for name in passed_on.keys() - cls._options_class.names():
            if passed_on[name] != settled.get(name):
                raise OptionError(f"{name} cannot change: the segmenter has {settled.get(name)!r}")
    return cls, cls._options_class.pick(options), passed_on


@checks_keywords
def train_analyzer(
    words: Words,
    *,
    method: Literal["families", "allomorfessor"] | None = None,
    annotations: AnalysesLike | None = None,
    segmenter: Segmenter | None = None,
    stems: Mapping[str, str] | None = None,
    protected: Iterable[str] = (),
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
    breadth: float | None = None,
    granularity: float | None = None,
    corpus_weight: float | None = None,
    max_epochs: int | None = None,
    tolerance: float | None = None,
) -> Analyzer:
    """Learn the base forms and stems of a language.

    An option that is None takes its default, or that of `segmenter`. One whose description names a
    method belongs to that method alone.

    Parameters
    ----------
    words : mapping or iterable of str
        Words with their counts, or an iterable of words.
    method : {"families", "allomorfessor"}, optional
        Train by this method. The default is families.
    annotations : mapping, optional
        Words with their morphs, base forms or labels.
    segmenter : Segmenter, optional
        A trained segmenter to build on as it is.
    stems : mapping, optional
        Words with the stems that they get.
    protected : iterable of str, optional
        Words that stay whole, and are their own stems.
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
    breadth : float, optional
        With families, give more words one stem above 0 and fewer below it. Try 1 or -1.
    granularity : float, optional
        With families, cut finer above 0 and coarser below it. Try 1 or -1.
    corpus_weight : float, optional
        With allomorfessor, weigh the words by this, so that more gives fewer cuts. The default is
        1.
    max_epochs : int, optional
        With allomorfessor, stop after this many epochs. The default is 30.
    tolerance : float, optional
        With allomorfessor, stop once an epoch gains no more nats per word than this. The default is
        0.005.

    Returns
    -------
    Analyzer
        The trained model.

    Raises
    ------
    InputError
        If there are no words to learn from, or an annotation is faulty.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    options = given_options(locals(), OPTION_NAMES)
    if segmenter is None:
        options = segmenters.with_lang_of(words, options)
    cls, method_options, passed_on = resolve_options(method, options, segmenter)
    counts, protected = as_counts(words), strings("protected", protected)
    surface = Annotations() if annotations is None else surface_of(align_annotations(annotations))
    given = segmenter
    if cls._uses_segmenter and segmenter is None:
        segmenter = segmenters.train_segmenter(
            counts, annotations=surface, protected=protected, progress=progress, **passed_on
        )
    if segmenter:
        rules = segmenter._rules
    else:
        rules = TextRules(TextOptions.pick(passed_on))
        rules = segmenters.learn_rules(rules, counts, method_options, surface)
    hosts = segmenters.without_clitics(counts, rules, method_options)
    listed = segmenters.list_words(rules, hosts, method_options, surface, not segmenter)
    rare = segmenters.seen_once(listed, counts, rules, method_options, surface)
    job = TrainingJob(listed, rules, surface, Annotations(), None, progress, rare)
    if given:
        segmenter = segmenters.hold_to_min_count(given, counts, method_options.min_count)
    spelling = Spelling.learn(hosts, listed.spellings, rules.normalizer)
    model = cls._train(
        job, segmenter, AnalyzerState(method_options, job.summary(), spelling, Overrides())
    )
    if surface or stems or protected:
        return model.with_overrides(annotations, stems, protected)
    return model
