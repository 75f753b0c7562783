from .analysis.allomorfessor.model import Allomorfessor as Allomorfessor
from .analysis.analyzer import Analyzer as Analyzer
from .analysis.morphemes import Morpheme as Morpheme, Variant as Variant
from .analysis.mutations import Edit as Edit, Mutation as Mutation
from .analysis.results import Analyses as Analyses, Analysis as Analysis
from .analysis.training import train_analyzer as train_analyzer
from .annotations import Annotations as Annotations
from .applications.text_units import TextUnits as TextUnits
from .components.analyzer import AllomorphAnalyzer as AllomorphAnalyzer
from .components.detector import ConstructionDetector as ConstructionDetector
from .components.embedding import make_morph_embed as make_morph_embed
from .components.extensions import register_extensions as register_extensions
from .components.scorers import (
    BoundaryScorer as BoundaryScorer,
    score_coverage as score_coverage,
    score_stems as score_stems,
)
from .components.segmenter import MorphSegmenter as MorphSegmenter
from .components.surprisal import MorphSurprisal as MorphSurprisal
from .components.tokenizer import MorphTokenizer as MorphTokenizer
from .errors import (
    FileError as FileError,
    InputError as InputError,
    ModelFileError as ModelFileError,
    MorphsError as MorphsError,
    MorphsWarning as MorphsWarning,
    NotTrainedError as NotTrainedError,
    OptionError as OptionError,
)
from .evaluation.extrinsic.parallel import (
    VectorScore as VectorScore,
    evaluate_vectors as evaluate_vectors,
)
from .evaluation.extrinsic.reaction_times import (
    Correlation as Correlation,
    evaluate_reaction_times as evaluate_reaction_times,
)
from .evaluation.extrinsic.vectors import (
    DocumentVectors as DocumentVectors,
    train_vectors as train_vectors,
)
from .evaluation.metrics import evaluate as evaluate
from .evaluation.scores import Credit as Credit, Score as Score, WordError as WordError
from .evaluation.uncertainty import (
    Comparison as Comparison,
    Estimate as Estimate,
    Interval as Interval,
    Intervals as Intervals,
    bootstrap as bootstrap,
    compare as compare,
)
from .formats.arpa.reading import import_arpa as import_arpa
from .formats.exporting import export as export
from .formats.morfessor.importing import import_morfessor as import_morfessor
from .formats.records import ExportReport as ExportReport
from .io.corpus.sentences import TextFiles as TextFiles, read_sentences as read_sentences
from .io.corpus.wordfreq_lists import wordfreq_counts as wordfreq_counts
from .io.tables.annotations import read_annotations as read_annotations
from .io.tables.reaction_times import read_reaction_times as read_reaction_times
from .io.tables.stems import read_stems as read_stems
from .io.tables.word_lists import read_counts as read_counts
from .models.base import Model as Model
from .models.loading import from_bytes as from_bytes, load as load
from .ngrams.base import LanguageModel as LanguageModel
from .ngrams.mixture import Mixture as Mixture, interpolate as interpolate
from .ngrams.model import NgramModel as NgramModel
from .ngrams.scores import Scores as Scores, Totals as Totals
from .ngrams.training import train_ngrams as train_ngrams
from .old_pickles import reading_old_pickles as reading_old_pickles
from .segmentation.baseline.model import BaselineSegmenter as BaselineSegmenter
from .segmentation.categories.model import CategoriesSegmenter as CategoriesSegmenter
from .segmentation.results import (
    Candidate as Candidate,
    Morph as Morph,
    Segmentations as Segmentations,
)
from .segmentation.segmenter import Segmenter as Segmenter
from .segmentation.suggesting import suggest as suggest
from .segmentation.training import train_segmenter as train_segmenter
from .syntax.classes.model import WordClasses as WordClasses, train_classes as train_classes
from .syntax.constructions.model import Constructions as Constructions
from .syntax.constructions.results import (
    ConcordanceLine as ConcordanceLine,
    Construction as Construction,
    Match as Match,
    Matches as Matches,
    TextMatch as TextMatch,
)
from .syntax.constructions.training import train_constructions as train_constructions
from .text.markers import join_text as join_text
from .text.sentences import split_sentences as split_sentences
from .text.word_counts import WordCounts as WordCounts, count_words as count_words

__version__: str
