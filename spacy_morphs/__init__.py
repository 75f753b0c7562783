"""Learn the morphs of any language from raw text.

`__init__.pyi` lists the public names. They load on first use: spaCy imports this package whenever
it starts, and should not wait for it.
"""

import lazy_loader

from .about import __version__ as __version__
from .exports import public as _public

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    return _public(_load(name))
