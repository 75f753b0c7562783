"""What an editor and `--help` show: signatures, docstrings and types."""

import ast
import dataclasses
import inspect
import re
import typing
from pathlib import Path

import pytest
import typer

import spacy_morphs as sm
from spacy_morphs.analysis.allomorfessor.model import AllomorfessorOptions
from spacy_morphs.analysis.families.model import FamilyOptions
from spacy_morphs.annotations import format_annotations
from spacy_morphs.cli.program import build_app
from spacy_morphs.components.display import render_constructions, render_morphs
from spacy_morphs.models import loading
from spacy_morphs.models.options import TextOptions
from spacy_morphs.ngrams.options import NgramOptions
from spacy_morphs.ngrams.units import UnitOptions
from spacy_morphs.segmentation.baseline.options import BaselineOptions
from spacy_morphs.segmentation.categories.model import CategoriesOptions
from spacy_morphs.segmentation.consensus.model import ConsensusOptions
from spacy_morphs.syntax.classes.options import ClassOptions
from spacy_morphs.syntax.constructions.options import ConstructionOptions

EXPORTS = {name: getattr(sm, name) for name in sm.__all__}
CLASSES = {name: each for name, each in EXPORTS.items() if inspect.isclass(each)}
OPTIONS = {
    "segmenter": [TextOptions, ConsensusOptions, CategoriesOptions, BaselineOptions],
    "analyzer": [TextOptions, ConsensusOptions, FamilyOptions, AllomorfessorOptions],
    "constructions": [ConstructionOptions],
    "classes": [ClassOptions],
    "ngrams": [NgramOptions, UnitOptions],
}
# What a training function takes beside options.
INPUTS = "annotations dev fixed protected stems continue_from segmenter held_out by_document"


def members(cls):
    """The public methods and properties that we give a class."""
    for owner in cls.__mro__:
        for name in vars(owner) if owner.__module__.startswith("spacy_morphs") else ():
            if not name.startswith("_") and hasattr(cls, name):
                yield name, getattr(cls, name)


FUNCTIONS = {name: each for name, each in EXPORTS.items() if inspect.isfunction(each)}
FUNCTIONS |= {each.__name__: each for each in (format_annotations, render_morphs)}
FUNCTIONS["render_constructions"] = render_constructions
FUNCTIONS |= {
    f"{owner}.{name}": member
    for owner, cls in CLASSES.items()
    for name, member in members(cls)
    if inspect.isroutine(member) and hasattr(member, "__annotations__")
}


def section(documented, title):
    """Each name under that heading, with its description."""
    found = re.search(rf"^{title}\n-+\n((?:.+\n?)+)", inspect.getdoc(documented), re.MULTILINE)
    entries = re.findall(r"^(\S.*?)(?: : .*)?((?:\n    .*)+)", found[1] if found else "", re.M)
    return {name: " ".join(text.split()) for names, text in entries for name in names.split(", ")}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_is_typed_and_describes_its_parameters_and_result(name):
    signature = inspect.signature(function := FUNCTIONS[name])
    parameters = [each for each in signature.parameters.values() if each.name != "self"]
    assert all(each.annotation is not each.empty for each in parameters)
    # spaCy gives a scorer settings that are meant for others.
    names = ["**settings" if each.name == "settings" else each.name for each in parameters]
    assert list(section(function, "Parameters")) == names
    assert bool(section(function, "Returns")) == (signature.return_annotation is not None)


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_describes_its_fields_and_properties(name):
    cls = CLASSES[name]
    assert cls.__doc__ and not cls.__doc__.startswith(f"{name}(")
    fields = getattr(cls, "_fields", None) or getattr(cls, "__dataclass_fields__", ())
    assert set(fields) <= section(cls, "Attributes").keys()
    others = [each for name, each in members(cls) if name not in fields]
    assert all(inspect.getdoc(each) for each in others if hasattr(each, "__get__"))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_what_a_function_returns_is_exported(name):
    returned = repr(inspect.signature(FUNCTIONS[name]).return_annotation)
    assert set(re.findall(r"spacy_morphs[\w.]*\.(\w+)", returned)) <= CLASSES.keys()


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("saved/2-*.morphs")), ids=lambda p: p.stem
)
def test_a_model_shows_no_attribute_that_it_does_not_describe(path):
    model = sm.load(path)
    described = {
        name
        for cls in type(model).__mro__[:-1]
        if cls.__doc__
        for name in section(cls, "Attributes")
    }
    described |= {name for name, each in members(type(model)) if hasattr(each, "__get__")}
    assert {name for name in dir(model) if not name.startswith("_")} <= described


@pytest.mark.parametrize("kind", OPTIONS)
def test_a_training_function_takes_exactly_its_options_and_tells_their_defaults(kind):
    train = EXPORTS[f"train_{kind}"]
    _, *keywords = inspect.signature(train).parameters
    fields = {field.name: field for cls in OPTIONS[kind] for field in dataclasses.fields(cls)}
    del fields["text_rules"]  # which a model records, and no user chooses
    assert set(keywords) - {*INPUTS.split(), "progress", "method"} == fields.keys()
    for name, field in fields.items():
        told = re.search(r"The default is (\S+)\.$", section(train, "Parameters")[name])
        default = field.default
        if told:
            assert told[1] == (
                ["no", "yes"][default]
                if isinstance(default, bool)
                else str(default).removesuffix(".0")
            )
    command = typer.main.get_command(build_app()).commands["train"].commands[kind]
    assert fields.keys() <= {parameter.name for parameter in command.params}
    with pytest.raises(sm.OptionError, match=r"no option 'sead'\. Did you mean 'seed'"):
        train([], sead=1)


@pytest.mark.parametrize("kind", ["segmenter", "analyzer"])
def test_the_type_of_method_lists_every_method(kind):
    hint, _ = typing.get_args(typing.get_type_hints(EXPORTS[f"train_{kind}"])["method"])
    assert list(typing.get_args(hint)) == loading.methods(kind)


def test_load_is_typed_as_what_it_returns():
    nodes = ast.parse(inspect.getsource(loading)).body
    overloads = [node for node in nodes if getattr(node, "name", "") == "load"][:-2]
    typed = {node.args.args[1].annotation.slice.value: node.returns.value for node in overloads}
    assert typed.keys() == OPTIONS.keys()
    for kind, names in typed.items():
        classes = tuple(CLASSES[name] for name in names.split(" | "))
        assert all(issubclass(loading.model_class(kind, m), classes) for m in loading.methods(kind))


def test_every_help_text_is_a_sentence():
    def texts(command):
        for parameter in command.params:
            yield (command.name, parameter.name), parameter.help
        for each in getattr(command, "commands", {}).values():
            yield from texts(each)

    found = dict(texts(typer.main.get_command(build_app())))
    assert len(found) > 200
    assert {k: text for k, text in found.items() if not re.fullmatch(r"[A-Z]\S* .*\.", text)} == {}
