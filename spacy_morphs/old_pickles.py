"""Opening the pickles of the first version, which name modules that have since moved."""

import contextlib
import sys
from collections.abc import Iterator
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import spacy_morphs as sm

from .analysis.results import Analyses
from .formats import arpa  # the one old name that a module still has

_MODULES = """
_core.word_cache components.embedding_features components.learning corpus.annotations
corpus.reaction_times corpus.running_text corpus.sentences corpus.word_lists corpus.wordfreq_lists
evaluation.parallel evaluation.reaction_times evaluation.vectors formats.arpa formats.importing
markers models.analysis.allomorfessor models.analysis.analyzer models.analysis.family_analyzer
models.analysis.morphemes models.analysis.training models.baseline models.categories models.classes
models.consensus.model models.constructions.model models.constructions.results
models.constructions.training models.model models.ngrams.mixture models.ngrams.model
models.ngrams.scores models.ngrams.training models.segmenter models.suggesting models.text_units
models.training mutations results
"""
# Every other name that such a pickle holds is exported under that name.
_PRIVATE = {
    "ConsensusSegmenter": "segmentation.consensus.model:ConsensusSegmenter",
    "FamilyAnalyzer": "analysis.families.model:FamilyAnalyzer",
    "Features": "components._shared.embedding_features:EmbeddingFeatures",
    "WordCache": "components._kernels.token_table:WordCache",
    "WordSources": "components._shared.learning:WordSources",
    "Analyses": "old_pickles:_OldAnalyses",
    "_unpickle": "old_pickles:_old_model",
}


@contextlib.contextmanager
def reading_old_pickles() -> Iterator[None]:
    """Within this context, the pickles of the first version open, by any library.

    Pickle what you have read again, and it no longer needs this. Like any pickle, an old one can
    run code, so open only your own.

    Returns
    -------
    context manager
        Leaving the context takes the old module names away again.
    """
    names = {f"{__package__}.{name}" for name in _MODULES.split()}
    added = names - sys.modules.keys()
    for name in names:
        vars(sys.modules.setdefault(name, ModuleType(name)))["__getattr__"] = _find
    try:
        yield
    finally:
        vars(arpa).pop("__getattr__", None)
        for name in added:
            del sys.modules[name]


def _find(name: str) -> Any:
    if name not in _PRIVATE and name not in dir(sm):
        raise AttributeError(f"the first version of spacy-morphs pickled nothing named {name!r}")
    return (
        resolve_name(f"{__package__}.{_PRIVATE[name]}") if name in _PRIVATE else getattr(sm, name)
    )


def _old_model(_: type, data: bytes) -> "sm.Model":
    return sm.from_bytes(data)


class _OldAnalyses(Analyses):
    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        fresh = state[1]["_analyze"].__self__.analyze_batch(state[1]["words"])
        self.__class__, self.__dict__ = type(fresh), vars(fresh)
