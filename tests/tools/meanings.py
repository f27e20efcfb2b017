"""Warnings reach every report, macros mean what they would to a compiler, and long loops end or stay small."""

import json
import re
import resource
from pathlib import Path

from user import heddle, read_json, read_table, run_cases, write

ONE_THREAD = "launches: [{kernel: k, grid: 1, block: 1, args: [out]}]\n"


def page_data(name):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', Path(name).read_text(), re.S)[1])


def warnings_reach_every_report():
    launch = """source: k.cu
params: {threads: 1}
buffers: {y: {type: f64, count: 1}, changed: {type: i32, count: 1}}
launches: [{repeat: 3, while_nonzero: changed, launches: [{kernel: k, grid: 1, block: threads, args: [y, changed]}]}]
"""
    kernel = "#warning <b>mind this\n__global__ void k(float* y, int* changed) { y[threadIdx.x] = *changed = 1; }"
    write({"k.cu": kernel, "l.yaml": launch, "s.yaml": "workloads: l.yaml\ngpus: mi100\nparams: {threads: [1, 64]}"})
    said = heddle("run", "l.yaml", "--gpu=mi100", "--json=r.json", "--html=r.html")
    swept = heddle("sweep", "s.yaml", "--out=out")
    good, faulting = read_table("out")
    warnings = read_json("r.json")["warnings"]
    assert len(warnings) == 3 and page_data("r.html")["warnings"] == warnings
    page = Path("out/report.html").read_text()
    for words in "mind this", "holds f64", "still nonzero":
        for place in said, swept, " ".join(warnings), good["warnings"], page:
            assert words in place, (words, place)
    assert "<b>mind" not in page
    assert good["isa"] == "amdgcn"
    assert faulting["status"] == "fault" and "holds f64" in faulting["warnings"]
    assert "A has a warning: " in heddle("compare", "r.json", "r.json")


def a_programs_warnings_reach_its_result():
    script = """
import ctypes
hip, program, size = ctypes.CDLL("libamdhip64.so.5"), ctypes.c_void_p(), ctypes.c_size_t()
hip.hiprtcCreateProgram(ctypes.byref(program), b"#warning mind this\\n__global__ void k() {}", b"k.hip", 0, None, None)
assert hip.hiprtcCompileProgram(program, 0, None) == 0
hip.hiprtcGetProgramLogSize(program, ctypes.byref(size))
assert size.value > len("mind this")
hip.hipGraphicsMapResources(0, None, None)
hip.hipMalloc(ctypes.byref(program), 4)
hip.hipMemset(program, 0, 4)
"""
    heddle("exec", "--gpu=mi100", "--json=r.json", "--", "python3", "-c", script)
    first, second = read_json("r.json")["warnings"]
    assert first == "hipGraphicsMapResources is not implemented"
    assert second.startswith("k.hip:1: ") and "mind this" in second


def no_silent_comparison_of_instruction_sets():
    launch = "source: k.cu\ncompiler: clang\nbuffers: {out: {type: i32, count: 1}}\n" + ONE_THREAD
    study = "workloads: [ptx.yaml, sass.yaml]\ngpus: a100\nbaseline: {workload: sass.yaml}\n"
    write({"k.cu": "__global__ void k(int* out) { *out = 1; }", "s.yaml": study})
    write({f"{isa}.yaml": f"{launch}isa: {isa}" for isa in ("ptx", "sass")})
    assert "ptx against sass" in heddle("sweep", "s.yaml", "--out=out")
    ptx, sass = read_table("out")
    assert (ptx["isa"], sass["isa"], sass["warnings"]) == ("ptx", "sass", "")
    assert "ptx against sass" in ptx["warnings"] and "ptx against sass" in Path("out/report.html").read_text()
    assert "Instruction sets differ: ptx, sass" in Path("out/bars.svg").read_text()
    assert "instruction sets: ptx against sass" in heddle("compare", f"out/{ptx['result']}", f"out/{sass['result']}")

    # Two vendors cannot run the same, so that is said, but is nothing to warn of.
    write({"s.yaml": "workloads: any.yaml\ngpus: [a100, mi100]\n", "any.yaml": launch})
    said = heddle("sweep", "s.yaml", "--out=out")
    assert "mi100 (amdgcn against sass)" in said and "warning" not in said


