"""Telling spaCy how a component is made, and what it does under its own settings."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any

from spacy.language import FactoryMeta, Language

from spacy_morphs.exports import T, public


def component(factory: str, **meta: Any) -> Callable[[T], T]:
    """Export a class, and register it with the keywords of `Language.factory`."""

    def register(cls: Any) -> Any:
        # `spacy package` looks up a factory's source, and finds none for an exported class.
        def make(**config: Any) -> Any:
            return cls(**config)

        vars(make)["__signature__"] = inspect.signature(cls)
        cls._make = staticmethod(Language.factory(factory, func=make, **meta))
        return public(cls)

    return register


class _PipeMetas(dict[str, FactoryMeta]):
    """Stands in for the pipeline's own table, and corrects the next entry that is made in it.

    spaCy has no hook for this: it copies the factory's description once the factory has returned.
    """

    def __init__(self, metas: dict[str, FactoryMeta]) -> None:
        super().__init__(metas)
        self.pending: dict[str, dict[str, Any]] = {}

    def __setitem__(self, name: str, meta: FactoryMeta) -> None:
        changes = self.pending.pop(name, {})
        is_meant = changes.get("factory") == meta.factory
        super().__setitem__(name, dataclasses.replace(meta, **changes) if is_meant else meta)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def describe_pipe(
    nlp: Language,
    name: str,
    factory: str,
    prefix: str,
    assigns: tuple[str, ...] = (),
    **changes: Any,
) -> None:
    """For a factory. `assigns` adds to its description, and `changes` replace parts of it."""
    usual = nlp.get_factory_meta(factory).assigns
    named = [each.replace("._.", f"._.{prefix}") for each in usual]
    if not isinstance(nlp._pipe_meta, _PipeMetas):
        nlp._pipe_meta = _PipeMetas(nlp._pipe_meta)
    nlp._pipe_meta.pending[name] = {"factory": factory, "assigns": [*named, *assigns], **changes}
