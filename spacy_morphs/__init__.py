"""Learn the morphs of any language from raw text.

Names load on first use: spaCy imports this package whenever it starts, and should not wait for it.
"""

import importlib
from typing import TYPE_CHECKING, Any

from .about import __version__ as __version__

if TYPE_CHECKING:
    from .annotations import Annotations as Annotations
    from .components.extensions import register_extensions as register_extensions
    from .corpus.annotations import read_annotations as read_annotations
    from .corpus.reaction_times import read_reaction_times as read_reaction_times
    from .corpus.running_text import count_words as count_words
    from .corpus.sentences import read_sentences as read_sentences
    from .corpus.sentences import split_sentences as split_sentences
    from .corpus.stems import read_stems as read_stems
    from .corpus.word_lists import read_counts as read_counts
    from .corpus.wordfreq_lists import wordfreq_counts as wordfreq_counts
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
    from .evaluation.parallel import evaluate_vectors as evaluate_vectors
    from .evaluation.reaction_times import evaluate_reaction_times as evaluate_reaction_times
    from .evaluation.vectors import DocumentVectors as DocumentVectors
    from .evaluation.vectors import train_vectors as train_vectors
    from .formats.arpa import import_arpa as import_arpa
    from .formats.exporting import export as export
    from .formats.importing import import_morfessor as import_morfessor
    from .markers import join_text as join_text
    from .models.analysis.analyzer import Analyzer as Analyzer
    from .models.analysis.training import train_analyzer as train_analyzer
    from .models.classes import WordClasses as WordClasses
    from .models.classes import train_classes as train_classes
    from .models.constructions.model import Constructions as Constructions
    from .models.constructions.training import train_constructions as train_constructions
    from .models.loading import from_bytes as from_bytes
    from .models.loading import load as load
    from .models.model import Model as Model
    from .models.ngrams.mixture import Mixture as Mixture
    from .models.ngrams.mixture import interpolate as interpolate
    from .models.ngrams.model import NgramModel as NgramModel
    from .models.ngrams.training import train_ngrams as train_ngrams
    from .models.segmenter import Segmenter as Segmenter
    from .models.suggesting import suggest as suggest
    from .models.text_units import TextUnits as TextUnits
    from .models.training import train_segmenter as train_segmenter

_NAMES = {
    "annotations": "Annotations",
    "components.extensions": "register_extensions",
    "corpus.annotations": "read_annotations",
    "corpus.running_text": "count_words",
    "corpus.sentences": "read_sentences split_sentences",
    "corpus.stems": "read_stems",
    "corpus.word_lists": "read_counts",
    "corpus.wordfreq_lists": "wordfreq_counts",
    "errors": "FileError InputError ModelFileError MorphsError MorphsWarning NotTrainedError "
    "OptionError",
    "evaluation": "bootstrap compare evaluate",
    "corpus.reaction_times": "read_reaction_times",
    "evaluation.parallel": "evaluate_vectors",
    "evaluation.reaction_times": "evaluate_reaction_times",
    "evaluation.vectors": "DocumentVectors train_vectors",
    "models.text_units": "TextUnits",
    "formats.exporting": "export",
    "formats.importing": "import_morfessor",
    "markers": "join_text",
    "models.analysis.analyzer": "Analyzer",
    "models.analysis.training": "train_analyzer",
    "models.loading": "from_bytes load",
    "models.model": "Model",
    "models.segmenter": "Segmenter",
    "models.suggesting": "suggest",
    "models.training": "train_segmenter",
    "models.classes": "WordClasses train_classes",
    "models.constructions.model": "Constructions",
    "models.constructions.training": "train_constructions",
    "models.ngrams.model": "NgramModel",
    "models.ngrams.training": "train_ngrams",
    "models.ngrams.mixture": "Mixture interpolate",
    "formats.arpa": "import_arpa",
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
