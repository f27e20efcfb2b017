"""Runs the simulator for the playground, one job at a time, in the background."""

import csv
import itertools
import json
import os
import pty
import re
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from catalogue import BadRequest, Catalogue

KEPT_LETTERS = 20_000
KEPT_REPORTS = 8
PROGRESS = re.compile(r"\r(?:\S+ +(\d+)% of [^\r\n]*?)?\x1b\[K")


def texts_in(request: dict[str, Any], key: str, most: int) -> list[str]:
    texts = request.get(key, [])
    if not isinstance(texts, list) or len(texts) > most or not all(isinstance(text, str) for text in texts):
        raise BadRequest(f"{key} must be a list of at most {most} strings")
    return texts


def start_of(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(KEPT_LETTERS)


class Stopped(Exception):
    pass


class Jobs:
    def __init__(self, heddle: Path, catalogue: Catalogue, folder: Path) -> None:
        self.heddle = heddle
        self.catalogue = catalogue
        self.folder = folder
        self.files = folder / "files"
        self.reports: dict[str, bytes] = {}
        self.numbers = itertools.count(1)
        self.lock = threading.RLock()
        self.thread: threading.Thread | None = None
        self.process: subprocess.Popen[bytes] | None = None
        self.is_stopping = False
        self.started = 0.0
        self.latest: dict[str, Any] = {"state": "idle"}

    def state(self) -> dict[str, Any]:
        return self.latest | {"seconds": time.monotonic() - self.started}

    def stop(self) -> dict[str, Any]:
        with self.lock:
            self.is_stopping = True
            if process := self.process:
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
            if self.thread:
                self.thread.join()
        return self.state()

    def run(self, request: dict[str, Any]) -> dict[str, Any]:
        example, files = self.files_of(request)
        gpus = [self.catalogue.check_gpu(gpu) for gpu in texts_in(request, "gpus", 2)]
        launch = request.get("launch")
        if not gpus or not isinstance(launch, str) or launch not in files:
            raise BadRequest("a run needs a GPU and a launch file")
        # A name with a dot is a config key, and any other is a parameter.
        changes = texts_in(request, "changes", 100)
        words = [f"--{'set' if '.' in change.partition('=')[0] else 'param'}={change}" for change in changes]
        words += ["--check"] if request.get("check") else []
        words += [f"--plugin={name}" for name in files if "<heddle/policy.hpp>" in example["files"][name]]
        return self.start(files, lambda: {"runs": [self.simulate(gpu, [*words, launch]) for gpu in gpus]})

    def grade(self, request: dict[str, Any]) -> dict[str, Any]:
        example, files = self.files_of(request)
        if not example["answer"]:
            raise BadRequest("only a lab has an exercise")
        return self.start(files, lambda: {"grade": self.judge(request["example"], example["answer"])})

    def files_of(self, request: dict[str, Any]) -> tuple[dict[str, Any], dict[str, str]]:
        example, edits = self.catalogue.example(request.get("example")), request.get("files", {})
        if not isinstance(edits, dict) or not all(
            name in example["files"] and isinstance(text, str) for name, text in edits.items()
        ):
            raise BadRequest("only the example's own files can be changed")
        return example, example["files"] | edits

    def start(self, files: dict[str, str], work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        def finish() -> None:
            try:
                self.latest = work() | {"state": "done"}
            except Stopped:
                self.latest = {"state": "stopped"}
            except (OSError, ValueError) as error:
                self.latest = {"state": "failed", "problem": str(error)}

        with self.lock:
            self.stop()
            shutil.rmtree(self.files, ignore_errors=True)
            self.files.mkdir()
            for name, text in files.items():
                (self.files / name).write_text(text, encoding="utf-8", errors="replace")
            self.is_stopping, self.started, self.latest = False, time.monotonic(), {"state": "running", "doing": ""}
            self.thread = threading.Thread(target=finish)
            self.thread.start()
            return self.state()

    def call(self, doing: str, *words: str | Path) -> tuple[int, str, str]:
        """Gives the status, the output and the messages. Those go to a terminal, so that they show the progress."""
        self.latest = {"state": "running", "doing": doing}
        output, messages = self.folder / "output", b""
        terminal, its_end = pty.openpty()
        with output.open("wb") as file, open(terminal, "rb", buffering=0) as screen:
            try:
                process = subprocess.Popen(
                    [self.heddle, *words],
                    cwd=self.files,
                    stdin=subprocess.DEVNULL,
                    stdout=file,
                    stderr=its_end,
                    start_new_session=True,
                )
            finally:
                os.close(its_end)
            self.process = process
            if self.is_stopping:
                process.kill()
            # A terminal that has been closed gives an error, and not an end.
            with suppress(OSError):
                while piece := screen.read(1 << 16):
                    shares = [int(share) / 100 for share in PROGRESS.findall(piece.decode(errors="replace")) if share]
                    if shares:
                        self.latest = self.latest | {"share": shares[-1]}
                    if len(messages) < KEPT_LETTERS and (not shares or b"\n" in piece):
                        messages += piece
            process.wait()
            self.process = None
        if self.is_stopping:
            raise Stopped
        text = PROGRESS.sub("", messages.decode(errors="replace")).replace("\r\n", "\n")
        return process.returncode, start_of(output), text.replace(f"{self.files}/", "")

    def simulate(self, gpu: str, words: list[str]) -> dict[str, Any]:
        result, page = self.folder / "result.json", self.folder / "report.html"
        result.unlink(missing_ok=True)
        page.unlink(missing_ok=True)
        outputs = f"--json={result}", f"--html={page}"
        status, output, messages = self.call(f"Running on {gpu}", "run", f"--gpu={gpu}", *outputs, *words)
        run = {"gpu": gpu, "status": status, "output": output, "messages": messages}
        if not page.exists():
            return run
        name = f"report{next(self.numbers)}.html"
        self.reports = dict([*self.reports.items(), (name, page.read_bytes())][-KEPT_REPORTS:])
        whole = json.loads(result.read_text(encoding="utf-8"))
        costliest = max(whole["launches"], key=lambda launch: int(launch["cycles"]), default=None)
        return run | {"report": name, "total": whole["total"], "launch": costliest, "checks": whole["checks"]}

    def judge(self, lab: str, answer: str) -> dict[str, str]:
        """The answer is the user's own, which Run would execute too, so it needs no sandbox."""
        table = self.folder / "grade.csv"
        table.unlink(missing_ok=True)
        words = "grade", lab, answer, "--no-sandbox", f"--csv={table}"
        _, _, messages = self.call("Checking the exercise", *words)
        if not table.exists():
            raise ValueError(messages)
        with table.open(encoding="utf-8", newline="") as file:
            return next(csv.DictReader(file))
