"""Turns a file of instruction forms into a PTX kernel for each, and a launch file that runs them.

A line is PTX, in which:

    <a/b/>        stands for each choice in turn; <T=a/b> also names the choice, and <T> repeats it
    %i:f32        is a new input, %o:f32 a new output, and %io:f32 both; *4 makes a vector of four
    %tile:bits    is the address of shared memory that is full of such inputs
    a*4           is a vector of spare registers, as are b*4 and c*4; zeros*4 holds zeros

`thread`, `global_cell` and `shared_cell` are the thread's number and 16 bytes of its own; t0, h0 and w0 onwards are
spare. @threads, @target and @define apply to the lines below them.
"""

import re
import struct
from dataclasses import dataclass, field
from pathlib import Path

import values

TILE_BYTES = 32768


@dataclass
class Form:
    text: str
    threads: int
    target: str
    outputs: list = field(default_factory=list)  # Kinds. Each has a column of `threads` results.

    def output_bytes(self):
        return sum(max(values.bits_of(kind) // 8, 1) for kind in self.outputs) * self.threads


def expand(line):
    choice = re.search(r"<(?:(\w+)=)?([^<>]*)>", line)
    if not choice:
        return [line]
    lines = []
    for option in choice[2].split("/"):
        rest = line[choice.end() :].replace(f"<{choice[1]}>", option)
        lines += expand(line[: choice.start()] + option + rest)
    return lines


def read_forms(group):
    forms, settings, macros = [], {"threads": values.THREADS, "target": "sm_86"}, {}
    for line in (Path(__file__).parent / "forms" / f"{group}.txt").read_text().splitlines():
        if line.startswith("@define "):
            _, name, text = line.split(" ", 2)
            macros[name] = text
        elif line.startswith(("@threads ", "@target ")):
            settings.update([line[1:].split()])
        elif not line.startswith("#"):
            for name, text in macros.items():
                line = line.replace(name, text)
            forms += [Form(text, int(settings["threads"]), settings["target"]) for text in expand(line)]
    return forms


class Inputs:
    """One buffer with every column of inputs that the forms use."""

    def __init__(self):
        self.content, self.offsets = bytearray(16), {}

    def offset(self, kind, place, count, code):
        if (kind, place) not in self.offsets:
            self.offsets[kind, place] = len(self.content)
            self.content += struct.pack(f"<{count}{code}", *(values.value(kind, place, at) for at in range(count)))
        return self.offsets[kind, place]


def kernel(name, form, inputs):
    before, after, places = [], [], []
    only_input = len(re.findall("%io?:", form.text)) == 1 and "*" not in form.text
    form.outputs = []

    def register(role, kind):
        own, bits = f"v{len(before)}", values.bits_of(kind)
        declared = ".pred" if kind == "pred" else ".f64" if kind.endswith("f64") else f".b{bits}"
        before.append(f".reg {declared} {own};")
        if "i" in role:
            offset = inputs.offset(kind, None if only_input else len(places), values.THREADS, "Q")
            places.append(own)
            load = f"ld.global.b{max(bits, 32) if kind == 'pred' else bits} {'t3' if kind == 'pred' else own}"
            before.append(f"{load}, [own_input+{offset}];" + (f" setp.ne.u32 {own}, t3, 0;" if kind == "pred" else ""))
        if "o" in role:
            size = max(bits // 8, 1)
            after.append(f"mad.wide.u32 w3, thread, {size}, output;" + (kind == "pred") * f" selp.b32 t3, 1, 0, {own};")
            after.append(f"st.global.b{8 * size} [w3+{form.output_bytes()}], {'t3' if kind == 'pred' else own};")
            form.outputs.append(kind)
        return own

    def operand(match):
        role, kind, count = match.groups()
        if role == "tile":
            size = values.bits_of(kind) // 8
            offset = inputs.offset(kind, "tile", TILE_BYTES // size, "Q" if size == 8 else "I")
            before.append(f""".shared .align 1024 .b8 tile[{TILE_BYTES}]; .reg .b32 base; .reg .pred more;
mov.u32 base, tile; shl.b32 t0, thread, 2;
fill: mad.wide.u32 w0, t0, 1, input; ld.global.b32 t1, [w0+{offset}]; add.u32 t2, base, t0; st.shared.b32 [t2], t1;
add.u32 t0, t0, {4 * form.threads}; setp.lt.u32 more, t0, {TILE_BYTES}; @more bra fill; bar.sync 0;""")
            return "base"
        return "{" + ", ".join(register(role, kind) for _ in range(int(count))) + "}" if count else register(role, kind)

    def spare(match):
        return (
            "{" + ", ".join("zero" if match[1] == "zeros" else f"{match[1]}{at}" for at in range(int(match[2]))) + "}"
        )

    body = re.sub(r"%(io|i|o|tile):(\w+)(?:\*(\d+))?", operand, form.text)
    body = re.sub(r"\b(a|b|c|zeros)\*(\d)", spare, body)
    head = f""".visible .entry {name}(.param .u64 inputs, .param .u64 outputs, .param .u64 cells) {{
.reg .b16 h<4>; .reg .b32 t<4>, a<8>, b<8>, c<8>, zero, thread, shared_cell;
.reg .b64 w<4>, input, own_input, output, global_cell; .shared .align 1024 .b8 shared_cells[{16 * form.threads}];
ld.param.u64 input, [inputs]; ld.param.u64 output, [outputs]; ld.param.u64 global_cell, [cells];
mov.u32 thread, %tid.x; mov.b32 zero, 0; mov.u32 shared_cell, shared_cells; mad.lo.u32 shared_cell, thread, 16, shared_cell;
mad.wide.u32 own_input, thread, 8, input; mad.wide.u32 global_cell, thread, 16, global_cell;"""
    return "\n".join([head, *before, body, *after, "ret;\n}\n"])


def write_launch(folder, group, forms):
    """Returns the launch file. Its `outputs` are saved beside it, each form's after the last's."""
    inputs, launches, size = Inputs(), [], 0
    text = f".version 8.7\n.target {max(form.target for form in forms)}\n.address_size 64\n"
    for index, form in enumerate(forms):
        text += kernel(f"form{index}", form, inputs)
        arguments = f"[inputs, {{buffer: outputs, offset: {size}}}, cells]"
        launches.append(f"  - {{kernel: form{index}, grid: 1, block: {form.threads}, args: {arguments}}}\n")
        size += form.output_bytes()
    header = f"{{'descr': '|u1', 'fortran_order': False, 'shape': ({len(inputs.content)},)}}".ljust(117) + "\n"
    (folder / f"{group}.in.npy").write_bytes(b"\x93NUMPY\x01\x00\x76\x00" + header.encode() + inputs.content)
    (folder / f"{group}.ptx").write_text(text)
    (folder / f"{group}.yaml").write_text(f"""source: {group}.ptx
buffers:
  inputs: {{file: {group}.in.npy}}
  outputs: {{type: u8, count: {size}, save: {group}.out.npy}}
  cells: {{type: u8, count: {16 * values.THREADS}}}
launches:
{"".join(launches)}""")
    return folder / f"{group}.yaml"


def read_outputs(folder, group, forms):
    content = (folder / f"{group}.out.npy").read_bytes()
    at, outputs = len(content) - sum(form.output_bytes() for form in forms), {}
    for form in forms:
        outputs[form.text] = content[at : at + form.output_bytes()]
        at += form.output_bytes()
    return outputs
