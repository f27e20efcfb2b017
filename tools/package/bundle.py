"""Adds a compiler, its headers and every library but glibc to Heddle's wheel. make-wheel runs it."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

TRIPLE = "x86_64-conda-linux-gnu"
# A wheel cannot hold links, and these programs go by the names that they are called by.
PROGRAMS = "clang++", "ld.lld", "lld", "llvm-link", "bwrap"
# Every Linux has its own unwinder, and two in one process would not see each other's frames.
SYSTEMS_OWN = "libgcc_s.so.1"
DEBIAN_FILES = {
    "clc": ("/usr/lib/clc", "nvptx64--*.bc", "cypress-r600--.bc"),
    "amdgcn": ("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode", "*.bc"),
    "javascript": (
        "/usr/share/javascript",
        "codemirror/lib/*",
        "codemirror/mode/clike/*.js",
        "codemirror/mode/yaml/*.js",
        "codemirror/addon/edit/matchbrackets.js",
        "marked/marked.min.js",
    ),
}
DEBIAN_PACKAGES = "libclc-22", "rocm-device-libs", "libjs-codemirror", "libjs-marked"
CLANG_CONFIG = """--sysroot=<CFGDIR>/../sysroot
-fuse-ld=lld
-L <CFGDIR>/../lib
-Xlinker -rpath -Xlinker <CFGDIR>/../lib
"""


def output_of(*words: str | Path) -> str:
    return subprocess.check_output(words, text=True)


def private_name(library: str) -> str:
    """Python or a simulated program may already have loaded another version under the usual name."""
    return library.replace(".so", "-heddle.so", 1)


def is_dynamic(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(18)
    return head[:4] == b"\x7fELF" and head[16] in (2, 3)


def make_symbols_ordinary(library: Path, readelf: Path) -> None:
    """The loader gives all libraries one copy of a "unique" symbol, so two libstdc++ would spoil each other's locales."""
    unique, weak, entry_bytes, binding_at = 10, 2, 24, 4
    sections = output_of(readelf, "--section-headers", "--wide", library)
    ((start, size),) = re.findall(r"DYNSYM +\w+ (\w+) (\w+)", sections)
    content = bytearray(library.read_bytes())
    for at in range(int(start, 16) + binding_at, int(start, 16) + int(size, 16), entry_bytes):
        if content[at] >> 4 == unique:
            content[at] = weak << 4 | content[at] & 0xF
    library.write_bytes(content)


