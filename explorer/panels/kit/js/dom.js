// Elements and small controls. Strings become text nodes, so users' text never becomes markup.

/** h("p.note", {title: "..."}, "text", child). Attributes named on... are listeners. */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const el = document.createElement(name);
  el.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) el.addEventListener(key.slice(2), value);
    else if (value !== false && value != null) el.setAttribute(key, value === true ? "" : value);
  }
  el.append(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return el;
}

export function button(label, onclick, attributes = {}) {
  return h("button.ex-button", { type: "button", onclick, ...attributes }, label);
}

/** A labelled range input. `.show(value, max)` moves it without calling `oninput`. */
export function slider(label, { min = 0, max = 1, step = 1, value = min, format = String, oninput }) {
  const input = h("input", { type: "range", min, max, step, value, "aria-label": label });
  const readout = h("span.ex-readout", { "aria-hidden": "true" });
  const el = h("label.ex-slider", {}, h("span", {}, label), input, readout);
  el.input = input;
  el.show = (to, newMax) => {
    if (newMax !== undefined) input.max = newMax;
    input.value = to;
    input.setAttribute("aria-valuetext", (readout.textContent = format(to)));
  };
  input.addEventListener("input", () => {
    el.show(input.valueAsNumber);
    oninput(input.valueAsNumber);
  });
  el.show(value);
  return el;
}

/** A row of buttons of which one is pressed. `options` maps each value to its words. */
export function switcher(label, options, onchange) {
  const buttons = Object.entries(options).map(([value, words]) =>
    button(words, () => onchange(value), { "data-value": value }),
  );
  const el = h("div.ex-switcher", { role: "group", "aria-label": label }, buttons);
  el.show = (value) => buttons.forEach((b) => b.setAttribute("aria-pressed", b.dataset.value === String(value)));
  return el;
}

/** Legend entries: {label, colour, dash} for a line, or {label, colour, shape} for a mark. */
export function legend(entries) {
  const glyphs = { circle: "●", square: "■", up: "▲", diamond: "◆", down: "▼", ring: "○", dotted: "◌" };
  const key = ({ colour, dash, shape }) =>
    h(shape ? "span" : `span.ex-key${dash ? ".ex-dashed" : ""}`,
      { style: `color: var(--ex-${colour})`, "aria-hidden": "true" }, glyphs[shape]);
  return h("div.ex-legend", {}, entries.map((entry) => h("span", {}, key(entry), h("span.ex-short", {}, entry.label))));
}

/** Parts that stay out of sight until their heading is pressed. */
export function fold(label, ...children) {
  return h("details.ex-drawer", {}, h("summary", {}, label), h("div.ex-folded", {}, children));
}

const PLAIN = new Intl.NumberFormat("en", { maximumFractionDigits: 12 });

/** A number to three significant figures, with whole numbers kept whole. */
export function number(value, digits = 3) {
  if (value == null || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const size = Math.abs(value);
  const text =
    size !== 0 && (size < 1e-3 || size >= 1e9)
      ? Number(value.toPrecision(digits)).toExponential().replace("e+", "e")
      : PLAIN.format(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
  return text.replace(/^-/, "−");
}

export function count(n, noun, plural = `${noun}s`) {
  return `${PLAIN.format(n)} ${n === 1 ? noun : plural}`;
}

export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

export function download(name, parts) {
  const href = URL.createObjectURL(new Blob(parts));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
