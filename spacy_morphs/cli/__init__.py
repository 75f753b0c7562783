"""The `spacy-morphs` command."""

import gc
import os
import sys
import warnings

from ..errors import MorphsError, MorphsWarning


def main(arguments: list[str] | None = None, name: str = "spacy-morphs") -> None:
    from .program import build_app
    from .standard_output import checked_standard_output

    # Starting a pool of BLAS threads takes longer than many a whole command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    warnings.simplefilter("always", MorphsWarning)
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with checked_standard_output():
            build_app(arguments)(arguments, prog_name=name)
    except MorphsError as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(1)


def run() -> None:
    """In a process of its own, which makes many lasting objects and hardly any cycles."""
    gc.set_threshold(200_000)
    try:
        main()
    finally:
        gc.freeze()  # or Python searches them all on its way out
