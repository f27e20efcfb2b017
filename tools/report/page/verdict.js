// What decided the time, and what to do about it.
function verdictSection(series) {
  const figure = (value, name) => h("div", {class: "muted"}, h("b", {style: "color:var(--ink)"}, value), name);
  const meters = rows => h("div", {class: "meters"}, rows.slice(0, 7).map(([name, share, colour, title]) =>
    [h("span", {title}, name), bar([[share, colour]]), h("span", {}, percent(share))]));
  const stalled = sum(series.stalls);
  const stalls = series.stalls.map((cycles, reason) =>
    [stallName(reason), cycles / stalled, stallColour(reason), stallMeaning(reason)]).sort((a, b) => b[1] - a[1]);
  const advice = series.advice.map(([topic, text, file, line]) => h("li", {},
    h("b", {}, topic),
    line > 0 && h("a", {href: "#source", onclick: () => chooseLine(`${file}:${line}`)}, lineName(series, file, line)),
    " ", text, line > 0 && h("code", {}, colouredSource(lineText(series, file, line).trim()))));
  // A buffer's name may be any word, so it is set apart from the sentence.
  const [PASSED, FAILED, SKIPPED] = range(3);
  const notes = wanted => data.notes.filter(([status]) => status === wanted).map(([, name, text]) =>
    name && text.startsWith(`${name} `) ? [h("code", {class: "name"}, `‘${name}’`), text.slice(name.length)] : text);
  const [waves, lastWave] = series.waves;
  const launches = series.launches > 1 ? `${commas(series.launches)} launches, each ` : "";

  return h("section", {id: "verdict"},
    h("h1", {}, `${series.kernel} on ${gpu.description}`),
    series.wholeName !== series.kernel &&
      h("details", {class: "muted"}, h("summary", {}, "The whole name"), h("code", {}, series.wholeName)),
    h("p", {class: "muted"},
      `${launches}${shape(series.grid)} blocks of ${shape(series.block)} threads, running ${series.isa}`,
      data.tools && ` from ${data.tools}`, `. This GPU is ${gpu.trust}.`, gpu.sustained && ` ${gpu.sustained}`,
      data.sampled < 1 && ` Sampled: the counts by line are of the ${percent(data.sampled)} that was timed.`,
      data.leftOut > 0 && ` ${counted(data.leftOut, "other kernel")} did not fit in this report.`),
    notes(FAILED).map(text => h("p", {class: "failed"}, text)),
    h("p", {class: "verdict"}, series.verdict),
    h("div", {class: "figures"},
      figure(duration(series.cycles), `${commas(series.cycles)} cycles`),
      series.flops > 0 && figure(flopRate(series.flops, series.cycles), "of arithmetic"),
      figure(energyAmount(series.energy.joules), `at ${commas(series.energy.watts)} W`),
      figure(short(series.instructions), `${terms.warp} instructions`),
      figure(series.ipc.toFixed(2), `IPC per ${terms.core}`),
      figure(percent(series.threadInstructions / (series.laneSlots || 1)), "of lanes active"),
      series.slots > 0 && figure(percent(series.slots), "of slots filled"),
      figure(percent(series.occupancy.achieved), "occupancy"),
      figure(rounded(waves), waves > 1 && lastWave < 1 ? `waves, the last ${percent(lastWave)} full` : "waves"),
      sum(series.local) > 0 && figure(size(sum(series.local)), "to and from local memory"),
      figure(`${rounded(perNanosecond(series.memory.read + series.memory.written, series.cycles))} GB/s`, "of DRAM")),
    h("div", {class: "columns"},
      h("div", {}, h("h3", {}, "Share of peak"),
        meters(series.loads.map(([name, share], at) => [name.replace(/^the /, ""), share, at ? "#8fb0e0" : ACCENT]))),
      h("div", {}, h("h3", {}, `Where ${terms.warp}s stalled`), meters(stalls))),
    h("h3", {}, "Advice"),
    advice.length ? h("ul", {class: "advice"}, advice) : h("p", {}, "No line stands out as wasteful."),
    notes(PASSED).map(text => h("p", {class: "muted"}, "Check passed: ", text, ".")),
    notes(SKIPPED).map(text => h("p", {class: "muted"}, "Check skipped: ", text, ".")));
}