def macros_are_c_text():
    launch = "source: k.cl\nparams: {n: 7, want: 0}\nbuffers: {out: {type: i32, count: 1}}\n" + ONE_THREAD
    launch += "expect: {out: {fill: want}}\n"
    write({"k.cl": "kernel void k(global int* out) { const int n = 100; *out = V; }", "l.yaml": launch})
    for text, value in ("(7/2)*2", 6), ("(6^3)", 5), ("1/(2.0*2)*1000", 250), ("n", 100):
        heddle("run", "l.yaml", "--gpu=mi100", f"-DV={text}", f"-pwant={value}")

    write({"s.yaml": "workloads: l.yaml\ngpus: mi100\nparams: {want: 6}\ndefines: {V: ['(7/2)*2', '(5^3)']}"})
    heddle("sweep", "s.yaml", "--out=out")
    assert [(row["V"], row["verified"]) for row in read_table("out")] == [("(7/2)*2", "true"), ("(5^3)", "true")]

    # A launch file evaluates only what names a parameter, and says so where C would read that otherwise.
    macros = {
        "V": ("(7/2)*0", "(7/2)*0"),
        "XOR": ("6^3", "6^3"),
        "PLAIN": ("2 * n + 1", "15"),
        "EXACT": ("(n + 1) / 2", "4"),
        "FLOORED": ("floor(n / 2)", "3"),
        "SHIFTED": ("n << 1", "n << 1"),
        "DIVIDED": ("(n / 2) * 2", "7"),
        "POWER": ("n ^ 2", "49"),
        "REAL": ("n * 2.0", "14"),
    }
    write({"l.yaml": launch + "defines: " + json.dumps({name: text for name, (text, _) in macros.items()})})
    heddle("run", "l.yaml", "--gpu=mi100", "--json=r.json")
    result = read_json("r.json")
    assert result["defines"] == {name: value for name, (_, value) in macros.items()}
    assert [re.search(r"macro (\w+)", text)[1] for text in result["warnings"]] == ["DIVIDED", "POWER", "REAL"]


def source_is_quoted_from_any_folder():
    launch = "source: k.cl\nbuffers: {out: {type: i32, count: 1}}\n" + ONE_THREAD
    folder = 'josé\'s "new" back\\name'
    write({f"{folder}/k.cl": "kernel void k(global int* out) { *out = 424242; }", f"{folder}/l.yaml": launch})
    for options in ("--gpu=a100", "--isa=sass"), ("--gpu=a100", "--isa=ptx"), ("--gpu=mi100",), ("--gpu=hd5870",):
        heddle("run", f"{folder}/l.yaml", *options, "--html=r.html")
        assert "*out = 424242" in Path("r.html").read_text(), options


COUNTER = """.version 7.0
.target sm_80
.address_size 64
.visible .entry k(.param .u64 out) {
  .reg .b64 %address;
  .reg .b32 %left;
  ld.param.u64 %address, [out];
  ld.global.u32 %left, [%address];
  sub.u32 %left, %left, STEP;
  st.global.u32 [%address], %left;
  ret;
}
"""


def less_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))


def long_loops_end_or_stay_small():
    trips = 300_000
    launch = f"source: k.ptx\nisa: ptx\nbuffers: {{out: {{type: i32, count: 1, fill: {trips}}}}}\n"
    launch += "launches:\n  - {while_nonzero: out, " + ONE_THREAD.strip() + "}\n"
    run = "run", "l.yaml", "--gpu=a100", "--set=chip.cores=1", "--mode=functional", "-j1"
    write({"k.ptx": COUNTER.replace("STEP", "0"), "l.yaml": launch})
    assert "l.yaml:5: this loop never ends" in heddle(*run, status=3)

    # A result for each trip would not fit.
    write({"k.ptx": COUNTER.replace("STEP", "1")})
    assert f"k: {trips:,} launches" in heddle(*run, preexec_fn=less_memory)


def loops_of_atomics_stay_small():
    # The chip holds all these threads at once, and a log of all their 28 million atomics would not fit.
    launch = """source: k.cu
compiler: clang
isa: ptx
buffers: {sums: {type: i32, count: 256}}
launches: [{kernel: k, grid: 864, block: 256, args: [sums]}]
expect: {sums: {fill: 864 * 128}}
"""
    adding = "for (int trip = 0; trip < 128; ++trip) atomicAdd(sums + threadIdx.x, 1);"
    # A store to a line that an atomic has changed is logged in the same way.
    storing = """atomicAdd(sums + threadIdx.x, 128);
                 for (int trip = 0; trip < 128; ++trip) ((volatile int*)sums)[threadIdx.x] = 864 * 128;"""
    for body in adding, storing:
        write({"k.cu": f"__global__ void k(int* sums) {{ {body} }}", "l.yaml": launch})
        assert "Passed" in heddle("run", "l.yaml", "--gpu=a100", "--mode=functional", "-j1", preexec_fn=less_memory)


if __name__ == "__main__":
    run_cases(
        warnings_reach_every_report,
        a_programs_warnings_reach_its_result,
        no_silent_comparison_of_instruction_sets,
        macros_are_c_text,
        source_is_quoted_from_any_folder,
        long_loops_end_or_stay_small,
        loops_of_atomics_stay_small,
    )
