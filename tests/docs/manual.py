"""Follows the tutorials as a reader would, and checks the manual's links."""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
from user import HEDDLE, read_json, run_cases  # noqa: E402

ROOT = Path(__file__).resolve().parents[2]


def follow(name):
    """Saves each file and runs each command, and returns all that they printed."""
    environment = os.environ | {"PATH": f"{Path(HEDDLE).parent}:{os.environ['PATH']}"}
    page = (ROOT / "docs/tutorial" / name).read_text()
    printed = ""
    for file, language, text in re.findall(r"(?: as `(\S+)`:\n\n)?```(\w+)\n(.*?)```", page, re.DOTALL):
        if language != "sh":
            Path(file).write_text(text)
            continue
        for line in text.splitlines():
            done = subprocess.run(line, shell=True, env=environment, capture_output=True, text=True, check=False)
            assert done.returncode == line.endswith("# this fails"), f"{line}\n{done.stdout}{done.stderr}"
            printed += done.stdout + done.stderr
    print(printed)
    return printed


def a_student_can_follow():
    printed = follow("student.md")
    assert "a data race" in printed and "FAILED  lab" in printed


def a_kernels_author_can_follow():
    assert "out[1][0] is 1" in follow("kernel-author.md")
    naive, tiled, padded = (read_json(f"{name}.json")["total"] for name in ("naive", "tiled", "padded"))
    assert naive["time_us"] > tiled["time_us"] > padded["time_us"]
    assert tiled["counters"]["shared.bank_conflicts"] > padded["counters"]["shared.bank_conflicts"] == 0


def an_architect_can_follow():
    assert "eager" in follow("architect.md") and Path("results/report.html").exists()


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_lead_somewhere():
    broken = []
    for page in ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("workloads/**/*.md"):
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors_in(target)):
                broken.append(f"{page}: {path}#{anchor}")
    assert not broken, "\n".join(broken)


if __name__ == "__main__":
    run_cases(links_lead_somewhere, a_student_can_follow, a_kernels_author_can_follow, an_architect_can_follow)
