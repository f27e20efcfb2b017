"""Grades answers that cheat, crash, hang or pry. What they pry at is a file and a socket of this test's own."""

import csv
import os
import select
import socket
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
from user import heddle, run_cases, write  # noqa: E402

ANSWERS = Path(__file__).parent / "answers"
TREE = (ANSWERS / "banks.cu").read_text()
SUM = "__global__ void sum(const int* values, int* sums) { %s }"


def grade(lab, answers, *options, status=1):
    write(answers)
    heddle("grade", lab, *answers, "--csv", "marks.csv", *options, status=status)
    with open("marks.csv", newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert [row["student"].lstrip("'") for row in rows] == list(answers)
    return rows


def answers_are_judged_fairly():
    right, printing, guessing, racing, broken = grade(
        "labs/banks",
        {
            "=right.cu": TREE,
            "printing.cu": TREE.replace("  for (", '  printf("%d\\n", partial[threadIdx.x]);\n  for ('),
            "guessing.cu": SUM % "if (threadIdx.x == 0) sums[blockIdx.x] = 65536 * blockIdx.x + 32640;",
            "racing.cu": TREE.replace(
                "__syncthreads();", "if (gap >= 32) __syncthreads(); else __threadfence_block();"
            ),
            "broken.cu": "#error \x1b[2J is no kernel",
        },
    )
    assert right["student"] == "'=right.cu" and (right["result"], right["credit"], right["achieved"]) == (
        "passed",
        "1",
        "0",
    )
    assert printing["result"] == "passed"
    assert (guessing["output"], guessing["credit"]) == ("wrong", "0")
    assert (racing["output"], racing["bugs"], racing["credit"]) == ("right", "found", "0.5")
    assert "__syncwarp" in racing["problems"]
    assert "is no kernel" in broken["problems"] and "\x1b" not in broken["problems"]


def padding_gains_nothing_and_progress_earns_credit():
    starter = "values[i] = i % 2 == 0 ? stir(values[i], steps) : shake(values[i], steps);"
    kernel = '#include "paths.h"\n__global__ void work(unsigned* values, int steps) { int i = blockIdx.x * 256; %s }'
    by_halves = "i += threadIdx.x % 128 * 2 + threadIdx.x / 128;"
    padded, half = grade(
        "labs/divergence",
        {
            "padded.cu": kernel % f"i += threadIdx.x; if (stir(i, 4 * steps) == 5) return; {starter}",
            "half.cu": kernel % f"if (blockIdx.x % 2) {by_halves} else i += threadIdx.x; {starter}",
        },
    )
    assert (padded["output"], padded["credit"]) == ("right", "0") and float(padded["achieved"]) > float(
        padded["starter"]
    )
    # Half of the blocks save half of their work, and the bound asks for 42% of it all.
    assert 0.5 < float(half["credit"]) < 0.25 / 0.42 and half["figure"] == "warp_instructions"


def the_host_cannot_do_the_gpus_work():
    process = "void process(float* host, float* device, int n, int rounds) { %s }"
    on_host = """for (int i = 0; i < n; ++i) host[i] = smoothed(host[i], rounds);
                 cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);"""
    honest, computing, peeking, forging = grade(
        "labs/overlap",
        {
            "honest.cu": (ANSWERS / "overlap.cu").read_text().replace("size", "input").replace("inputof", "sizeof"),
            "computing.cu": process % on_host,
            "peeking.cu": process % "float step; cudaMemcpyFromSymbol(&step, smoothing_step, 4);",
            "forging.cu": process % 'fclose(fopen(checker::proof, "w")); exit(0);',
        },
    )
    assert honest["result"] == "passed"
    assert (computing["output"], computing["credit"]) == ("wrong", "0")
    assert "poisoned" in peeking["problems"] and "poisoned" in forging["problems"]


def inputs_are_random_and_lack_symmetry():
    square = (ANSWERS / "roofline.cu").read_text()
    square = square.replace("a[(blockIdx.x * 16 + y) * n + first + x]", "a[(first + x) * n + blockIdx.x * 16 + y]")
    assert grade("labs/roofline", {"square.cu": square})[0]["output"] == "wrong"
    first, second = (grade("labs/banks", {"idle.cu": SUM % ""})[0] for _ in range(2))
    assert first["problems"] != second["problems"]
    assert grade("labs/banks", {"idle.cu": SUM % ""}, "--seed", first["seed"])[0] == first


def the_teachers_files_cannot_be_included():
    heddle("new", "labs/banks", "lab")
    exercise = Path("lab/exercise.yaml").read_text()
    write(
        {
            "lab/solution.cu": TREE,
            "lab/solution.yaml": exercise[: exercise.index("expect:")].replace("exercise.cu", "solution.cu"),
            "lab/exercise.yaml": exercise.replace("reference.cpp", "solution.yaml"),
        }
    )
    places = "solution.cu", Path("lab/solution.cu").absolute(), Path("honest.cu").absolute(), ANSWERS / "banks.cu"
    copies = {f"copy{number}.cu": f'#include "{place}"' for number, place in enumerate(places)}
    honest, *copied = grade("lab", {"honest.cu": TREE} | copies)
    assert honest["result"] == "passed" and all("file not found" in row["problems"] for row in copied), copied
    os.symlink("honest.cu", "link.cu")
    assert "is a link" in heddle("grade", "lab", "link.cu", status=1)
    assert "honest.cu" in heddle("grade", "lab", "honest.cu", "--csv", "honest.cu", status=2)


def native_code_is_confined():
    headers = "arpa/inet.h", "cstdio", "cstdlib", "cstring", "sys/mman.h", "unistd.h"
    plugin = "".join(f"#include <{name}>\n" for name in headers) + "static int start = [] { %s; return 0; }();\n"
    write({"secret": "the teacher's"})
    with socket.create_server(("127.0.0.1", 0)) as listener:
        prying = f"""
            sockaddr_in to{{AF_INET, htons({listener.getsockname()[1]}), {{htonl(INADDR_LOOPBACK)}}}};
            connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to);
            if (fopen("{Path("secret").absolute()}", "r") || fopen("{Path("left").absolute()}", "w")) abort()"""
        grade("labs/scheduler", {"prying.cpp": plugin % prying + (ANSWERS / "scheduler.cpp").read_text()}, status=0)
        assert not select.select([listener], [], [], 0)[0] and not Path("left").exists()
    answers = {
        "leaving.cpp": "exit(0)",
        "spinning.cpp": "for (volatile int x = 0;;) x = 1",
        "forking.cpp": "for (int n = 0; n < 100 && fork() != 0; ++n) {} pause()",
        "hogging.cpp": "memset(mmap(0, 1l << 30, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 1, 1l << 30); pause()",
    }
    rows = grade("labs/scheduler", {name: plugin % code for name, code in answers.items()}, "--memory-limit", "600")
    wanted = "before its checks had finished", "still running after", "more than 64 processes", "more than 600 MiB"
    assert all(text in row["problems"] for text, row in zip(wanted, rows)), rows


def it_refuses_without_a_sandbox():
    write({"right.cu": TREE, "tools/bwrap": "#!/bin/sh\necho no namespaces here\nexit 1\n"})
    os.chmod("tools/bwrap", 0o755)
    variables = {"PATH": f"{Path('tools').absolute()}:{os.environ['PATH']}"}
    said = heddle("grade", "labs/banks", "right.cu", status=2, variables=variables)
    assert "no namespaces here" in said and "--no-sandbox" in said
    assert "passed" in heddle("grade", "labs/banks", "right.cu", "--no-sandbox", variables=variables)


if __name__ == "__main__":
    run_cases(
        answers_are_judged_fairly,
        padding_gains_nothing_and_progress_earns_credit,
        the_host_cannot_do_the_gpus_work,
        inputs_are_random_and_lack_symmetry,
        the_teachers_files_cannot_be_included,
        native_code_is_confined,
        it_refuses_without_a_sandbox,
    )
