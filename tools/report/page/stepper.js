// One warp, an instruction at a time: which lanes run, where the others wait, what they hold, and what memory they touch.
function stepperSection(series) {
  if (!series.followed) return notFollowed("stepper", "Stepper");
  const {warp, block, moreSteps} = series.followed;
  const code = instructionsOf(series);
  const lanesOf = hex => range(series.lanes).filter(lane => BigInt(`0x${hex}`) >> BigInt(lane) & 1n);
  const accessOf = ([global, shared, width, passes, requests, kind, buffer, start, addresses]) =>
    ({global, shared, width, passes, requests, kind, buffer, start, addresses: valuesOf(series, addresses).map(Number)});
  const steps = series.followed.steps.map(([pc, cycle, running, active, parked, reads, writes, access]) =>
    ({pc, cycle, running, active, parked, reads, writes, access: access && accessOf(access)}));
  if (steps.length === 0) return section("stepper", "Stepper", `${capital(terms.warp)} ${warp} ran nothing in the recorded cycles.`);

  const strip = classOf => h("div", {class: "lanes"}, range(series.lanes).map(lane => h("span", {class: classOf(lane)}, lane)));
  const placeOf = pc => `instruction ${pc}` + (code.get(pc)?.line ? ` (${lineName(series, code.get(pc).file, code.get(pc).line)})` : "");
  // "0–7, 16"
  const runs = lanes => lanes.filter(lane => !lanes.includes(lane - 1)).map(start => {
    let end = start;
    while (lanes.includes(end + 1)) ++end;
    return end > start ? `${start}–${end}` : start;
  }).join(", ");

  // For each piece of `bytes` bytes that is touched, by its number, the lanes that touch it.
  function pieces({width, addresses}, lanes, bytes) {
    const found = new Map();
    for (const lane of lanes) {
      const address = addresses[lane];
      for (let piece = Math.floor(address / bytes); piece * bytes < address + width; ++piece)
        found.set(piece, [...found.get(piece) ?? [], lane]);
    }
    return found;
  }

  function banks(access) {
    const {shared, width, passes} = access;
    const lanes = lanesOf(shared);
    const words = [...pieces(access, lanes, 4)];
    // Only lanes that go in the same phase can clash.
    const phaseOf = lane => Math.floor(lane * Math.ceil(width / 4) / gpu.banks);
    return [h("h3", {}, `Banks of ${terms.shared}: a box is a word, with a lane that wants it`),
      h("div", {class: "banks", style: `grid-template-columns:repeat(${gpu.banks}, minmax(0, 1fr))`}, range(gpu.banks).map(bank => {
        const wanted = words.filter(([word]) => word % gpu.banks === bank);
        const phases = wanted.flatMap(([, users]) => [...new Set(users.map(phaseOf))]);
        return h("div", {class: new Set(phases).size < phases.length ? "clash" : undefined}, h("b", {}, bank),
          wanted.map(([word, users]) => h("span", {title: `Byte ${4 * word}: lanes ${runs(users)}`}, users[0], users.length > 1 && "+")));
      })),
      passes > 0 && h("p", {}, `${counted(lanes.length, "lane")} of ${counted(width, "byte")} take ${counted(passes, "pass", "es")}.`)];
  }

  function sectors(access) {
    const {global, width, requests} = access;
    const lanes = lanesOf(global);
    const touched = pieces(access, lanes, gpu.sectorBytes);
    const perLine = gpu.lineBytes / gpu.sectorBytes;
    const lines = [...pieces(access, lanes, gpu.lineBytes).keys()].sort((a, b) => a - b);
    return [h("h3", {}, `Lines of global memory: a box is a sector of ${gpu.sectorBytes} bytes, with the lanes that want it`),
      h("div", {class: "sectors"}, lines.map(line => h("div", {}, `+${commas((line - lines[0]) * gpu.lineBytes)}`,
        h("div", {}, range(perLine).map(at => h("span", {}, runs(touched.get(line * perLine + at) ?? []))))))),
      h("p", {}, `${counted(lanes.length, "lane")} of ${counted(width, "byte")} touch ${counted(touched.size, "sector")}`,
        requests > 0 && `, in ${counted(requests, "transaction")}`, ".")];
  }

  function waiting(step, at) {
    if (!gpu.masksByCode) {
      return step.parked.length === 0 ? h("p", {class: "muted"}, "None: every live lane is on this path.") : step.parked.map(([pc, hex]) => {
        const lanes = lanesOf(hex);
        return [h("div", {}, `At ${placeOf(pc)}`), strip(lane => lanes.includes(lane) ? "parked" : undefined)];
      });
    }
    // The code itself saves and restores the mask, so the way back is read from the steps to come.
    const running = BigInt(`0x${step.running}`);
    const next = steps.slice(at).find(later => BigInt(`0x${later.running}`) & ~running);
    if (!next) return h("p", {class: "muted"}, "None: no lane that is off in EXEC comes back in these steps.");
    const lanes = lanesOf((BigInt(`0x${next.running}`) & ~running).toString(16));
    return [h("div", {}, `Off in EXEC until ${placeOf(next.pc)}`), strip(lane => lanes.includes(lane) ? "parked" : undefined)];
  }

  const codeRow = (isChosen, number, text) =>
    h("tr", {class: isChosen ? "chosen" : undefined}, h("td", {class: "number"}, number), h("td", {class: "text"}, text));
  const codePane = rows => h("div", {class: "pane"}, h("table", {class: "listing code"}, rows));

  // An instruction that the compiler gave no line is shown under the latest that had one.
  function sourceAround(at) {
    const own = steps.slice(0, at + 1).map(step => code.get(step.pc)).findLast(one => one?.line > 0) ??
      [...code.values()].find(one => one.line > 0);
    if (!own) return [];
    const lines = range(7).map(row => Math.max(own.line - 3, 1) + row).filter(line => line in series.files[own.file].lines);
    return [h("h3", {}, lineName(series, own.file, own.line)), lines.length > 0 && codePane(lines.map(line =>
      codeRow(line === own.line && own.pc === steps[at].pc, line, colouredSource(lineText(series, own.file, line)))))];
  }

  function codeAround(pc) {
    const all = [...code.values()];
    const first = Math.max(all.findIndex(one => one.pc >= pc) - 4, 0);
    const labels = labelsOf(series);
    return [h("h3", {}, series.isa.toUpperCase()), codePane(all.slice(first, first + 10).flatMap(one => [
      labels.has(one.pc) && codeRow(false, "", h("span", {class: "builtin"}, `${labels.get(one.pc)}:`)),
      codeRow(one.pc === pc, one.pc, colouredMachineCode(one.text))]).filter(Boolean).slice(0, 10))];
  }

  const [listing, state, table, where] = [h("div"), h("div"), h("div", {id: "registers"}), h("span", {id: "step"})];
  const styles = {"Values as their types": "", "As integers": "i", "As floats": "f", "As bits": "h"};
  const style = h("select", {"aria-label": "How values are shown", onchange: () => show(shown)},
    Object.keys(styles).map(name => h("option", {}, name)));
  const control = slider("Step", steps.length - 1, 0, show);
  let shown = 0;
  function show(at) {
    control.value = shown = Math.max(0, Math.min(steps.length - 1, at));
    const step = steps[shown];
    const [running, active] = [lanesOf(step.running), lanesOf(step.active)];
    where.textContent = `Step ${commas(shown + 1)} of ${commas(steps.length)}, cycle ${commas(step.cycle)}`;
    listing.replaceChildren(h("div", {}, sourceAround(shown), codeAround(step.pc)));
    table.replaceChildren(registerTable(series, steps, shown, styles[style.value]));
    state.replaceChildren(h("div", {},
      h("h3", {id: "active"}, `Active lanes: ${active.length} of ${series.lanes}`),
      strip(lane => active.includes(lane) ? "on" : running.includes(lane) ? "guarded" : undefined),
      h("h3", {}, "Lanes that wait to reconverge"), waiting(step, shown),
      step.access && [step.access.shared !== "0" && banks(step.access), step.access.global !== "0" && sectors(step.access)]));
  }
  const seek = wanted => show(Math.max(0, steps.findIndex((step, at) => at > shown && wanted(step))) || shown);
  const button = (name, onclick) => h("button", {onclick}, name);
  show(0);

  return section("stepper", "Stepper",
    `${capital(terms.warp)} ${warp} of block ${block}.` + (moreSteps ? " The recording ends early; choose other cycles with --record from=N,to=N." : ""),
    h("div", {class: "controls"}, button("Back", () => show(shown - 1)), button("Forward", () => show(shown + 1)),
      button("Next line", () => seek(step => code.get(step.pc)?.line > 0 && code.get(step.pc).line !== code.get(steps[shown].pc)?.line)),
      button("Next access", () => seek(step => step.access)),
      button("Next change of lanes", () => seek(step => step.running !== steps[shown].running)), control, where),
    legend([["active", ACCENT], ["on this path, but its guard is false", "#bcd3f4"], ["waiting", "#f0b24a"], ["off", "#e9edf3"]]),
    h("div", {class: "stepper"}, listing, state),
    h("div", {class: "controls"}, h("h3", {}, "Registers, memory and variables"), style), table);
}
