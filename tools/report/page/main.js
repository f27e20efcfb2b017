// Puts the sections together for one kernel at a time.
const overview = [
  data.warnings.length > 0 && h("section", {id: "warnings"},
    h("h2", {}, "Warnings"), data.warnings.map(text => h("p", {class: "failed"}, text))),
  data.program && programSection()].filter(Boolean);

// A page that frames this one can ask for one section, as in "report.html#only=stepper".
const only = /^#only=(\w+)$/.exec(location.hash)?.[1];
document.body.classList.toggle("framed", only !== undefined);

function showSeries(series) {
  const drawings = [];
  const sections = [verdictSection, sourceSection, rooflineSection, memorySection, energySection, occupancySection,
    chipSection, timelineSection, stepperSection];
  const wanted = sections.filter(make => !only || make.name === `${only}Section`);
  document.querySelector("main").replaceChildren(...only ? [] : overview,
    ...wanted.map(make => make(series, draw => drawings.push(draw))));
  document.title = `${series.kernel} on ${gpu.name}`;
  window.onresize = () => drawings.forEach(draw => draw());
  window.onresize();
  const [, , file, line] = series.advice.find(advice => advice[3] > 0) ?? [];
  chooseLine(`${file}:${line}`);
}

fill(document.querySelector("nav"), {}, [h("b", {}, "Heddle"),
  [...overview.map(one => one.id), "verdict", "source", "roofline", "memory", "energy", "occupancy", "chip", "timeline", "stepper"].map(
    id => h("a", {href: `#${id}`}, capital(id))),
  data.series.length > 1 && h("select", {"aria-label": "Kernel", onchange: event => showSeries(data.series[event.target.selectedIndex])},
    data.series.map(one => h("option", {}, `${percent(one.cycles / data.cycles)}  ${one.kernel}, ${shape(one.grid)} blocks`)))]);
if (data.series.length > 0) showSeries(data.series[0]);
else document.querySelector("main").append(...overview, h("section", {}, "No kernel was launched."));
