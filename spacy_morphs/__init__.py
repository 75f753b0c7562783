"""Learn the morphs of any language from raw text."""

from .about import __version__
from .errors import MorphsError, MorphsWarning

__all__ = ["MorphsError", "MorphsWarning", "__version__"]