class Bundle:
    def __init__(self, package: Path, tools: Path) -> None:
        self.package = package
        self.tools = tools
        self.toolchain = package / "toolchain"
        self.copied: set[Path] = set()

    def binutil(self, name: str) -> Path:
        return self.tools / "bin" / f"{TRIPLE}-{name}"

    def copy(self, source: Path, copy: Path) -> Path:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, copy)
        self.copied.add(source.resolve())
        return copy

    def copy_matching(self, source: Path, copy: Path, *patterns: str) -> None:
        for pattern in patterns:
            found = [path for path in source.glob(pattern) if path.is_file()]
            if not found:
                raise FileNotFoundError(source / pattern)
            for path in found:
                self.copy(path, copy / path.relative_to(source))

    def add_libraries(self, binaries: list[Path]) -> None:
        """Adds all that they need, which also goes on the end of the list."""
        libraries = self.toolchain / "lib"
        patchelf = self.tools / "bin" / "patchelf"
        for binary in binaries:
            output_of(self.binutil("strip"), "--strip-unneeded", binary)
            renames: list[str] = []
            for name in output_of(patchelf, "--print-needed", binary).split():
                if name == SYSTEMS_OWN or not (self.tools / "lib" / name).exists():
                    continue
                if not (libraries / private_name(name)).exists():
                    binaries.append(self.copy(self.tools / "lib" / name, libraries / private_name(name)))
                renames += "--replace-needed", name, private_name(name)
            if renames:
                output_of(patchelf, *renames, binary)
            if binary.parent == libraries:
                output_of(patchelf, "--set-soname", binary.name, binary)
            folders = (os.path.relpath(folder, binary.parent) for folder in (libraries, self.package / "lib"))
            output_of(patchelf, "--force-rpath", "--set-rpath", ":".join(f"$ORIGIN/{one}" for one in folders), binary)

    def add_headers(self) -> None:
        """And what clang links a plug-in or a program against. At run time they get the computer's own glibc."""
        self.copy_matching(self.tools / "lib/clang", self.toolchain / "lib/clang", "*/include/**/*")
        sysroot = self.toolchain / "sysroot"
        glibc = [f"lib64/lib{name}.so.*" for name in ("c", "m", "pthread", "dl", "rt")]
        linked = [f"usr/lib64/lib{name}.so" for name in ("c", "m", "pthread", "dl", "rt")]
        rest = "usr/include/**/*", "usr/lib64/*crt*.o", "usr/lib64/*_nonshared.a", "lib64/ld-linux-x86-64.so.2"
        self.copy_matching(self.tools / TRIPLE / "sysroot", sysroot, *glibc, *linked, *rest)
        (gcc,) = self.tools.glob(f"lib/gcc/{TRIPLE}/*.*.*")
        own_gcc = sysroot / "usr" / gcc.relative_to(self.tools)
        self.copy_matching(gcc, own_gcc, "crt*.o", "libgcc.a", "include/c++/**/*")
        self.copy(self.tools / "lib" / SYSTEMS_OWN, own_gcc / "libgcc_s.so")
        (own_gcc / "libstdc++.so").write_text(f"INPUT({private_name('libstdc++.so.6')})\n")
        (self.toolchain / "bin" / f"{TRIPLE}.cfg").write_text(
            f"--gcc-install-dir=<CFGDIR>/../{own_gcc.relative_to(self.toolchain)}\n{CLANG_CONFIG}"
        )

    def add_licences(self) -> None:
        """With a list of the exact packages, by which their sources can be found."""
        licences = self.toolchain / "licences"
        names = []
        for record in sorted((self.tools / "conda-meta").glob("*.json")):
            package = json.loads(record.read_text())
            if self.copied.isdisjoint(self.tools / name for name in package["files"]):
                continue
            names.append(f"conda-forge: {record.stem}, under {package['license']}")
            texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
            if texts.exists():
                shutil.copytree(texts, licences / package["name"])
        for name in DEBIAN_PACKAGES:
            self.copy(Path("/usr/share/doc") / name / "copyright", licences / name / "copyright")
            names.append(output_of("dpkg-query", "--show", "--showformat", "Debian: ${Package} ${Version}", name))
        (licences / "packages.txt").write_text("\n".join(names) + "\n")

    def fill(self) -> int:
        """Gives the minor version of the oldest glibc 2 that can run it all."""
        binaries = [path for path in self.package.rglob("*") if is_dynamic(path)]
        binaries += [self.copy(self.tools / "bin" / name, self.toolchain / "bin" / name) for name in PROGRAMS]
        self.add_libraries(binaries)
        make_symbols_ordinary(self.toolchain / "lib" / private_name("libstdc++.so.6"), self.binutil("readelf"))
        self.add_headers()
        for name, (folder, *patterns) in DEBIAN_FILES.items():
            self.copy_matching(Path(folder), self.toolchain / name, *patterns)
        self.add_licences()
        versions = output_of(self.binutil("readelf"), "--version-info", *binaries)
        return max(int(minor) for minor in re.findall(r"Name: GLIBC_2\.(\d+)", versions))


def main(plain: str, tools: str, out: str) -> None:
    wheel = sys.executable, "-m", "wheel"
    with tempfile.TemporaryDirectory() as folder:
        output_of(*wheel, "unpack", plain, "--dest", folder)
        (root,) = Path(folder).iterdir()
        tag = f"Tag: py3-none-manylinux_2_{Bundle(root / 'heddle', Path(tools).resolve()).fill()}_x86_64"
        (description,) = root.glob("*.dist-info/WHEEL")
        description.write_text(re.sub("Tag: .*", tag, description.read_text()))
        print(output_of(*wheel, "pack", root, "--dest-dir", out), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
