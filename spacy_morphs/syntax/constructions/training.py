"""Learning constructions from sentences."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Int64s, UInt8s
from ...checks import Sentences, checks_keywords
from ...io.corpus.sentences import lang_of
from ...progress import Progress
from ...text._numbering import Role
from ...text._tokenizer import SentenceRole
from ..numbered_text import NumberedText, number_text, shown_form
from ..vocabulary import index_words
from ._matching import collapse
from .association import Measure
from .corpus_statistics import gather_statistics
from .labels import label, pattern_words
from .level import Level
from .model import Constructions
from .options import ConstructionOptions, Punctuation
from .search import LevelJob, learn_level


@checks_keywords
def train_constructions(
    sentences: Sentences | Iterable[Sentences],
    *,
    by_document: bool = False,
    progress: Progress | None = None,
    threshold: float | None = ConstructionOptions.threshold,
    association: Measure = ConstructionOptions.association,
    fixed_expressions: bool = ConstructionOptions.fixed_expressions,
    cascade: bool = ConstructionOptions.cascade,
    lexicon_weight: float | None = ConstructionOptions.lexicon_weight,
    max_length: int = ConstructionOptions.max_length,
    min_fixed: int = ConstructionOptions.min_fixed,
    punctuation: Punctuation = ConstructionOptions.punctuation,
    n_classes: int | None = ConstructionOptions.n_classes,
    max_epochs: int = ConstructionOptions.max_epochs,
    seed: int = ConstructionOptions.seed,
    min_count: int | None = ConstructionOptions.min_count,
    keep_private: bool = ConstructionOptions.keep_private,
    lang: str | None = ConstructionOptions.lang,
    fold_case: bool = ConstructionOptions.fold_case,
    normalize: bool = ConstructionOptions.normalize,
) -> Constructions:
    """Learn phrases with open slots, by description length.

    Parameters
    ----------
    sentences : iterable
        Lists of tokens, or what `read_sentences` returns. They are read once.
    by_document : bool, default False
        Each item is then a document, which is an iterable of sentences.
    progress : callable, optional
        Called with the name of a stage, its steps done, and all its steps (0 if unknown).
    threshold : float, optional
        Ask for this much association, so that more gives fewer and surer phrases. By default it is
        an NPMI of 0.2.
    association : {"npmi", "pmi", "llr"}, optional
        Measure `threshold` and the scores in this way. The default is npmi.
    fixed_expressions : bool, optional
        Learn only strongly associated phrases without slots. The default is no.
    cascade : bool, optional
        Let constructions fill the slots of others. The default is no.
    lexicon_weight : float, optional
        Multiply the cost of listing a construction by this, so that less admits rarer ones. By
        default it is 1.
    max_length : int, optional
        Allow this many words, with the slot. The default is 6.
    min_fixed : int, optional
        Ask for this many fixed words. The default is 2.
    punctuation : {"never", "fixed", "anywhere"}, optional
        Allow punctuation nowhere, as a fixed word, or as a filler too. The default is never.
    n_classes : int, optional
        Group the fillers into this many word classes. By default there are up to 64.
    max_epochs : int, optional
        Stop after this many rounds of trials. The default is 3.
    seed : int, optional
        Seed everything random with this number. The default is 0.
    min_count : int, optional
        Ask for this many uses of a phrase, and of any stored word. By default a phrase needs 3, and
        1 more per million tokens.
    keep_private : bool, optional
        Also store rare addresses and codes, and words seen once. The default is no.
    lang : str, optional
        Follow the spelling rules of this language, given as a code such as tr.
    fold_case : bool, optional
        Treat capital and small letters alike. The default is yes.
    normalize : bool, optional
        Treat the spelling variants of a word alike. The default is yes.

    Returns
    -------
    Constructions
        The trained model.

    Raises
    ------
    InputError
        If the input is not running text, or has no words.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    given = ConstructionOptions.pick(locals() | {"lang": lang or lang_of(sentences)})
    corpus = number_text(
        sentences,
        given,
        min_count=given.least_word_count,
        seed=given.seed,
        keep_private=given.keep_private,
        by_document=by_document,
        progress=progress,
    )
    summary = corpus.summary()
    settings = given.resolved(summary["word_tokens"])
    job = LevelJob(corpus.text, word_roles(corpus, settings), corpus.unknown, settings, progress)
    level, summary["curve"] = learn_level(job)
    if given.least_word_count > 2:
        level.costs[corpus.unknown] += _cost_of_telling_apart(corpus)
    level, matches = _keep_found(level, job)
    fillers, names = _name_fillers(corpus, matches["slot_start"], given)
    levels, owners, places = [level], matches["construction"], matches["start"]

    if settings.cascade:
        text, origins = collapse(corpus.text, matches, len(job.roles))
        roles = np.append(job.roles & ~np.uint8(Role.FILLER), [Role.FILLER] * len(level))
        job = LevelJob(
            text, roles.astype(np.uint8), corpus.unknown, settings, progress, needs_slot=True
        )
        upper, matches = _keep_found(learn_level(job)[0], job)
        inner = text[matches["slot_start"]].astype(np.int64) - len(level.roles)
        fillers = np.append(fillers, len(names) + inner)
        names += [f"[{label(words)}]" for words in pattern_words(level, corpus.words)]
        owners = np.append(owners, len(level) + matches["construction"])
        places = np.append(places, origins[matches["start"]])
        levels.append(upper)

    statistics = gather_statistics(
        corpus.document_ends, sum(map(len, levels)), owners, places, fillers, names
    )
    table = index_words(corpus.words, settings)
    return Constructions(settings, summary, corpus.words, table, levels, statistics)


