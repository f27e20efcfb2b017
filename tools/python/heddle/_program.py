"""Calling the simulator, which is a program inside this package."""

import inspect
import json
import os
import subprocess
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np

PROGRAM = Path(__file__).parent / "bin" / "heddle"
HELD_LETTERS = 1 << 20
FileName = str | os.PathLike[str]


class HeddleError(Exception):
    """The simulation gave no result."""


class InputError(HeddleError, ValueError):
    """A file, an argument or an option is wrong."""


class KernelFault(HeddleError):
    """The kernel faulted, deadlocked or passed max_cycles."""


def error_of(status: int, message: str) -> HeddleError:
    return {2: InputError, 3: KernelFault}.get(status, HeddleError)(message or f"heddle ended with status {status}")


def relay(text: str, known: Sequence[str] = ()) -> None:
    """Turns Heddle's messages into warnings, and prints what kernels printed. `known` warnings may have many lines."""
    messages = list(known)
    for message in known:
        text = text.replace(f"heddle: warning: {message}\n", "", 1)
    for line in text.splitlines():
        if line.startswith("heddle: "):
            messages.append(line.removeprefix("heddle: ").removeprefix("warning: "))
        else:
            print(line)
    # A warning belongs to the first line outside this package.
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, stacklevel=level)


def end_of(stream: IO[str]) -> str:
    """Relays the rest as it comes, so that a kernel which prints without end fills no memory."""
    text = ""
    while piece := stream.read(HELD_LETTERS):
        if len(text) >= HELD_LETTERS:
            cut = text.rfind("\n") + 1 or len(text)
            relay(text[:cut])
            text = text[cut:]
        text += piece
    return text


def call(*words: FileName) -> str:
    """Returns standard output, which every command that gets as far as a result has."""
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as file:
        with subprocess.Popen(
            [PROGRAM, *words], stdout=file, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
        ) as process:
            try:
                assert process.stderr is not None
                errors = end_of(process.stderr)
            except BaseException:
                process.kill()
                raise
        file.seek(0)
        output = file.read()
    status, is_run = process.returncode, words[0] == "run"
    # A sweep whose points all failed still has a table, but a run that could not write its reports has failed.
    if not output or (is_run and status not in (0, 1)):
        raise error_of(status, errors.replace("heddle: ", "", 1).strip())
    relay(errors, json.loads(output)["warnings"] if "--json=-" in words and errors else ())
    return output


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return os.fspath(value) if isinstance(value, os.PathLike) else list(value)


def write_yaml(path: Path, content: dict[str, Any]) -> Path:
    """As JSON, which is YAML too."""
    path.write_text(json.dumps(content, default=plain, ensure_ascii=False, indent=1), encoding="utf-8")
    return path
