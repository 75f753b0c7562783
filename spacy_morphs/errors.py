"""The faults that users can cause and cure."""

from .exports import public


@public
class MorphsError(Exception):
    """Base class of every error that this package raises for bad input."""


@public
class InputError(MorphsError, ValueError):
    """Words, text or annotations cannot be used."""


@public
class OptionError(MorphsError, ValueError):
    """An option is unknown or has a value that it cannot take."""


@public
class FileError(MorphsError, OSError):
    """A file cannot be opened, read or written."""


@public
class ModelFileError(MorphsError, ValueError):
    """A model file is incomplete, damaged or not a model."""


@public
class NotTrainedError(MorphsError, ValueError):
    """A pipeline component was used before it had a model."""


@public
class MorphsWarning(UserWarning):
    """The job was done, but not quite as asked."""


def line_error(source: str, line_number: int, cause: str) -> InputError:
    return InputError(f"{source}, line {line_number}: {cause}")


def excerpt(text: str, limit: int = 60) -> str:
    """Quote a user's text for a message: short, with control characters made visible."""
    return repr(text if len(text) <= limit else text[:limit] + "…")