def word_roles(corpus: NumberedText, options: ConstructionOptions) -> UInt8s:
    roles = np.full(corpus.unknown + 1, Role.FIXED | Role.FILLER, np.uint8)
    allowed = {"never": 0, "fixed": Role.FIXED, "anywhere": Role.FIXED | Role.FILLER}
    for word in np.flatnonzero(corpus.is_punctuation).tolist():
        ends = word == 0 or options.tokenizer.role(corpus.words[word]) & SentenceRole.ENDS
        roles[word] = Role.PAUSE | (0 if ends else allowed[options.punctuation])
    roles[corpus.unknown] = Role.FILLER
    return roles


def _cost_of_telling_apart(corpus: NumberedText) -> float:
    """The mean nats of saying which rare word one is, with all those seen once as one word.

    Without this, a higher `min_count` would seem to predict text better.
    """
    counts = np.fromiter(Counter(corpus.rare_spellings.tolist()).values(), np.int64)
    shares = np.append(counts[counts > 1], np.count_nonzero(counts == 1)) / max(counts.sum(), 1)
    return -math.fsum(share * math.log(share) for share in shares.tolist() if share)


def _keep_found(level: Level, job: LevelJob) -> tuple[Level, NDArray[np.void]]:
    """Drop what the best cover of the text hardly uses, and return the cover by the rest."""
    if job.progress:
        job.progress("counting", 0, 0)
    assert job.options.min_count is not None
    counts = np.bincount(level.layer().cover(job.text)["construction"], minlength=len(level))
    level = level.select(np.flatnonzero(counts >= job.options.min_count))
    matches = level.layer().cover(job.text)
    # Without those that are now unused, the cover stays as it is.
    used = np.bincount(matches["construction"], minlength=len(level)) > 0
    matches["construction"] = (np.cumsum(used) - 1)[matches["construction"]]
    return level.select(np.flatnonzero(used)), matches


def _name_fillers(
    corpus: NumberedText, places: Int64s, options: ConstructionOptions
) -> tuple[Int64s, list[str]]:
    """The word at each place, or -1. Rare ones are numbered after the others, and have no name."""
    fillers = np.where(places >= 0, corpus.text[places].astype(np.int64), -1)
    rare = np.flatnonzero(fillers == corpus.unknown)
    spellings = corpus.rare_spellings[np.searchsorted(corpus.rare_places, places[rare])].tolist()
    numbers = {spelling: i for i, spelling in enumerate(dict.fromkeys(spellings))}
    fillers[rare] += np.array([numbers[spelling] for spelling in spellings], np.int64)
    names = (
        shown_form(each, options.normalizer) if options.names_rare_fillers else ""
        for each in numbers
    )
    return fillers, [*corpus.words, *names]
