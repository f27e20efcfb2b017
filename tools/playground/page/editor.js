// The editor: an example's files, the user's changes to them, and messages at their lines.
import {byId, h, showTabs} from "./elements.js";

const words = text => Object.fromEntries(text.split(" ").map(word => [word, true]));
const cpp = CodeMirror.resolveMode("text/x-c++src");
const KERNEL_MODE = {
  ...cpp,
  keywords: {...cpp.keywords, ...words("__global__ __device__ __host__ __shared__ __constant__ __restrict__ kernel global local")},
  builtin: words("threadIdx blockIdx blockDim gridDim warpSize __syncthreads __syncwarp __threadfence atomicAdd"),
};
// As clang, nvcc and Heddle's launch files give a place, and then as a fault or a bug does.
const DIAGNOSTIC = /([\w.-]+\.\w+)(?::(\d+)(?::\d+)?|\((\d+)\)): (.*)/g;
const INSTRUCTION = /\(([\w.-]+\.\w+):(\d+)\)/g;

export class Editor {
  constructor(run) {
    this.view = CodeMirror(byId("editor"), {lineNumbers: true, matchBrackets: true, indentUnit: 2,
      extraKeys: {"Ctrl-Enter": run, "Cmd-Enter": run, Tab: "indentMore", "Shift-Tab": "indentLess", Esc: () => byId("run").focus()}});
    this.view.on("change", () => this.keep());
    this.marks = [];
    byId("reset").onclick = () => this.view.replaceRange(this.originals[this.shown], {line: 0, ch: 0}, {line: Infinity});
    byId("download").onclick = () =>
      h("a", {download: this.shown, href: URL.createObjectURL(new Blob([this.view.getValue()]))}).click();
  }

  open(example, originals, first) {
    Object.assign(this, {example, originals, marks: []});
    this.documents = new Map(Object.entries(originals).map(([name, text]) =>
      [name, CodeMirror.Doc(localStorage.getItem(`${example}/${name}`) ?? text, name.endsWith(".yaml") ? "yaml" : KERNEL_MODE)]));
    this.show(first);
  }

  show(name) {
    this.shown = name;
    if (this.view.getDoc() !== this.documents.get(name)) this.view.swapDoc(this.documents.get(name));
    showTabs(byId("files"), [...this.documents.keys()], name, other => this.show(other));
  }

  keep() {
    const key = `${this.example}/${this.shown}`;
    if (this.view.getValue() === this.originals[this.shown]) localStorage.removeItem(key);
    else localStorage.setItem(key, this.view.getValue());
  }

  files() {
    return Object.fromEntries([...this.documents].map(([name, document]) => [name, document.getValue()]));
  }

  // Puts each message under its line, and goes to the first error.
  mark(messages) {
    for (const clear of this.marks.splice(0)) clear();
    const found = [];
    let subject = "";
    for (const line of messages.split("\n")) {
      if (!line.startsWith(" ")) subject = line.replace(/^heddle: |^on \w+, /, "");
      for (const [, file, number, otherNumber, text] of line.matchAll(DIAGNOSTIC))
        found.push({file, line: number ?? otherNumber, text, isWarning: /\bwarning\b/.test(line)});
      for (const [, file, number] of line.matchAll(INSTRUCTION)) found.push({file, line: number, text: subject});
    }
    const seen = new Set();
    let first;
    for (const {file, line, text, isWarning} of found) {
      const document = this.documents.get(file);
      const key = `${file}:${line}:${text}`;
      if (!document?.getLineHandle(line - 1) || seen.has(key) || /^note:|could not compile/.test(text)) continue;
      seen.add(key);
      const kind = isWarning ? "warning" : "error";
      const handle = document.addLineClass(line - 1, "background", `${kind}-line`);
      const widget = document.addLineWidget(handle, h("div", {className: `at-line ${kind}`}, text.replace(/^error: /, "")));
      this.marks.push(() => widget.clear(), () => document.removeLineClass(handle, "background"));
      if (!isWarning) first ??= {file, line};
    }
    if (!first) return;
    this.show(first.file);
    this.view.scrollIntoView({line: first.line - 1, ch: 0}, 80);
  }
}
