from typing import Any

import numpy as np
from numpy.typing import NDArray

def nest_surface(analyses: dict[str, Any]) -> dict[str, list[list[str]]] | None: ...
def measure(
    by_word: list[list[list[str]]],
) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]: ...
