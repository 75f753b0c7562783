"""From a user's words and options to a trained analyzer."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..annotations import AnalysesLike, Annotations
from ..checks import check_names, require_choice, strings
from ..errors import OptionError
from ..models.loading import methods, model_class
from ..models.options import MethodOptions, TextOptions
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


def resolve_options(
    method: str | None, options: dict[str, Any], segmenter: Segmenter | None = None
) -> tuple[type[Analyzer], MethodOptions, dict[str, Any]]:
    """Check a choice of method and options. The last result is the options for its segmenter."""
    method = DEFAULT_METHOD if method is None else method
    require_choice("method", method, methods("analyzer"))
    cls: type[Analyzer] = model_class("analyzer", method)
    passed = TextOptions.names()
    if cls.uses_segmenter:
        passed += segmenters.SEGMENTERS[segmenters.DEFAULT_METHOD].options_class.names()
    check_names(options, {*passed, *cls.options_class.names()}, f"method {method!r}")
    passed_on = {name: value for name, value in options.items() if name in passed}
    TextOptions.pick(passed_on)
    if segmenter is None:
        if cls.uses_segmenter:
            segmenters.resolve_options(None, passed_on)
    elif not isinstance(segmenter, Segmenter):
        raise OptionError(f"segmenter must be a trained segmenter, not {type(segmenter).__name__}")
    elif not cls.uses_segmenter:
        raise OptionError(f"method {method!r} makes its own cuts, and takes no segmenter")
    else:
        settled = segmenter.options.as_dict() | segmenter.rules.options.as_dict()
        for name in passed_on.keys() - cls.options_class.names():
            if passed_on[name] != settled.get(name):
                raise OptionError(f"{name} cannot change: the segmenter has {settled.get(name)!r}")
    return cls, cls.options_class.pick(options), passed_on


def train_analyzer(
    words: Words,
    *,
    method: str | None = None,
    annotations: AnalysesLike | None = None,
    segmenter: Segmenter | None = None,
    stems: Mapping[str, str] | None = None,
    protected: Iterable[str] = (),
    progress: Progress | None = None,
    **options: Any,
) -> Analyzer:
    """Learn base forms and stems from a mapping of words to counts, or an iterable of words.

    `annotations` may give morphs, base forms or labels. A trained `segmenter` is built on as it
    is. docs/analyzer.md lists the methods and their options.
    """
    cls, method_options, passed_on = resolve_options(method, options, segmenter)
    counts, protected = as_counts(words), strings("protected", protected)
    surface = Annotations() if annotations is None else surface_of(align_annotations(annotations))
    given = segmenter
    if cls.uses_segmenter and segmenter is None:
        segmenter = segmenters.train_segmenter(
            counts, annotations=surface, protected=protected, progress=progress, **passed_on
        )
    rules = segmenter.rules if segmenter else TextRules(TextOptions.pick(passed_on))
    listed = segmenters.list_words(rules, counts, method_options, surface, not segmenter)
    rare = segmenters.seen_once(listed, counts, rules, method_options, surface)
    job = TrainingJob(listed, rules, surface, Annotations(), None, progress, rare)
    if given:
        segmenter = segmenters.hold_to_min_count(given, counts, method_options.min_count)
    spelling = Spelling.learn(counts, listed.spellings, rules.normalizer.fold)
    model = cls.train(
        job, segmenter, AnalyzerState(method_options, job.summary(), spelling, Overrides())
    )
    if surface or stems or protected:
        return model.with_overrides(annotations, stems, protected)
    return model
