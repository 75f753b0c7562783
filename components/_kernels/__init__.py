"""The components' kernels. Each loads on first use, as every start of spaCy imports us."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
