"""What the playground offers: presets, their keys, and the bundled examples and labs."""

import re
import subprocess
from pathlib import Path
from typing import Any

EXAMPLES = "saxpy reduction transpose sgemm histogram scan stencil mandelbrot nbody softmax spmv bfs".split()


class BadRequest(ValueError):
    pass


def setting(text: str, key: str) -> str:
    """From a bundled lab.yaml, which has each on one line."""
    found = re.search(rf"^{key}: (.*)", text, re.MULTILINE)
    return found[1].strip("[]{}") if found else ""


class Catalogue:
    def __init__(self, heddle: Path) -> None:
        self.heddle = heddle
        self.workloads = heddle.parent.parent / "share" / "heddle" / "workloads"
        configs = sorted((self.workloads.parent / "configs").glob("*.yaml"))
        self.gpus = {path.stem: setting(path.read_text(encoding="utf-8"), "description") for path in configs}
        handouts = self.workloads.glob("labs/*/README.md")
        titles = {f"labs/{path.parent.name}": path.read_text(encoding="utf-8").split("\n")[0][2:] for path in handouts}
        self.labs = dict(sorted(titles.items(), key=lambda lab: int(re.findall(r"\d+", lab[1])[0])))

    def summary(self) -> dict[str, Any]:
        return {"gpus": self.gpus, "examples": EXAMPLES, "labs": self.labs}

    def check_gpu(self, name: object) -> str:
        if not isinstance(name, str) or name not in self.gpus:
            raise BadRequest(f"there is no GPU {name!r}")
        return name

    def keys(self, gpu: str) -> dict[str, str]:
        listing = subprocess.check_output([self.heddle, "gpus", self.check_gpu(gpu)], encoding="utf-8")
        return {name: value.strip() for name, value in re.findall(r"^(\w+\.[\w.]+): ([^#\n]*)", listing, re.MULTILINE)}

    def example(self, name: object) -> dict[str, Any]:
        if not isinstance(name, str) or (name not in EXAMPLES and name not in self.labs):
            raise BadRequest(f"there is no example {name!r}")
        files = {path.name: path.read_text(encoding="utf-8") for path in sorted((self.workloads / name).iterdir())}
        lab = files.pop("lab.yaml", "")
        return {
            "handout": files.pop("README.md", ""),
            "files": files,
            "answer": setting(lab, "edit"),
            "set": [setting(lab, "set").split(": ")] if setting(lab, "set") else [],
            "gpus": [gpu for gpu in setting(lab, "gpus").split(", ") if gpu],
        }
