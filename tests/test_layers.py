import ast
import importlib.util
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Modules at the top of the package come first. They may use the kernels' types.
LAYERS = [
    ["", "_core"],
    ["text"],
    ["io"],
    ["evaluation"],
    ["models"],
    ["segmentation"],
    ["analysis"],
    ["syntax"],
    ["ngrams"],
    ["applications"],
    ["formats"],
    ["cli"],
    ["components"],
]
RANKS = {name: rank for rank, names in enumerate(LAYERS) for name in names}
ENTRANCES = {"spacy_morphs.__init__", "spacy_morphs.__main__"}
MODULES = {
    ".".join(["spacy_morphs", *path.relative_to(base).with_suffix("").parts]): path
    for folder, base in [("spacy_morphs", ROOT / "spacy_morphs"), ("components", ROOT)]
    for path in (ROOT / folder).rglob("*.py")
}


def _rank(module):
    return RANKS.get([*module.split("."), ""][1], 0)


def _imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            name = "." * node.level + (node.module or "")
            source = importlib.util.resolve_name(name, module.rpartition(".")[0])
            yield from (f"{source}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", range(len(LAYERS)), ids=[names[-1] for names in LAYERS])
def test_a_module_imports_nothing_from_a_later_layer(layer):
    modules = [name for name in MODULES.keys() - ENTRANCES if _rank(name) == layer]
    assert modules
    for module in modules:
        for name in _imports(module):
            package = name.split(".")[0]
            assert package != "spacy_morphs" or _rank(name) <= layer, (module, name)
            assert package not in ("spacy", "thinc") or layer >= RANKS["cli"], (module, name)
