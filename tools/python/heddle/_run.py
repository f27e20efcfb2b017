"""Simulating a launch file, or one kernel on NumPy arrays."""

import hashlib
import json
import math
import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict

import numpy as np
from numpy.typing import NDArray

from ._program import FileName, InputError, call, write_yaml
from ._result import Result, result_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Shape = int | Sequence[int]


class Options(TypedDict, total=False):
    """Those of `heddle run`. None is the same as leaving one out."""

    set: Mapping[str, object] | None
    params: Mapping[str, object] | None
    defines: Mapping[str, object] | None
    plugins: Sequence[FileName] | None
    mode: Literal["timing", "sampled", "functional"] | None
    compiler: str | None
    isa: Literal["auto", "ptx", "sass"] | None
    jobs: int | None
    max_cycles: int | None
    check: bool | None
    sensitivity: bool | None
    sustained: bool | None
    seed: int | None
    trace: FileName | None
    trace_level: Literal["l1", "l2", "dram"] | None
    counters: FileName | None
    interval: int | None
    counter: Sequence[str] | None
    html: FileName | None
    timeline: FileName | None


@dataclass(frozen=True)
class LocalBytes:
    """An OpenCL kernel's __local argument."""

    size: int


def text_of(value: Any) -> str:
    return os.fsdecode(value) if isinstance(value, os.PathLike | bytes) else str(value)


def assignments_of(values: Mapping[str, Any], are_macros: bool) -> list[str]:
    """A macro that is None is defined with no value given, as in a launch file; anything else keeps its own."""
    if not are_macros:
        return [f"{name}={value}" for name, value in values.items() if value is not None]
    return [
        name if value is None else f"{name}={int(value) if isinstance(value, bool | np.bool_) else value}"
        for name, value in values.items()
    ]


def words_of(options: Mapping[str, Any]) -> list[str]:
    words = []
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(f"there is no option {name!r}; the choices are {', '.join(Options.__annotations__)}")
        flag = "--" + name.removesuffix("s" if name in ("params", "defines", "plugins") else "").replace("_", "-")
        if value is None or value is False:
            continue
        if name in ("check", "sensitivity", "sustained"):
            words += [flag] if value else []
        elif value is True:
            raise TypeError(f"{name} takes a value, and not True")
        elif isinstance(value, Mapping):
            words += [f"{flag}={text}" for text in assignments_of(value, name == "defines")]
        else:
            entries = value if isinstance(value, list | tuple) else [value]
            words += [f"{flag}={text_of(entry)}" for entry in entries if entry is not None]
    return words


def run(workload: FileName, gpu: FileName, **options: "Unpack[Options]") -> Result:
    """Simulates a launch file or a bundled workload."""
    return result_of(json.loads(call("run", f"--gpu={os.fspath(gpu)}", "--json=-", *words_of(options), "--", workload)))


def scalar_of(value: Any) -> dict[str, str]:
    """Python's numbers are 32 bits wide, as a kernel's usually are."""
    if isinstance(value, bool | np.bool_):
        return {"bool": str(int(value))}
    if isinstance(value, np.integer | np.floating):
        kind = f"{value.dtype.kind}{8 * value.itemsize}"
    elif isinstance(value, int | float):
        kind = "i32" if isinstance(value, int) else "f32"
    else:
        raise TypeError(f"a kernel takes NumPy arrays, numbers, tuples and None, not {type(value).__name__}")
    if kind[0] != "f":
        return {kind: str(int(value))}
    return {
        kind: repr(float(value))
        if math.isfinite(value)
        else str(float(value)).replace("inf", ".inf").replace("nan", ".nan")
    }


def argument_of(value: Any, buffer_of: Callable[[Any], str | None]) -> Any:
    """As a launch file has it. `buffer_of` names the buffer of a value that is an array."""
    if value is None:
        return None
    if isinstance(value, LocalBytes):
        return {"local_bytes": value.size}
    if isinstance(value, tuple):
        return {"struct": [argument_of(part, buffer_of) for part in value]}
    return buffer_of(value) or scalar_of(value)


def source_file(source: FileName, folder: Path) -> Path:
    """Text goes to a file in the folder, which its content names."""
    if not isinstance(source, str) or "{" not in source:
        return Path(source).absolute()
    path = (
        folder
        / hashlib.sha256(source.encode()).hexdigest()[:16]
        / ("kernel.cu" if "__global__" in source else "kernel.cl")
    )
    if not path.exists():
        path.parent.mkdir()
        path.write_text(source, encoding="utf-8")
    return path


class Buffers:
    """Arrays on their way to the simulator and back, as files."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.arrays: dict[str, NDArray[Any]] = {}

    def name_of(self, value: Any) -> str | None:
        if not isinstance(value, np.ndarray):
            return None
        for name, array in self.arrays.items():
            if array is value:
                return name
            if np.shares_memory(array, value):
                raise InputError("two of the arrays overlap; pass one array twice, or a copy")
        if not value.flags.c_contiguous:
            raise InputError("a kernel sees an array's memory, so it must be in C's order; see np.ascontiguousarray")
        name = f"array{len(self.arrays) + 1}"
        self.arrays[name] = value
        np.save(self.folder / name, value, allow_pickle=False)
        return name

    def section(self, saves: bool) -> dict[str, Any]:
        return {name: {"file": f"{name}.npy"} | ({"save": f"{name}_out.npy"} if saves else {}) for name in self.arrays}

    def read_back(self) -> None:
        outputs = {name: np.load(self.folder / f"{name}_out.npy") for name in self.arrays}
        for name, array in self.arrays.items():
            if not array.flags.writeable and not np.array_equal(array, outputs[name].reshape(array.shape), True):
                raise InputError(f"the kernel wrote to {name}, which is read-only")
        for name, array in self.arrays.items():
            if array.flags.writeable:
                array[...] = outputs[name].reshape(array.shape)


@contextmanager
def launch_file(source: FileName, step: dict[str, Any], args: Sequence[Any], saves: bool) -> Iterator[Path]:
    """A file for one launch, in a folder of its own. Afterwards, the arrays get what it saved."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        buffers = Buffers(folder)
        step = step | {"args": [argument_of(value, buffers.name_of) for value in args]}
        content = {"source": source_file(source, folder), "buffers": buffers.section(saves), "launches": [step]}
        yield write_yaml(folder / "launch.yaml", content)
        if saves:
            buffers.read_back()


def launch(
    source: FileName,
    kernel: str,
    grid: Shape,
    block: Shape,
    args: Sequence[Any],
    gpu: FileName,
    *,
    shared_bytes: int | None = 0,
    **options: "Unpack[Options]",
) -> Result:
    """Simulates one launch, and changes the arrays among `args` as the kernel does; a sampled run leaves them alone.

    `source` is a kernel file, or the text of a CUDA, HIP or OpenCL one.
    """
    step = {"kernel": kernel, "grid": grid, "block": block, "shared_bytes": shared_bytes or 0}
    with launch_file(source, step, args, options.get("mode") != "sampled") as path:
        return run(path, gpu, **options)
