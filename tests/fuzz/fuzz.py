"""Fuzzes Heddle's parsers under the address and undefined-behaviour sanitizers. It needs libclang-rt-22-dev."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "build/fuzz"
WORK = FOLDER / "work"
TARGETS = (
    "ptx sass code_object kept_text vliw container warnings record variables flags name npy config launch study".split()
)
FLAGS = "-O1 -gline-tables-only -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"


def call(*words, **options):
    return subprocess.run(list(map(str, words)), check=True, **options)


def compiled(workload, gpu, isa="ptx", options=("--max-cycles=1", "--mode=functional")):
    """What the tools made on the way, from a cache of its own."""
    cache = WORK / "cache"
    shutil.rmtree(cache, ignore_errors=True)
    words = ["run", workload, "--gpu", gpu, "--compiler=clang", f"--isa={isa}", *options]
    environment = os.environ | {"HEDDLE_CACHE": str(cache)}
    subprocess.run([ROOT / "build/bin/heddle", *words], env=environment, capture_output=True, check=False)
    return [
        path.read_bytes().split(b"\n\n", 1)[1]
        for path in sorted(filter(Path.is_file, cache.iterdir()), key=os.path.getmtime)
    ]


def seeds():
    for workload in "saxpy", "reduction", "histogram", "softmax", "hgemm":
        ptx, cubin, listing = compiled(workload, "a100", "sass")
        (code_object,) = compiled(workload, "mi100")
        yield from [("ptx", ptx), ("sass", cubin + b"\n== listing ==\n" + listing), ("code_object", code_object)]
        if workload == "saxpy":
            (WORK / "saxpy.ptx").write_bytes(ptx)
            yield "container", cubin
            name = b"hip-amdgcn-amd-amdhsa--gfx908"
            numbers = b"".join(n.to_bytes(8, "little") for n in (1, 56 + len(name), 256, len(name)))
            yield "container", b"__CLANG_OFFLOAD_BUNDLE__" + numbers + name + code_object[:256]
            entry = b"\1\0\1\1\x40\0\0\0" + len(ptx).to_bytes(20, "little") + (80).to_bytes(36, "little") + ptx
            yield "container", b"\x50\xed\x55\xba\1\0\x10\0" + len(entry).to_bytes(8, "little") + entry
    for workload in "opencl/sort", "labs/vliw", "labs/vliw/exercise":
        yield from [("vliw", compiled(workload, "hd5870")[-1]), ("kept_text", compiled(workload, "r9-290x")[-1])]
    for workload in "saxpy", "reduction":
        # The last compile for a report is the one that describes the variables.
        yield "variables", compiled(workload, "a100", "ptx", ("-pn=256", f"--html={WORK}/report.html"))[-1]
    yield "record", b"digests\0known\0saxpy.ptx\0\0.\0seal"
    yield "warnings", b"k.cu:3:7: warning: unused [-Wunused]\nk.cu(4): warning #177-D: unused\nptxas warning : size\n"
    yield (
        "flags",
        b"-O2 -arch=sm_80 -dc -DA=1 -I . -Xcompiler -g,-O1 -Xptxas -v -x cu a.cpp -lm -o a.o".replace(b" ", b"\n"),
    )
    yield (
        "name",
        b"at::(anonymous namespace)::each<4, at::gelu(at::Iterator&)::'lambda'()::operator()() const, b<c<d>>::e>",
    )
    yield "config", b"extends: [families/ga102.yaml, memory/hbm3, a40]\nl2.peer_latency: 0\n"
    header = b"{'descr': '<f4', 'fortran_order': False, 'shape': (2, 2), }\n"
    yield "npy", b"\x93NUMPY\1\0" + len(header).to_bytes(2, "little") + header + bytes(16)
    yield "config", b"extends: mi100\nsystem: {cards: 3, links: '0-1, 1-2'}\nl2:\n  size: 3 MiB\ndram.bus_bits: 1e3\n"
    yield "config", call(ROOT / "build/bin/heddle", "gpus", "a100", capture_output=True).stdout
    for path in (ROOT / "workloads").glob("*/launch.yaml"):
        yield "launch", re.sub(rb"\d{4,}", b"256", re.sub(rb"source: .*", b"source: saxpy.ptx", path.read_bytes()))
    for path in (ROOT / "workloads/studies").glob("*.yaml"):
        yield "study", re.sub(rb"plugins: .*", b"", path.read_bytes())


def fuzz(target, seconds):
    """Gives the number of findings. With no PATH, no input can start a compiler."""
    found = WORK / f"{target}-findings"
    shutil.rmtree(found, ignore_errors=True)
    found.mkdir()
    environment = {
        "HEDDLE_FUZZ": target,
        "PATH": "/nowhere",
        "ASAN_SYMBOLIZER_PATH": shutil.which("llvm-symbolizer-22"),
    }
    options = [f"-max_total_time={seconds}", f"-artifact_prefix={found}/", "-timeout=10", "-max_len=100000", "-fork=1"]
    options += ["-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1"]
    with (WORK / f"{target}.log").open("w") as log:
        words = [FOLDER / "bin/heddle_fuzz", WORK / target, *options]
        subprocess.run(words, cwd=WORK, env=environment, stderr=log, check=False)
    count = sum(not path.name.startswith("slow") for path in found.iterdir())
    print(f"{target}: {count} findings" + (f", in {found}" if count else ""), flush=True)
    return count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="of " + ", ".join(TARGETS))
    parser.add_argument("--seconds", type=int, default=300, help="for each")
    arguments = parser.parse_args()
    settings = ["CXX_COMPILER=clang++-22", "C_COMPILER=clang-22", "BUILD_TYPE=None", f"CXX_FLAGS={FLAGS}"]
    call("cmake", "-S", ROOT, "-B", FOLDER, "-GNinja", "-DHEDDLE_FUZZ=ON", *(f"-DCMAKE_{one}" for one in settings))
    call("cmake", "--build", FOLDER, "--target", "heddle_fuzz", "--parallel", os.cpu_count())
    if not WORK.exists():
        for target in TARGETS:
            (WORK / target).mkdir(parents=True)
        for number, (target, seed) in enumerate(seeds()):
            (WORK / target / f"seed{number}").write_bytes(seed)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return int(any(list(pool.map(lambda target: fuzz(target, arguments.seconds), arguments.targets or TARGETS))))


if __name__ == "__main__":
    sys.exit(main())
