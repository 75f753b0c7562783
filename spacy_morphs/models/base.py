"""What every kind of model shares: describing itself, and going to and from a file."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, TypeVar

from ..io.files import PathLike
from ..io.model_file import FORMAT_VERSION, ModelFile
from ..io.outputs import write_atomically

ModelT = TypeVar("ModelT", bound="Model")


class Model(ABC):
    """A trained model. It never changes, so threads can share it."""

    kind: ClassVar[str]
    method: ClassVar[str]

    def info(self) -> dict[str, Any]:
        """How the model was made, and how large it is."""
        return {"kind": self.kind, "method": self.method, "format": FORMAT_VERSION, **self._facts()}

    def save(self, path: PathLike) -> None:
        data = self.to_bytes()
        with write_atomically(path) as file:
            file.write(data)

    def to_bytes(self) -> bytes:
        return self.to_file().to_bytes()

    def to_file(self) -> ModelFile:
        file = ModelFile({"kind": self.kind, "method": self.method})
        self._fill(file)
        return file

    @classmethod
    @abstractmethod
    def from_file(cls: type[ModelT], file: ModelFile) -> ModelT: ...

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
        return _unpickle, (type(self), self.to_bytes())


def segmenter_of(model: Any) -> Any:
    """Where a segmenter is needed, a model that carries one stands for it."""
    carried = getattr(model, "segmenter", None) if isinstance(model, Model) else None
    return model if carried is None else carried


def _unpickle(cls: type[Model], data: bytes) -> Model:
    return cls.from_file(ModelFile.from_bytes(data))
