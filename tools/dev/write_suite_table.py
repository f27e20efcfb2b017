"""Write docs/reference/suite-table.md, from a sweep of the suite at its small and medium sizes."""

import argparse
import csv
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).absolute().parents[2]
SUITE = ROOT / "workloads" / "suite"
GPUS = ["a100", "mi100"]
SIZES = ["small", "medium"]
HEADING = """# What bounds each application

`tools/dev/write_suite_table.py` writes this page from a sweep of [the suite](../guide/suite.md). Each cell has the time, and the [verdict](results.md#the-summary) of the launches that take most of it. Latency comes with what the warps waited for, and `start` is the fixed cost of launches that are too short.

"""  # noqa: E501


def bound_of(result: dict[str, Any]) -> str:
    times: dict[str, float] = defaultdict(float)
    for launch in result["launches"]:
        bound = launch["bound_by"]
        if bound == "latency":
            bound += f" ({max(launch['stalls'], key=launch['stalls'].get)})"
        times[bound] += launch["time_us"]
    return f"{result['total']['time_us']:,.0f} µs, {max(times, key=times.__getitem__)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("heddle", help="the program")
    parser.add_argument("folder", type=Path, help="where the sweep keeps its results")
    arguments = parser.parse_args()
    names = sorted(path.name for path in SUITE.iterdir())
    workloads = [{"name": name, "launch": f"suite/{name}"} for name in names]
    arguments.folder.mkdir(exist_ok=True)
    study = arguments.folder / "study.yaml"
    study.write_text(json.dumps({"workloads": workloads, "gpus": GPUS, "params": {"size": SIZES}}))
    subprocess.run([arguments.heddle, "sweep", study, "--out", arguments.folder], check=True)
    with (arguments.folder / "results.csv").open(newline="") as file:
        results = {(row["workload"], row["gpu"], row["size"]): row["result"] for row in csv.DictReader(file)}

    columns = [(gpu, size) for size in SIZES for gpu in GPUS]
    rows = [["Application", "Kind", *(f"`{gpu}`, {size}" for gpu, size in columns)]]
    rows.append(["---"] * len(rows[0]))
    for name in names:
        kind = re.findall(r"// (.*?):", (SUITE / name / "kernels.cu").read_text())[0]
        files = [arguments.folder / results[name, gpu, size] for gpu, size in columns]
        rows.append([f"`{name}`", kind, *(bound_of(json.loads(path.read_text())) for path in files)])
    (ROOT / "docs" / "reference" / "suite-table.md").write_text(
        HEADING + "".join(f"| {' | '.join(row)} |\n" for row in rows)
    )


if __name__ == "__main__":
    main()
