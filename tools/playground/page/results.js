// What a run or a grading came to.
import {h} from "./elements.js";

const rounded = value => Number(value.toPrecision(3)).toLocaleString("en-US", {maximumSignificantDigits: 3});
const percent = share => `${Math.round(100 * share)}%`;
const scaled = (step, ...units) => value => {
  let at = 0;
  for (; value >= step && at + 1 < units.length; ++at) value /= step;
  return rounded(value) + units[at];
};
const count = scaled(1000, "", "k", "M", "G");

// A name, how to find it, how to write it, and whether less is better.
const FIGURES = [
  ["Time", run => run.total.time_us, scaled(1000, " µs", " ms", " s"), true],
  ["Energy", run => 1e6 * run.total.energy.total_j, scaled(1000, " µJ", " mJ", " J"), true],
  ["Warp instructions", run => run.total.warp_instructions, count, true],
  ["Lanes active", run => run.total.counters.simt_efficiency, percent, false],
  ["Occupancy", run => run.launch?.occupancy.achieved ?? 0, percent, false],
  ["Bank conflicts", run => run.total.counters["shared.bank_conflicts"], count, true],
  ["Memory transactions", run => run.total.counters["l1.requests"], count, true],
  ["L2 hit rate", run => run.total.counters["l2.hit_rate"], percent, false],
  ["DRAM traffic", run => run.total.counters["dram.read_bytes"] + run.total.counters["dram.write_bytes"],
    scaled(1024, " B", " KiB", " MiB", " GiB"), true],
];

function change(now, before, write, isLessBetter) {
  if (write(now) === write(before)) return h("td", {className: "change muted"}, "same");
  const share = before > 0 && write !== percent && ` ${now > before ? "+" : "−"}${rounded(100 * Math.abs(now / before - 1))}%`;
  return h("td", {className: `change ${now < before === isLessBetter ? "better" : "worse"}`},
    now > before ? "▲" : "▼", share, h("span", {className: "muted"}, ` from ${write(before)}`));
}

function figures(runs, earlier) {
  return h("table", {id: "figures"},
    h("tr", {}, h("th"), runs.map(run => [h("th", {}, run.gpu), h("th", {className: "change"}, earlier[run.gpu] && "Since the last run")])),
    FIGURES.map(([name, valueOf, write, isLessBetter]) => h("tr", {}, h("th", {}, name), runs.map(run => [
      h("td", {}, write(valueOf(run))),
      earlier[run.gpu] ? change(valueOf(run), valueOf(earlier[run.gpu]), write, isLessBetter) : h("td")]))));
}

function verdict(run) {
  const messages = run.messages.replaceAll(/^heddle: /gm, "").trim();
  const passes = run.output.split("\n").filter(line => line.startsWith("Passed:"));
  const outcome = !run.report ? "did not run to its end" : run.status === 0 ? "" : "failed a check";
  return h("div", {className: `card ${outcome ? "failed" : ""}`},
    h("h3", {}, run.launch ? `${run.launch.kernel} on ${run.gpu}` : run.gpu, outcome && ` ${outcome}`),
    run.launch && h("p", {className: "verdict"}, run.launch.bottleneck),
    messages && h("pre", {}, messages),
    passes.map(line => h("p", {className: "better"}, line)));
}

// `earlier` has the run before, by GPU.
export function resultView(runs, earlier) {
  const finished = runs.filter(run => run.report);
  return h("div", {className: "page"}, runs.map(verdict), finished.length > 0 && figures(finished, earlier),
    runs.filter(run => run.output).map(run =>
      h("details", {}, h("summary", {}, `What ${run.gpu} printed, and the whole summary`), h("pre", {}, run.output))));
}

export function gradeView({result, credit, output, bugs, figure, achieved, bound, starter, gpu, problems}) {
  const row = (name, value, isGood) => h("tr", {}, h("th", {}, name), h("td", {className: isGood ? "better" : "worse"}, value));
  const number = text => Number(text).toLocaleString("en-US", {maximumSignificantDigits: 6});
  return h("div", {className: "page"},
    h("div", {id: "mark", className: `card ${result}`},
      h("h3", {}, result === "passed" ? "Passed" : "Not yet"),
      h("p", {className: "verdict"}, result === "passed" ? "Your answer is right, and within its bounds." : `So far it earns ${percent(credit)}.`),
      problems && h("pre", {}, problems)),
    h("table", {id: "figures"}, row("Output, on random inputs", output, output === "right"), row("Bugs", bugs, bugs === "none"),
      figure && [h("tr", {}, h("th", {}, `${figure} on ${gpu}`), h("td", {}, number(achieved))),
        h("tr", {}, h("th", {}, "Its bound"), h("td", {}, number(bound))),
        starter && h("tr", {}, h("th", {}, "The starter's"), h("td", {}, number(starter)))]));
}
