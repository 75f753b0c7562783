"""Document vectors: weighted bags of units, reduced by singular value decomposition."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds

from ..._core.arrays import Float64s
from ...checks import require_choice, require_many, whole_number
from ...errors import InputError, OptionError
from ...exports import public
from ...text.privacy import mask_private

WEIGHTINGS = ("idf", "entropy", "none")

ToUnits = Callable[[str], Iterable[str]]

_NEGLIGIBLE = 1e-7


@public
@dataclass(frozen=True, eq=False, repr=False)
class DocumentVectors:
    """What `train_vectors` returns: a map from texts to vectors.

    Attributes
    ----------
    units : callable
        Turns a text into its terms.
    vocabulary : mapping
        The place of each term in `weights`, and its row in `components`.
    weights, components : numpy.ndarray
        The weight of each term, and its direction.
    """

    units: ToUnits
    vocabulary: Mapping[str, int]
    weights: Float64s
    components: Float64s

    def transform(self, texts: Iterable[str]) -> Float64s:
        """Turn texts into vectors of length 1, so that their dot product is their cosine.

        Parameters
        ----------
        texts : iterable of str
            The documents.

        Returns
        -------
        numpy.ndarray
            A row for each text. One with no known term is all zeros.

        Raises
        ------
        InputError
            If `texts` is one string.
        """
        counts = _count(_bags(texts, self.units), self.vocabulary)
        vectors = _weigh(counts, self.weights) @ self.components
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        return np.asarray(vectors / np.where(lengths > _NEGLIGIBLE, lengths, np.inf))

    def __repr__(self) -> str:
        return f"<vectors of {self.components.shape[1]} dimensions, {len(self.weights):,} units>"


def train_vectors(
    texts: Iterable[str],
    units: ToUnits,
    *,
    dimensions: int = 100,
    weighting: str = "idf",
    keep_private: bool = False,
) -> DocumentVectors:
    """Learn a vector space from documents.

    Parameters
    ----------
    texts : iterable of str
        The documents.
    units : callable
        Turns a text into its terms, as `TextUnits` does.
    dimensions : int, default 100
        The length of the vectors.
    weighting : str, default "idf"
        How a unit is weighed across documents: "idf", "entropy" or "none".
    keep_private : bool, default False
        The space holds its terms, so rare addresses and codes are left out unless this is set.

    Returns
    -------
    DocumentVectors
        The space.

    Raises
    ------
    InputError
        If the documents are too few or too alike for the dimensions.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    whole_number("dimensions", dimensions, 1)
    require_choice("weighting", weighting, WEIGHTINGS)
    require_many("documents", texts, "strings")
    texts = list(texts)
    if not keep_private and all(isinstance(text, str) for text in texts):
        texts = mask_private(texts, " ")
    bags = list(_bags(texts, units))
    vocabulary = {unit: i for i, unit in enumerate(sorted(set().union(*bags)))}
    if min(len(bags), len(vocabulary)) <= dimensions:
        raise InputError(
            f"{dimensions:,} dimensions need more than {dimensions:,} documents and distinct "
            f"units, and there are {len(bags):,} and {len(vocabulary):,}"
        )
    counts = _count(bags, vocabulary)
    weights = _global_weights(counts, weighting)
    if weights.max() < _NEGLIGIBLE:
        raise InputError("the documents are all alike: every unit is in each of them")
    start = np.random.default_rng(0).normal(size=min(counts.shape))
    _, strengths, directions = svds(_weigh(counts, weights), dimensions, v0=start)
    if (rank := int(np.sum(strengths > _NEGLIGIBLE * strengths.max()))) < dimensions:
        raise InputError(f"the documents differ in only {rank} of {dimensions} dimensions")
    return DocumentVectors(units, vocabulary, weights, directions[np.argsort(-strengths)].T)


def _bags(texts: Iterable[str], units: ToUnits) -> Iterator[Counter[str]]:
    require_many("documents", texts, "strings")
    if not callable(units):
        raise OptionError(f"units must be a function such as TextUnits(model), not {units!r}")
    return (Counter(units(text)) for text in texts)


def _count(bags: Iterable[Counter[str]], vocabulary: Mapping[str, int]) -> sparse.csr_matrix:
    counts: list[int] = []
    columns: list[int] = []
    ends = [0]
    for bag in bags:
        known = [unit for unit in bag if unit in vocabulary]
        counts += map(bag.__getitem__, known)
        columns += map(vocabulary.__getitem__, known)
        ends.append(len(columns))
    return sparse.csr_matrix((counts, columns, ends), (len(ends) - 1, len(vocabulary)), float)


def _global_weights(counts: sparse.csr_matrix, weighting: str) -> Float64s:
    n_documents, n_units = counts.shape
    if weighting == "idf":
        return np.asarray(np.log(n_documents / np.bincount(counts.indices)))
    if weighting == "entropy":
        shares = counts.data / np.bincount(counts.indices, counts.data)[counts.indices]
        entropies = -np.bincount(counts.indices, shares * np.log(shares))
        return np.asarray(1 - entropies / np.log(n_documents))
    return np.ones(n_units)


def _weigh(counts: sparse.csr_matrix, weights: Float64s) -> sparse.csr_matrix:
    """Rows get length 1, or long documents would decide the dimensions."""
    weighted = counts.log1p() @ sparse.diags(weights)
    lengths = sparse.linalg.norm(weighted, axis=1) if weighted.nnz else np.ones(counts.shape[0])
    return sparse.diags(1 / np.where(lengths > _NEGLIGIBLE, lengths, np.inf)) @ weighted
