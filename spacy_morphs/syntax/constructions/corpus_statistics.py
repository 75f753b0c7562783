"""How often, how widely and with what fillers each construction is found in the training text."""

from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Int64s
from ...io.model_file import ModelFile

_STRETCHES = 100
_ARRAYS = (
    "counts",
    "documents",
    "even_counts",
    "filler_types",
    "n_fillers",
    "fillers",
    "filler_counts",
)


@dataclass(frozen=True)
class CorpusStatistics:
    counts: Int64s
    documents: Int64s
    """That hold it, out of `n_documents`. A single document is cut into equal stretches."""
    n_documents: int
    even_counts: Int64s
    """The counts, discounted for being bunched in one part of the text (Rosengren's measure)."""
    filler_types: Int64s
    n_fillers: Int64s
    """How many of those are common enough to be named."""
    fillers: Int64s
    """Those of each construction in turn, commonest first, as indices into `names`."""
    filler_counts: Int64s
    names: list[str]

    def pack(self) -> ModelFile:
        file = ModelFile({"documents": self.n_documents})
        for name in _ARRAYS:
            file.put_integers(name, getattr(self, name))
        file.put_strings("names", self.names)
        return file

    @classmethod
    def unpack(cls, file: ModelFile, size: int) -> "CorpusStatistics":
        names, n_documents = file.strings("names"), file.value("documents", int)
        file.require(0 < n_documents < 2**40, "its number of documents is out of range")
        n_fillers = file.integers("n_fillers", size=size, most=len(names))
        return cls(
            file.integers("counts", size=size),
            file.integers("documents", size=size, most=n_documents),
            n_documents,
            file.integers("even_counts", size=size),
            file.integers("filler_types", size=size),
            n_fillers,
            file.integers("fillers", size=int(n_fillers.sum()), most=len(names) - 1),
            file.integers("filler_counts", size=int(n_fillers.sum())),
            names,
        )


def gather_statistics(
    document_ends: Int64s,
    size: int,
    owners: Int64s,
    places: Int64s,
    fillers: Int64s,
    names: list[str],
) -> CorpusStatistics:
    """Each match has a construction, a place in the text, and a filler in `names` or else -1.

    A filler with an empty name is only counted.
    """
    stretches = places * _STRETCHES // document_ends[-1]
    holders, _, counts = _count_pairs(owners, stretches, _STRETCHES)
    even_counts = np.bincount(holders, np.sqrt(counts), size) ** 2 / _STRETCHES
    n_documents = len(document_ends)
    if n_documents > 1:
        documents = np.searchsorted(document_ends, places, side="right")
        holders, _, _ = _count_pairs(owners, documents, n_documents)
    takers, words, counts = _count_pairs(owners[fillers >= 0], fillers[fillers >= 0], len(names))
    filler_types = np.bincount(takers, minlength=size)
    is_named = np.array(list(map(bool, names)))[words]
    takers, words, counts = takers[is_named], words[is_named], counts[is_named]
    order = np.lexsort((-counts, takers))
    used, words = np.unique(words, return_inverse=True)
    return CorpusStatistics(
        np.bincount(owners, minlength=size),
        np.bincount(holders, minlength=size),
        n_documents if n_documents > 1 else _STRETCHES,
        np.ceil(even_counts).astype(np.int64),
        filler_types,
        np.bincount(takers, minlength=size),
        words[order],
        counts[order],
        [names[word] for word in used.tolist()],
    )


def _count_pairs(firsts: Int64s, seconds: Int64s, bound: int) -> tuple[Int64s, Int64s, Int64s]:
    keys, counts = np.unique(firsts * bound + seconds, return_counts=True)
    return keys // bound, keys % bound, counts
