"""Runs each workload in full and sampled, at a size that is worth sampling, and prints how far apart the times are."""

import argparse
import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

# Sized for the small GPU of docs/guide/sampling.md.
LAUNCHES = [
    "attention n=256 heads=2560",
    "attention/unfused n=256 heads=4096",
    "bfs n=8388608",
    "hgemm n=5120",
    "histogram n=536870912",
    "mandelbrot n=3072",
    "nbody n=131072 block=128",
    "opencl/price n=8388608",
    "opencl/sgemm n=1536",
    "opencl/sharpen n=4096",
    "opencl/sort n=4194304",
    "reduction n=50331648",
    "saxpy n=50331648",
    "scan n=33554432",
    "sgemm n=1536",
    "sgemm/naive n=1408",
    "softmax rows=196608",
    "spmv n=3145728",
    "stencil n=6144 steps=1",
    "transpose n=8192",
    "transpose/naive n=8192",
    "transpose/tiled n=8192",
]


def simulate(heddle: str, launch: str, options: list[str]) -> Any:
    name, *parameters = launch.split()
    command = [heddle, "run", name, *(f"-p{parameter}" for parameter in parameters), "--json", "-", *options]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `heddle run`.")
    parser.add_argument("heddle")
    parser.add_argument("--keep", type=Path, required=True, help="a folder in which full results are kept and found")
    parser.add_argument("--launch", action="append", help="such as 'saxpy n=1e8'")
    arguments, options = parser.parse_known_args()
    arguments.keep.mkdir(exist_ok=True)
    errors = []
    print(f"{'':<36}{'timed':>7}{'error':>8}{'stated':>8}{'seconds':>9}{'in full':>9}")
    for launch in arguments.launch or LAUNCHES:
        kept = arguments.keep / launch.replace("/", ".")
        if not kept.exists():
            kept.write_text(json.dumps(simulate(arguments.heddle, launch, options)))
        full, part = json.loads(kept.read_text()), simulate(arguments.heddle, launch, [*options, "--mode", "sampled"])
        error, sampled = part["total"]["cycles"] / full["total"]["cycles"] - 1, part["total"]["sampled"]
        errors.append(abs(error))
        times = f"{part['host']['wall_s']:>9.1f}{full['host']['wall_s']:>9.1f}"
        print(f"{launch:<36}{sampled['fraction']:>7.1%}{error:>+8.1%}{sampled['error']:>8.1%}{times}", flush=True)
    print(f"Mean error {statistics.mean(errors):.1%}, worst {max(errors):.1%}, of {len(errors)}")


if __name__ == "__main__":
    main()
