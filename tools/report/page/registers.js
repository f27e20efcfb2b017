// The stepper's table: what each lane holds in the registers of one instruction, and in the source's variables.
function valuesOf(series, number) {
  const text = series.followed.values[number];
  if (!text.includes("+")) return text ? text.split(" ").map(bits => BigInt(`0x${bits}`)) : [];
  const [first, step] = text.split("+").map(bits => BigInt(`0x${bits}`));
  return range(series.lanes).map(lane => BigInt.asUintN(64, first + step * BigInt(lane)));
}

// A register has no type. Where neither the source nor the instruction gives one, bits that make a modest float are
// taken for that.
function valueText(bits, kind, words) {
  const view = new DataView(new ArrayBuffer(8));
  view.setBigUint64(0, bits, true);
  const real = words === 2 ? view.getFloat64(0, true) : view.getFloat32(0, true);
  const whole = BigInt.asIntN(32 * words, bits);
  // The leading digits of an address would only widen the table.
  const isAddress = words === 2 && (kind === "p" || (kind === "?" && bits >> 40n > 0n && bits >> 47n === 0n));
  if (isAddress && bits > 0xffffffn) return `…${bits.toString(16).slice(-6)}`;
  if (kind === "?") {
    const isSmall = whole < 1n << 28n && whole > -(1n << 22n);
    kind = isSmall ? "i" : Math.abs(real) > 1e-9 && Math.abs(real) < 1e12 ? "f" : "h";
  }
  if (kind === "f") return Number.isNaN(real) ? "nan" : Number.isFinite(real) ? String(Number(real.toPrecision(5))) : real > 0 ? "inf" : "-inf";
  return kind === "i" ? String(whole) : kind === "u" ? String(bits) : `0x${bits.toString(16)}`;
}

const hasLane = (hex, lane) => (BigInt(`0x${hex}`) >> BigInt(lane) & 1n) === 1n;

// The latest value that each lane gave each variable, up to and including that step.
function variablesAt(series, steps, last) {
  const variables = new Map();
  for (const step of steps.slice(0, last + 1)) {
    for (const [, type, number, name] of [...step.reads, ...step.writes]) {
      if (!name) continue;
      const known = variables.get(name)?.values ?? [];
      variables.set(name, {type, values: valuesOf(series, number).map((bits, lane) => hasLane(step.active, lane) ? bits : known[lane])});
    }
  }
  return variables;
}

// `style` is a kind of valueText to use for everything, or nothing.
function registerTable(series, steps, at, style) {
  const step = steps[at];
  const lanes = range(series.lanes);
  const heading = text => h("tr", {class: "group"}, h("th", {}, text), h("td", {colspan: series.lanes}));
  const row = (label, textOf, isOn) => h("tr", {}, h("th", {}, label),
    lanes.map(lane => h("td", {class: isOn(lane) ? undefined : "idle"}, textOf(lane))));
  const cells = ([kind, words], values) => lane => values[lane] === undefined ? "·" :
    kind === "m" ? String(values[0] >> BigInt(lane) & 1n) : valueText(values[lane], style || kind, +words);
  const isActive = lane => hasLane(step.active, lane);
  const registers = (title, list) => list.length > 0 && [heading(title), list.map(([name, type, number, variable]) => {
    const values = valuesOf(series, number);
    const label = variable ? [h("b", {}, variable), ` ${name}`] : name;
    return values.length > 0 ? row(label, cells(type, values), isActive) :
      h("tr", {}, h("th", {}, label), h("td", {colspan: series.lanes, class: "later"}, "comes back from memory later"));
  })];

  function memory({global, shared, width, kind, buffer, start, addresses}) {
    const rowOf = (hex, where, first) => hex !== "0" &&
      row(`byte of ${where}`, lane => hasLane(hex, lane) ? addresses[lane] - first : "·", lane => hasLane(hex, lane));
    return [heading(`${["Loads", "Stores", "Updates"][kind]} ${counted(width, "byte")}`),
      rowOf(global, buffer.replace(/^buffer /, "") || "memory", start), rowOf(shared, terms.shared, 0)];
  }

  const variables = [...variablesAt(series, steps, at)];
  return h("table", {class: "registers"}, h("tr", {}, h("th", {}, "Lane"), lanes.map(lane => h("td", {class: "number"}, lane))),
    registers("Reads", step.reads), step.access && memory(step.access), registers("Writes", step.writes),
    variables.length > 0 && [heading("Variables"),
      variables.map(([name, {type, values}]) => row(h("b", {}, name), cells(type, values), () => true))]);
}
