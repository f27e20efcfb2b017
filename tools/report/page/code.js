// Source beside machine code, with what each line cost.
function instructionsOf(series) {
  series.byPc ??= new Map(series.code.map(
    ([pc, text, file, line, operations, executions, issues, lanes, conflicts, requests, stalls, frame, picojoules]) =>
      [pc, {pc, text, file, line, operations, executions, issues, lanes, conflicts, requests, stalls, frame, picojoules}]));
  return series.byPc;
}

const labelsOf = series => new Map(series.labels);

// The instructions of each source line.
function linesOf(series) {
  const lines = new Map();
  for (const one of instructionsOf(series).values()) {
    const key = `${one.file}:${one.line}`;
    if (!lines.has(key)) lines.set(key, []);
    lines.get(key).push(one);
  }
  return lines;
}

// Brings the one that stalled most into view.
function markRows(pane, isChosen) {
  for (const row of pane.querySelectorAll("tr[data-line]")) row.classList.toggle("chosen", isChosen(row));
  const [worst] = [...pane.querySelectorAll(".chosen")].sort((a, b) => b.dataset.stalls - a.dataset.stalls);
  const offset = worst && worst.offsetTop - pane.scrollTop;
  if (offset < 30 || offset > pane.clientHeight - 30) pane.scrollTop = worst.offsetTop - pane.clientHeight / 2;
}

function chooseLine(key) {
  for (const pane of document.querySelectorAll("#source .panes .pane")) markRows(pane, row => row.dataset.line === key);
}

function sourceSection(series) {
  const lines = linesOf(series);
  const stallsOf = members => range(data.stalls.length).map(reason => sum(members.map(one => one.stalls[reason])));
  const stalled = sum([...lines.values()].map(members => sum(stallsOf(members))));

  function listing(title, entries) {
    const longest = largest(entries.map(({members = []}) => sum(stallsOf(members)))) || 1;
    const head = [["Execs", 48, `Instructions that ${terms.warp}s executed`],
      ["Lanes", 42, `Active, of ${series.lanes}`], ["Confl.", 46, `Bank conflicts: extra passes through ${terms.shared}`],
      ["Trans.", 46, "Memory transactions"], ["Stalls", 64, "Time spent waiting to issue it"], ["", 38], [title]];
    const row = ({heading, label, key, number, text, members = [], isFolded, pc, stack}) => {
      if (heading !== undefined) return h("tr", {class: "file"}, h("td", {colspan: head.length}, heading));
      if (label) return h("tr", {}, h("td", {colspan: head.length - 1}), h("td", {class: "text builtin label"}, `${label}:`));
      const total = name => sum(members.map(one => one[name]));
      const runs = sum(members.filter(one => isFolded || one.operations > 0).map(one => one.executions));
      const lanes = total("lanes") / total("executions");
      const stalls = stallsOf(members);
      return h("tr", {"data-line": key, "data-stalls": sum(stalls), "data-pc": pc, title: stack,
        class: runs && !isFolded ? undefined : "idle", onclick: () => chooseLine(key)},
        h("td", {title: commas(runs)}, runs > 0 && short(runs)),
        h("td", {class: lanes < 0.75 * series.lanes ? "warn" : undefined}, runs > 0 && Math.round(lanes)),
        h("td", {class: "warn"}, total("conflicts") > 0 && short(total("conflicts"))),
        h("td", {}, total("requests") > 0 && short(total("requests"))),
        h("td", {}, sum(stalls) > 0 && bar(stalls.map((cycles, reason) => [cycles / longest, stallColour(reason),
          `${(100 * cycles / stalled).toFixed(1)}% of all stalls: ${stallMeaning(reason)}`]))),
        h("td", {class: "number"}, number), h("td", {class: "text"}, text));
    };
    return h("div", {class: "pane"}, h("table", {class: "listing code"}, headings(head), entries.map(row)));
  }

  // A file that could not be read still has its lines' counts.
  const source = series.files.flatMap((file, index) => {
    const used = [...lines.values()].filter(([one]) => one.file === index).map(([one]) => one.line);
    if (!file.name && !used.some(line => lines.get(`${index}:${line}`).some(one => one.issues > 0))) return [];
    const numbers = [...new Set([...Object.keys(file.lines).map(Number), ...used])].sort((a, b) => a - b);
    return numbers.length === 0 ? [] : [{heading: file.name || "No source line"}, ...numbers.map(number =>
      ({key: `${index}:${number}`, number: number || "", text: colouredSource(file.lines[number] ?? ""), members: lines.get(`${index}:${number}`)}))];
  });
  const labels = labelsOf(series);
  const machine = [...instructionsOf(series).values()].flatMap(one => [
    ...labels.has(one.pc) ? [{label: labels.get(one.pc)}] : [],
    {key: `${one.file}:${one.line}`, number: one.pc, text: colouredMachineCode(one.text), members: [one],
      isFolded: one.operations === 0, pc: one.pc, stack: inlineStack(series, one)}]);

  return section("source", "Source and machine code",
    "Click a line to see its instructions. A stall is charged to the instruction that waited, which for a load is the " +
    "first to use it. Grey instructions never ran, or take no turn of their own.",
    legend(stallEntries(series)),
    h("div", {class: "panes"}, listing("Source", source), listing(series.isa.toUpperCase(), machine)),
    inlinedCalls(series));
}
