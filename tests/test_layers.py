"""The layout that docs/architecture.md describes."""

import importlib.util
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
ARCHITECTURE = (ROOT / "docs" / "architecture.md").read_text("utf-8")
# The modules at the top of the package come first, and then the folders in the page's order.
LAYERS = ["", *re.findall(r"^\| `(\w+)/` \|", ARCHITECTURE.partition("\n## ")[0], re.MULTILINE)]
ENTRANCES = {f"spacy_morphs.{name}" for name in ("__init__", "__main__", "old_pickles")}
# A model is opened and pickled through the package's own exports.
THROUGH_EXPORTS = {"spacy_morphs.models.base", "spacy_morphs.models.loading"}
SOURCES = [
    (".".join(["spacy_morphs", *path.relative_to(base).with_suffix("").parts]), path)
    for folder, base in [("spacy_morphs", ROOT / "spacy_morphs"), ("components", ROOT)]
    for path in sorted((ROOT / folder).rglob("*.p*"))
    if path.suffix in (".py", ".pyi", ".pyx", ".pxd")
]


def layer_of(module):
    name = [*module.split("."), ""][1]
    if name in LAYERS:
        return LAYERS.index(name)
    return 0 if (ROOT / "spacy_morphs" / f"{name}.py").exists() else len(LAYERS) - 1


def imports(module, path):
    pattern = r"^ *(?:from ([\w.]+) c?import \(?\s*(\w+)|c?import ([\w.]+))"
    for source, first, whole in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
        yield whole or f"{importlib.util.resolve_name(source, module.rpartition('.')[0])}.{first}"


def test_the_page_lists_every_folder():
    folders = {name.split(".")[1] for name, _ in SOURCES if name.count(".") > 1}
    assert sorted(LAYERS[1:]) == sorted(folders)


@pytest.mark.parametrize("layer", range(len(LAYERS)), ids=LAYERS)
def test_a_module_imports_nothing_from_a_later_layer(layer):
    own = [each for each in SOURCES if each[0] not in ENTRANCES and layer_of(each[0]) == layer]
    assert own
    for module, path in own:
        for name in imports(module, path):
            package, *rest = name.split(".")
            is_allowed_export = len(rest) == 1 and module in THROUGH_EXPORTS
            assert package != "spacy_morphs" or layer_of(name) <= layer or is_allowed_export, path
            may_need_spacy = layer >= LAYERS.index("cli") or path.name == "doc_bins.py"
            assert package not in ("spacy", "thinc") or may_need_spacy, path


def test_no_name_of_a_type_means_two_things():
    places = defaultdict(set)
    pattern = r"^(?:(?:cp?def )?(?:class|struct|enum) ([A-Z]\w*)|([A-Z][a-z]\w*) = )"
    for module, path in SOURCES:
        for names in re.findall(pattern, path.read_text("utf-8"), re.MULTILINE):
            places["".join(names)].add(module)
    assert len(places) > 200
    assert {name: modules for name, modules in places.items() if len(modules) > 1} == {}
