"""Run GPU kernels on simulated GPUs. docs/guide/python.md is the manual."""

from ._device import Array, Device
from ._notebook import load_ipython_extension
from ._program import HeddleError, InputError, KernelFault
from ._result import Check, Energy, Gain, Launch, Occupancy, Resources, Result, Sampling, Totals
from ._run import LocalBytes, Options, launch, run
from ._study import sweep
from ._triton import launch_triton

__all__ = [
    "Array",
    "Check",
    "Device",
    "Energy",
    "Gain",
    "HeddleError",
    "InputError",
    "KernelFault",
    "Launch",
    "LocalBytes",
    "Occupancy",
    "Options",
    "Resources",
    "Result",
    "Sampling",
    "Totals",
    "launch",
    "launch_triton",
    "load_ipython_extension",
    "run",
    "sweep",
]
