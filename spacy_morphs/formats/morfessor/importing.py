"""From a Morfessor model, text or binary, to a segmenter that cuts as it does."""

import warnings
from pathlib import Path

from ...errors import InputError, MorphsWarning
from ...io.files import PathLike, read_chunks, source_name
from ...io.model_file import is_model_file
from ...models.options import TextOptions
from ...segmentation._word_list import MAX_TOTAL_COUNT
from ...segmentation.baseline.model import BaselineSegmenter
from ...segmentation.baseline.options import BaselineOptions
from ...segmentation.text_rules import TextRules
from ...segmentation.training_words import AnalysedWords
from ...text._normalizer import MAX_WORD_LENGTH
from ..records import MorfessorModel
from .binary import read_binary
from .inert_pickle import is_pickle
from .text import read_segmentations


def import_morfessor(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    corpus_weight: float | None = None,
    no_split: str | None = None,
    smoothing: float = 0.0,
    max_morph_length: int = 30,
) -> BaselineSegmenter:
    """Read a Morfessor Baseline model. Nothing in it is run.

    The defaults are those of Morfessor's command line.

    Parameters
    ----------
    path : str or path
        A segmentation file, or a full or reduced binary model.
    encoding : str, default "utf-8"
        The encoding of the text.
    corpus_weight : float, optional
        Morfessor's ``-w``. The default is a binary model's own, or 1.
    no_split : str, optional
        Its ``--nosplit-re``. The default is a binary model's own.
    smoothing : float, default 0.0
        Its ``--viterbi-smoothing``.
    max_morph_length : int, default 30
        Its ``--viterbi-maxlen``.

    Returns
    -------
    BaselineSegmenter
        It cuts as Morfessor does.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If a text model is faulty.
    ModelFileError
        If a binary model is damaged, or a pickle of something else.
    """
    source = source_name(path)
    if is_model_file(path):
        raise InputError(f"{source} is a spacy-morphs model already, and needs no import")
    # Looking into a pipe would use up its bytes, so a pipe is taken to bring text.
    if Path(path).is_file() and is_pickle(next(read_chunks(path))):
        model = read_binary(b"".join(read_chunks(path)), source)
    else:
        model = read_segmentations(path, encoding)
    lexicon, words = _within_limits(model, source)
    options = BaselineOptions(
        corpus_weight=model.corpus_weight if corpus_weight is None else corpus_weight,
        # The counts are dampened already, so they must be used as they are.
        weighting="tokens" if (words.counts > 1).any() else "types",
        keep_private=True,  # it has whatever the file has
        smoothing=smoothing,
        max_morph_length=max_morph_length,
    )
    text = TextOptions(
        fold_case=False,
        normalize=False,
        protect=False,
        force_split="",
        no_split=(model.no_split if no_split is None else no_split) or None,
    )
    rules = TextRules(text, scripts=())
    return BaselineSegmenter._from_lexicon(lexicon, model.n_words, words, rules, options)


def _within_limits(model: MorfessorModel, source: str) -> tuple[dict[str, int], AnalysedWords]:
    if sum(model.lexicon.values()) > MAX_TOTAL_COUNT:
        raise InputError(f"{source}: the counts add up to more than 2**53")
    lexicon = {m: count for m, count in model.lexicon.items() if len(m) <= MAX_WORD_LENGTH}
    if not lexicon:
        raise InputError(f"{source}: every morph has more than {MAX_WORD_LENGTH} characters")
    analyses = [each for each in model.analyses if sum(map(len, each[1])) <= MAX_WORD_LENGTH]
    lost_words, lost_morphs = len(model.analyses) - len(analyses), len(model.lexicon) - len(lexicon)
    if lost_words or lost_morphs:
        warnings.warn(
            f"{source}: left out {lost_words:,} of the words and {lost_morphs:,} of the morphs, "
            f"for having more than {MAX_WORD_LENGTH} characters",
            MorphsWarning,
            stacklevel=3,
        )
    return lexicon, AnalysedWords.from_analyses(analyses)
