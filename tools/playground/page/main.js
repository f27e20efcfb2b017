// Joins the controls, the editor and the views to the server.
import {Editor} from "./editor.js";
import {byId, h, showTabs} from "./elements.js";
import {gradeView, resultView} from "./results.js";

const SECTIONS = {Code: "#only=source", Stepper: "#only=stepper", Report: ""};
const editor = new Editor(() => run());
let example, shownView;
let changes = new Map();
let runs = [], earlier = {}, mark;
let latestJob = 0;

async function ask(name, request) {
  const sending = request && {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify(request)};
  const response = await fetch(name, sending).catch(() => {
    throw new Error("The server does not answer. Start `heddle serve` again, and open its new address. Your edits are kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const showProblem = text => byId("view").replaceChildren(h("div", {className: "page"}, h("div", {className: "card failed"}, h("pre", {}, text))));
const hint = text => h("p", {className: "hint"}, text);
window.onunhandledrejection = event => showProblem(event.reason.message);

// A handout's commands become buttons that set up that run.
function handoutView() {
  const page = h("article", {className: "page", innerHTML: marked.parse(example.handout)});
  for (const link of page.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  for (const code of page.querySelectorAll("pre code")) {
    code.replaceChildren(...code.textContent.trim().split("\n").map(line => {
      const action = actionOf(line);
      return h("div", {}, action && h("button", {onclick: action}, line.includes(" grade ") ? "Check" : "Run"), line);
    }));
  }
  return page;
}

function actionOf(line) {
  if (line.startsWith("heddle grade")) return grade;
  const [, launch, gpu] = /^heddle run (\S+) .*?--gpu (\S+)/.exec(line) ?? [];
  return launch in example.files && (() => {
    byId("launch").value = launch;
    byId("gpu").value = gpu;
    byId("second-gpu").value = "";
    byId("check").checked = line.includes("--check");
    changes = new Map([...line.matchAll(/(?:-p|--set) ([^\s=]+)=(\S+)/g)].map(([, name, value]) => [name, value]));
    showChanges();
    showKeys();
    run();
  });
}

function showView(name) {
  shownView = name;
  showTabs(byId("views"), [example.handout && "Handout", "Result", ...Object.keys(SECTIONS), example.answer && "Grade"].filter(Boolean), name, showView);
  const reports = runs.filter(one => one.report);
  const chooser = byId("shown-gpu");
  const index = Math.min(Math.max(chooser.selectedIndex, 0), reports.length - 1);
  chooser.replaceChildren(...reports.map((one, at) => h("option", {selected: at === index}, one.gpu)));
  chooser.hidden = reports.length < 2 || !(name in SECTIONS);
  document.body.classList.toggle("wide", name in SECTIONS && reports.length > 0);
  editor.view.refresh();
  const views = {
    Handout: handoutView,
    Result: () => runs.length > 0 ? resultView(runs, earlier) : hint("Edit the kernel, and press Run or Ctrl+Enter."),
    Grade: () => mark ? gradeView(mark) : hint(`Edit ${example.answer}, and press Check exercise.`),
  };
  byId("view").replaceChildren(views[name]?.() ??
    (reports.length > 0 ? h("iframe", {title: name, src: reports[index].report + SECTIONS[name]}) : hint("This needs a run that ends.")));
}

function showChanges() {
  byId("changes").replaceChildren(...[...changes].map(([name, value]) =>
    h("button", {title: "Take this change back", onclick: () => { changes.delete(name); showChanges(); }}, `${name}=${value} ×`)));
}

function takeChange() {
  const [, name, value] = /^\s*([^=\s]+)\s*=\s*(\S.*?)\s*$/.exec(byId("change").value) ?? [];
  byId("change").setCustomValidity(name || !byId("change").value ? "" : "Write a name, = and a value, as in l2.size=8MiB.");
  if (!name) return byId("change").reportValidity();
  changes.set(name, value);
  byId("change").value = "";
  showChanges();
  return true;
}

async function showKeys() {
  const keys = await ask(`keys?gpu=${encodeURIComponent(byId("gpu").value)}`);
  byId("keys").replaceChildren(...Object.entries(keys).map(([name, value]) => h("option", {value: `${name}=${value}`})));
}

// Gives the job's last state, unless it was stopped or another has taken its place.
async function follow(kind, request) {
  const job = ++latestJob;
  const meter = byId("progress").querySelector("progress");
  editor.mark("");
  try {
    let state = await ask(kind, {example: byId("example").value, files: editor.files(), ...request});
    for (; state.state === "running" && job === latestJob; state = await ask("job")) {
      byId("progress").hidden = false;
      byId("doing").textContent = `${state.doing || "Starting"}, ${Math.floor(state.seconds)} s`;
      if (state.share) meter.value = state.share;
      else meter.removeAttribute("value");
      await new Promise(wake => setTimeout(wake, 200));
    }
    if (job !== latestJob) return undefined;
    if (state.state === "failed") throw new Error(state.problem);
    if (state.state === "stopped") byId("view").replaceChildren(hint("Stopped."));
    return state.state === "done" ? state : undefined;
  } finally {
    if (job === latestJob) byId("progress").hidden = true;
  }
}

async function run() {
  if (!takeChange()) return;
  const state = await follow("run", {launch: byId("launch").value, check: byId("check").checked,
    gpus: [...new Set([byId("gpu").value, byId("second-gpu").value])].filter(Boolean),
    changes: [...changes].map(entry => entry.join("="))});
  if (!state) return;
  for (const one of runs) if (one.report) earlier[one.gpu] = one;
  runs = state.runs;
  showView(shownView in SECTIONS && runs.every(one => one.status === 0) ? shownView : "Result");
  editor.mark(runs.map(one => one.messages).join("\n"));
}

async function grade() {
  const state = await follow("grade", {});
  if (!state) return;
  mark = state.grade;
  showView("Grade");
  editor.mark(mark.problems);
}

async function open(name) {
  ++latestJob;
  byId("progress").hidden = true;
  await ask("stop", {});
  example = await ask(`example?name=${encodeURIComponent(name)}`);
  localStorage.setItem("example", name);
  [runs, earlier, mark, changes] = [[], {}, undefined, new Map(example.set)];
  const names = Object.keys(example.files);
  editor.open(name, example.files, example.answer || names.find(one => /\.(cu|cl)$/.test(one)));
  const launches = names.filter(one => one.endsWith(".yaml"));
  const first = launches.includes("exercise.yaml") ? "exercise.yaml" : "launch.yaml";
  byId("launch").replaceChildren(...launches.map(one => h("option", {selected: one === first}, one)));
  byId("grade").hidden = !example.answer;
  byId("gpu").value = example.gpus[0] ?? "a100";
  showChanges();
  showView(example.handout ? "Handout" : "Result");
  await showKeys();
}

const {gpus, examples, labs} = await ask("catalogue");
const gpuOptions = () => Object.entries(gpus).map(([value, title]) => h("option", {value, title}, value));
byId("gpu").append(...gpuOptions());
byId("second-gpu").append(h("option", {value: ""}, "no other"), ...gpuOptions());
byId("example").append(h("optgroup", {label: "Examples"}, examples.map(name => h("option", {}, name))),
  h("optgroup", {label: "Labs"}, Object.entries(labs).map(([value, title]) => h("option", {value}, title))));
const last = localStorage.getItem("example");
if (examples.includes(last) || last in labs) byId("example").value = last;
byId("example").onchange = () => open(byId("example").value);
byId("gpu").onchange = showKeys;
byId("shown-gpu").onchange = () => showView(shownView);
byId("change").oninput = () => byId("change").setCustomValidity("");
byId("change-form").onsubmit = event => { event.preventDefault(); takeChange(); };
byId("run").onclick = run;
byId("grade").onclick = grade;
byId("stop").onclick = () => ask("stop", {});
await open(byId("example").value);
