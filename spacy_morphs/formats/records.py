"""What the readers and writers of foreign formats hand over."""

from dataclasses import dataclass

from ..exports import public


@dataclass(frozen=True)
class MorfessorModel:
    """Counts are as Morfessor holds them, after dampening. A reduced model has no analyses."""

    lexicon: dict[str, int]
    n_words: int
    analyses: list[tuple[int, list[str]]]
    corpus_weight: float = 1.0
    no_split: str | None = None


@public
@dataclass(frozen=True)
class ExportReport:
    """What an exported file holds, and where it falls short of the model.

    Attributes
    ----------
    entries : int
        How many words, morphs, tokens or n-grams were written.
    skipped : tuple of str
        The words or morphs that the format cannot spell.
    notes : tuple of str
        What else the format cannot hold.
    compared_words, agreeing_words : int
        How many training words a tokenizer was tried on, and cuts as the model does.
    """

    entries: int
    skipped: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    compared_words: int = 0
    agreeing_words: int = 0

    @property
    def agreement(self) -> float | None:
        """The share of training words that a tokenizer cuts as the model does, if measured."""
        return self.agreeing_words / self.compared_words if self.compared_words else None


def is_encodable(text: str) -> bool:
    """Python strings can hold lone surrogates, and UTF-8 files cannot."""
    return text.encode(errors="replace").decode() == text
