"""`spacy-morphs config`"""

from importlib import resources
from typing import Annotated

from ..checks import require_choice
from .common import argument
from .standard_output import write_blocks


def config(
    name: Annotated[str | None, argument("Name a config, or none to list them.")] = None,
) -> None:
    """Print a config for `spacy train` or `spacy assemble`."""
    files = resources.files("spacy_morphs.configs").iterdir()
    configs = {file.name.removesuffix(".cfg"): file for file in files if file.name.endswith(".cfg")}
    if name is None:
        write_blocks(f"{each}\n" for each in sorted(configs))
        return
    require_choice("the config", name, sorted(configs))
    write_blocks([configs[name].read_text("utf-8")])
