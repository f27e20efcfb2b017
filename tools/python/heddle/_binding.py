"""Calls the simulator inside this process. binding.cpp is the other side."""

import ctypes
import functools
import os
import weakref
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ._program import FileName, HeddleError, error_of


class Reply(ctypes.Structure):
    _fields_ = (("status", ctypes.c_uint8), ("text", ctypes.c_void_p), ("bytes", ctypes.c_size_t))


@functools.cache
def library() -> ctypes.CDLL:
    return ctypes.CDLL(str(Path(__file__).parent / "lib" / "libheddle_python.so"))


def call(name: str, *arguments: object) -> bytes:
    function = library()[f"heddle_{name}"]
    function.restype = ctypes.POINTER(Reply)
    reply = function(*arguments).contents
    text = ctypes.string_at(reply.text, reply.bytes)
    if reply.status != 0:
        raise error_of(reply.status, text.decode(errors="replace"))
    return text


def load_plugin(path: Path) -> None:
    call("load_plugin", os.fsencode(path))


class HeldDevice:
    def __init__(self, gpu: FileName, keys: Sequence[str], mode: str, jobs: int, max_cycles: int) -> None:
        self.handle = ctypes.c_void_p()
        texts = (ctypes.c_char_p * len(keys))(*(key.encode() for key in keys))
        count, cycles = ctypes.c_size_t(len(keys)), ctypes.c_uint64(max_cycles)
        call("open", ctypes.byref(self.handle), os.fsencode(gpu), texts, count, mode.encode(), int(jobs), cycles)
        # Another exit handler may still read an array.
        weakref.finalize(self, call, "close", self.handle).atexit = False

    def allocate(self, name: str, kind: str, count: int, size: int, managed: bool) -> memoryview:
        address = ctypes.c_void_p()
        wanted = name.encode(), kind.encode(), ctypes.c_uint64(count), ctypes.c_bool(managed)
        call("allocate", self.handle, ctypes.byref(address), *wanted)
        return memoryview((ctypes.c_char * size).from_address(address.value or 0) if size else bytearray())

    def release(self, name: str) -> None:
        call("release", self.handle, name.encode())

    def launch(self, path: Path) -> tuple[bytes, bytes]:
        """Gives the result and what was printed. It runs on another thread, so that this one can hear Ctrl-C."""
        with ThreadPoolExecutor(1) as pool:
            try:
                report, _, printed = (
                    pool.submit(call, "launch", self.handle, os.fsencode(path)).result().partition(b"\0")
                )
            except BaseException as error:
                if not isinstance(error, HeddleError):
                    call("interrupt", self.handle)
                raise
        return report, printed
