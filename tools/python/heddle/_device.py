"""A simulated GPU in this process, which keeps its arrays and its caches between launches."""

import itertools
import json
import sys
import tempfile
import threading
import warnings
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._binding import HeldDevice, load_plugin
from ._program import FileName, InputError, write_yaml
from ._result import Result, result_of
from ._run import Shape, argument_of, assignments_of, source_file

DEVICES: "weakref.WeakSet[Device]" = weakref.WeakSet()
PLUGINS: set[Path] = set()


def type_name(dtype: np.dtype[Any]) -> str:
    if dtype.name in ("bool", "bfloat16"):
        return dtype.name.replace("float", "f")
    if dtype.kind not in "iuf" or dtype.itemsize > 8 or not dtype.isnative:
        raise InputError(f"a device's arrays hold booleans, integers and floats, not {dtype}")
    return f"{dtype.kind}{8 * dtype.itemsize}"


class Array:
    """Memory on a `Device`. Reading or assigning to `array[...]` copies, and takes no simulated time."""

    def __init__(self, device: "Device", name: str, elements: NDArray[Any]) -> None:
        self.device = device
        self.name = name
        self.shape = elements.shape
        self.size = elements.size
        self.dtype = elements.dtype
        self._elements = elements

    def __getitem__(self, index: Any) -> Any:
        with self.device._lock:
            return self._elements[index].copy()

    def __setitem__(self, index: Any, values: ArrayLike) -> None:
        values = np.asarray(values) if isinstance(values, Array) else values
        with self.device._lock:
            self._elements[index] = values

    def numpy(self) -> NDArray[Any]:
        return np.asarray(self[...])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a device's array can only be copied to the host")
        return np.asarray(self[...], dtype)

    def __reduce__(self) -> str:
        raise TypeError("a device's array cannot be pickled or copied; use its numpy()")

    def __repr__(self) -> str:
        return f"heddle.Array(shape={self.shape}, dtype={self.dtype})"


class Device:
    """One simulated GPU. After a `KernelFault` it can still be read, but runs nothing more."""

    def __init__(
        self,
        gpu: FileName,
        *,
        set: Mapping[str, object] | None = None,
        plugins: Sequence[FileName] | None = None,
        mode: Literal["timing", "sampled", "functional"] = "timing",
        seed: int | None = None,
        jobs: int | None = None,
        max_cycles: int | None = None,
    ) -> None:
        if mode not in ("timing", "sampled", "functional"):
            raise InputError(f"the mode {mode!r} is not supported; the choices are timing, sampled and functional")
        if not 1 <= (1 if jobs is None else jobs) <= 1024 or (max_cycles is not None and max_cycles < 1):
            raise InputError("jobs must be from 1 to 1024, and max_cycles at least 1")
        for path in (Path(plugin).resolve() for plugin in plugins or ()):
            if path not in PLUGINS and DEVICES:
                raise InputError(f"a plug-in changes every device, so delete the others before loading {path.name}")
            if path not in PLUGINS:
                load_plugin(path)
                PLUGINS.add(path)
        keys = assignments_of({**(set or {}), **({} if seed is None else {"chance.seed": seed})}, False)
        self._held = HeldDevice(gpu, keys, mode, jobs or 0, max_cycles or 0)
        self._lock = threading.Lock()
        self._numbers = itertools.count(1)
        self._unreachable: list[str] = []
        self._folder = tempfile.TemporaryDirectory()
        weakref.finalize(self, self._folder.cleanup)
        DEVICES.add(self)

    def zeros(self, shape: Shape, dtype: DTypeLike = np.float32, *, managed: bool = False) -> Array:
        """A managed array starts on the host, and its pages come when a kernel touches them."""
        outline = np.broadcast_to(np.zeros((), dtype), shape)
        name = f"array{next(self._numbers)}"
        with self._lock:
            # The collector may drop an array in the middle of a launch, so its memory is freed only here.
            while self._unreachable:
                self._held.release(self._unreachable.pop())
            memory = self._held.allocate(name, type_name(outline.dtype), outline.size, outline.nbytes, managed)
        array = Array(self, name, np.frombuffer(memory, outline.dtype).reshape(outline.shape))
        weakref.finalize(array, self._unreachable.append, name)
        return array

    def array(self, values: ArrayLike, dtype: DTypeLike | None = None, *, managed: bool = False) -> Array:
        """Copies values to the device."""
        on_host = np.asarray(values, dtype)
        array = self.zeros(on_host.shape, on_host.dtype.newbyteorder("="), managed=managed)
        array[...] = on_host
        return array

    def _name_of(self, value: Any) -> str | None:
        if isinstance(value, np.ndarray):
            raise TypeError("a device's kernel takes its own arrays; copy this one with device.array()")
        if isinstance(value, Array) and value.device is not self:
            raise InputError("this array is on another device")
        return value.name if isinstance(value, Array) else None

    def launch(
        self,
        source: FileName,
        kernel: str,
        grid: Shape,
        block: Shape,
        args: Sequence[Any],
        *,
        shared_bytes: int = 0,
        defines: Mapping[str, object] | None = None,
        compiler: str = "auto",
        isa: Literal["auto", "ptx", "sass"] = "auto",
    ) -> Result:
        """Runs one kernel to its end, as `heddle.launch` does, and gives that launch's result."""
        arguments = [argument_of(value, self._name_of) for value in args]
        step = {"kernel": kernel, "grid": grid, "block": block, "shared_bytes": shared_bytes, "args": arguments}
        macros = dict(text.partition("=")[::2] for text in assignments_of(defines or {}, True))
        folder = Path(self._folder.name)
        with self._lock:
            content = {"source": source_file(source, folder), "compiler": compiler, "isa": isa, "launches": [step]}
            content["defines"] = {name: value or None for name, value in macros.items()}
            report, printed = self._held.launch(write_yaml(folder / "launch.yaml", content))
        sys.stdout.write(printed.decode(errors="replace"))
        result = result_of(json.loads(report))
        for message in result.warnings:
            warnings.warn(message, stacklevel=2)
        return result
