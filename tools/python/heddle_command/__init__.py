"""The `heddle` command. It is apart from the package, which takes half a second to import."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), os.pardir, "heddle", "bin", "heddle")
    if sys.argv[1:2] == ["serve"]:
        os.environ["HEDDLE_PYTHON"] = sys.executable
    os.execv(program, [program, *sys.argv[1:]])
