"""Installs a wheel and uses it, as an ordinary user, inside a folder that holds another Linux with Python.

Usage: wheel.py WHEEL ROOT [PYTHON]. Nothing of this computer's can be seen from there, and it has no network.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
NOBODY = 65534
KERNEL = "__global__ void wave(float* x) { x[threadIdx.x] = sinf(x[threadIdx.x]) + expf(0.5f * threadIdx.x / 64); }"
SCRIPT = f"""
import numpy as np, pandas, heddle
for gpu in "a100", "mi100":
    x = np.linspace(0, 3, 64, dtype=np.float32)
    wanted = np.sin(x) + np.exp(np.arange(64) / 128)
    device = heddle.Device(gpu)
    held = device.array(x)
    device.launch({KERNEL!r}, "wave", 1, 64, [held])
    assert heddle.launch({KERNEL!r}, "wave", 1, 64, [x], gpu, check=True, html="wave.html").passed
    assert np.allclose(x, wanted) and np.allclose(held.numpy(), wanted)
assert len(heddle.sweep(workloads=["suite/spmv"], gpus=["t4", "rx7900xt"])) == 2
"""
PLAYGROUND = """
import subprocess, urllib.request
with subprocess.Popen(["heddle", "serve"], stdout=subprocess.PIPE, text=True) as server:
    start, token = server.stdout.readline().split()[-1].split("?token=")
    try:
        assert b"CodeMirror" in urllib.request.urlopen(f"{start}{token}/codemirror/lib/codemirror.js").read()
    finally:
        server.terminate()
"""


def main(wheel, root, python="python3"):
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o777)
        user = NOBODY if os.geteuid() == 0 else None

        def call(*words):
            entering = [
                "bwrap",
                "--unshare-all",
                "--die-with-parent",
                "--uid",
                "1000",
                "--gid",
                "1000",
                "--ro-bind",
                root,
                "/",
            ]
            entering += [
                "--proc",
                "/proc",
                "--dev",
                "/dev",
                "--tmpfs",
                "/tmp",
                "--bind",
                home,
                "/home",
                "--chdir",
                "/home",
            ]
            entering += ["--clearenv", "--setenv", "HOME", "/home", "--setenv", "PATH", "/home/venv/bin:/usr/bin:/bin"]
            started = time.monotonic()
            done = subprocess.run(
                [*entering, *words], capture_output=True, text=True, check=False, timeout=120, user=user
            )
            assert done.returncode == 0, f"{words} gave {done.returncode}\n{done.stdout}{done.stderr}"
            print(f"{time.monotonic() - started:5.1f} s  {' '.join(' '.join(words).split()[:3])}", flush=True)
            return done.stdout + done.stderr

        shutil.copy(wheel, home)
        shutil.copytree(TESTS / "labs/answers", home / "answers")
        with zipfile.ZipFile(wheel) as archive:
            assert "heddle/toolchain/licences/packages.txt" in archive.namelist()
        call(python, "-m", "venv", "venv")
        version = call("python", "-c", "import sys; print(*sys.version_info[:2], sep='.', end='')")
        fetching = [
            sys.executable,
            "-m",
            "pip",
            "download",
            "--quiet",
            "--only-binary=:all:",
            "--dest",
            home / "others",
        ]
        subprocess.run(
            [*fetching, "--python-version", version, "--platform=manylinux2014_x86_64", "pandas"], check=True
        )
        call("pip", "install", "--no-index", "--find-links", "others", Path(wheel).name)

        assert call("heddle", "doctor").count("works") == 6
        call("python", "-c", SCRIPT)
        call("python", "-c", PLAYGROUND)
        for lab, ending in ("banks", "cu"), ("vliw", "cl"), ("scheduler", "cpp"), ("overlap", "cu"):
            call("heddle", "grade", f"labs/{lab}", f"answers/{lab}.{ending}")


if __name__ == "__main__":
    main(*sys.argv[1:])
