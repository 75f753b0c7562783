from typing import final

@final
class Lattice:
    """Used from other kernels only. See lattice.pxd."""
