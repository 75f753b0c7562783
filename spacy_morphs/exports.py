"""What the package exports belongs to the package, wherever it is defined."""

from typing import TypeVar

T = TypeVar("T")


def public(exported: T) -> T:
    """Pickles and tracebacks then name it as `spacy_morphs.NAME`, which no move can break."""
    exported.__module__ = __package__
    return exported
