"""What every kind of model shares: describing itself, and going to and from a file."""

import copy
from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeVar

from ..io.files import PathLike
from ..io.model_file import FORMAT_VERSION, ModelFile
from ..io.outputs import write_atomically

ModelT = TypeVar("ModelT", bound="Model")


class Model(ABC):
    """A trained model, from a training function or `load`.

    It never changes, so threads can share it.

    Attributes
    ----------
    kind : str
        "segmenter", "analyzer", "constructions", "classes" or "ngrams".
    method : str
        How it was trained.
    """

    kind: ClassVar[str]
    method: ClassVar[str]

    def info(self) -> dict[str, Any]:
        """Say how the model was made, and how large it is.

        Returns
        -------
        dict
            Plain data, with the options under "options".
        """
        facts = copy.deepcopy(self._facts())
        return {"kind": self.kind, "method": self.method, "format": FORMAT_VERSION, **facts}

    def save(self, path: PathLike) -> None:
        """Write the model to one file, which replaces an earlier one only once it is whole.

        Parameters
        ----------
        path : str or path
            A name that ends in .gz, .bz2, .xz or .zst compresses it.

        Raises
        ------
        FileError
            If the file cannot be written.
        """
        data = self.to_bytes()
        with write_atomically(path) as file:
            file.write(data)

    def to_bytes(self) -> bytes:
        """Give what `save` would write.

        Returns
        -------
        bytes
            What `from_bytes` opens.
        """
        return self._pack().to_bytes()

    def _pack(self) -> ModelFile:
        file = ModelFile({"kind": self.kind, "method": self.method})
        self._fill(file)
        return file

    @classmethod
    @abstractmethod
    def _unpack(cls: type[ModelT], file: ModelFile) -> ModelT: ...

    @abstractmethod
    def _fill(self, file: ModelFile) -> None: ...

    @abstractmethod
    def _facts(self) -> dict[str, Any]:
        """The size of the training data, the version that trained it, and "options"."""

    def __copy__(self: ModelT) -> ModelT:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        from .. import from_bytes

        return from_bytes, (self.to_bytes(),)


def segmenter_of(model: Any) -> Any:
    """Where a segmenter is needed, a model that carries one stands for it."""
    carried = getattr(model, "segmenter", None) if isinstance(model, Model) else None
    return model if carried is None else carried
