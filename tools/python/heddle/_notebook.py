"""The %%heddle cell magic, for Jupyter and other IPython notebooks."""

import html
import json
import re
import shlex
from typing import Any

from ._program import InputError, call
from ._result import result_of
from ._run import launch_file

USAGE = "start the cell with a launch, such as: %%heddle square<<<16, 256>>>(x, x.size) --gpu a100"
LAUNCH = re.compile(r"\s*(?:(?P<name>\w+)\s*=\s*)?(?P<kernel>.+?)\s*<<<(?P<shape>.+?)>>>\s*\((?P<rest>.*)")


def split_arguments(rest: str) -> tuple[str, str]:
    """Parts what follows the opening parenthesis into the arguments and the options."""
    depth = 1
    for at, letter in enumerate(rest):
        depth += (letter == "(") - (letter == ")")
        if depth == 0:
            return rest[:at], rest[at + 1 :].lstrip("; ")
    raise InputError(USAGE)


def run_cell(line: str, cell: str, names: dict[str, Any]) -> tuple[str, str]:
    """Gives the summary and the report. The launch's sizes and arguments are Python, over `names`."""
    found = LAUNCH.match(line)
    if not found or "{" not in cell:
        raise InputError(USAGE)
    arguments, options = split_arguments(found["rest"])
    shape = eval(f"[{found['shape']}]", names)
    if len(shape) not in (2, 3):
        raise InputError("between <<< and >>> go the grid, the block, and optionally the bytes of shared memory")
    step = {"kernel": found["kernel"], **dict(zip(("grid", "block", "shared_bytes"), shape))}
    words = shlex.split(options)
    modes = {word.removeprefix("--mode=") for word in words}
    with launch_file(cell, step, eval(f"[{arguments}]", names), "sampled" not in modes) as path:
        page, result_file = path.with_suffix(".html"), path.with_suffix(".json")
        outputs = [f"--json={result_file}", *([] if "functional" in modes else [f"--html={page}"])]
        summary = call("run", *outputs, *words, "--", path)
        result = result_of(json.loads(result_file.read_text(encoding="utf-8")))
        report = page.read_text(encoding="utf-8") if page.exists() else ""
    if found["name"]:
        names[found["name"]] = result
    return summary, report


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext heddle` calls this."""
    from IPython.core.magic import no_var_expand
    from IPython.display import display

    def heddle(line: str, cell: str) -> None:
        """%%heddle [RESULT =] KERNEL<<<GRID, BLOCK>>>(ARGUMENTS) --gpu NAME [options of heddle run]"""
        summary, report = run_cell(line, cell, shell.user_ns)
        print(summary, end="")
        if report:
            style = "width:100%;height:640px;border:1px solid #dde2ea;border-radius:8px"
            frame = f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(report)}"></iframe>'
            display({"text/html": frame, "text/plain": "Heddle's report"}, raw=True)

    shell.register_magic_function(no_var_expand(heddle), "cell", "heddle")
