"""Learn the morphs of any language from raw text.

Names load on first use: spaCy imports this package whenever it starts, and should not wait for it.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .about import __version__ as __version__

if TYPE_CHECKING:
    from .analysis.analyzer import Analyzer as Analyzer
    from .analysis.training import train_analyzer as train_analyzer
    from .annotations import Annotations as Annotations
    from .applications.text_units import TextUnits as TextUnits
    from .components.extensions import register_extensions as register_extensions
    from .errors import FileError as FileError
    from .errors import InputError as InputError
    from .errors import ModelFileError as ModelFileError
    from .errors import MorphsError as MorphsError
    from .errors import MorphsWarning as MorphsWarning
    from .errors import NotTrainedError as NotTrainedError
    from .errors import OptionError as OptionError
    from .evaluation import bootstrap as bootstrap
    from .evaluation import compare as compare
    from .evaluation import evaluate as evaluate
    from .evaluation.extrinsic.parallel import evaluate_vectors as evaluate_vectors
    from .evaluation.extrinsic.reaction_times import (
        evaluate_reaction_times as evaluate_reaction_times,
    )
    from .evaluation.extrinsic.vectors import DocumentVectors as DocumentVectors
    from .evaluation.extrinsic.vectors import train_vectors as train_vectors
    from .formats.arpa.reading import import_arpa as import_arpa
    from .formats.exporting import export as export
    from .formats.morfessor.importing import import_morfessor as import_morfessor
    from .io.corpus.sentences import read_sentences as read_sentences
    from .io.corpus.wordfreq_lists import wordfreq_counts as wordfreq_counts
    from .io.tables.annotations import read_annotations as read_annotations
    from .io.tables.reaction_times import read_reaction_times as read_reaction_times
    from .io.tables.stems import read_stems as read_stems
    from .io.tables.word_lists import read_counts as read_counts
    from .models.base import Model as Model
    from .models.loading import from_bytes as from_bytes
    from .models.loading import load as load
    from .ngrams.mixture import Mixture as Mixture
    from .ngrams.mixture import interpolate as interpolate
    from .ngrams.model import NgramModel as NgramModel
    from .ngrams.training import train_ngrams as train_ngrams
    from .segmentation.segmenter import Segmenter as Segmenter
    from .segmentation.suggesting import suggest as suggest
    from .segmentation.training import train_segmenter as train_segmenter
    from .syntax.classes.model import WordClasses as WordClasses
    from .syntax.classes.model import train_classes as train_classes
    from .syntax.constructions.model import Constructions as Constructions
    from .syntax.constructions.training import train_constructions as train_constructions
    from .text.markers import join_text as join_text
    from .text.sentences import split_sentences as split_sentences
    from .text.word_counts import count_words as count_words

_NAMES = {
    "annotations": "Annotations",
    "components.extensions": "register_extensions",
    "io.tables.annotations": "read_annotations",
    "text.word_counts": "count_words",
    "io.corpus.sentences": "read_sentences",
    "text.sentences": "split_sentences",
    "io.tables.stems": "read_stems",
    "io.tables.word_lists": "read_counts",
    "io.corpus.wordfreq_lists": "wordfreq_counts",
    "errors": "FileError InputError ModelFileError MorphsError MorphsWarning NotTrainedError "
    "OptionError",
    "evaluation": "bootstrap compare evaluate",
    "io.tables.reaction_times": "read_reaction_times",
    "evaluation.extrinsic.parallel": "evaluate_vectors",
    "evaluation.extrinsic.reaction_times": "evaluate_reaction_times",
    "evaluation.extrinsic.vectors": "DocumentVectors train_vectors",
    "applications.text_units": "TextUnits",
    "formats.exporting": "export",
    "formats.morfessor.importing": "import_morfessor",
    "text.markers": "join_text",
    "analysis.analyzer": "Analyzer",
    "analysis.training": "train_analyzer",
    "models.loading": "from_bytes load",
    "models.base": "Model",
    "segmentation.segmenter": "Segmenter",
    "segmentation.suggesting": "suggest",
    "segmentation.training": "train_segmenter",
    "syntax.classes.model": "WordClasses train_classes",
    "syntax.constructions.model": "Constructions",
    "syntax.constructions.training": "train_constructions",
    "ngrams.model": "NgramModel",
    "ngrams.training": "train_ngrams",
    "ngrams.mixture": "Mixture interpolate",
    "formats.arpa.reading": "import_arpa",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> Any:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return __all__
