// Which features the links depend on, with error bars. See importance.py.

import { extent, scale } from "../../kit/js/chart.js";
import { count, h } from "../../kit/js/dom.js";
import { shorten } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";

/** @param {number} value */
const written = (value) =>
  value
    .toFixed(3)
    .replace(/^-(?=.*[1-9])/, "−")
    .replace("-", "");

/**
 * @param {import("../../kit/js/host.js").Host} host
 * @param {number} height
 */
export function importancePicture(host, height) {
  const about = h("span.ex-note");

  /**
   * @param {any} pen
   * @param {number} width
   * @param {number} tall
   */
  function draw(pen, width, tall) {
    const found = host.get("importance");
    about.textContent = "";
    if (!found?.names) {
      const waiting = host.live ? "Working…" : "Measuring importance needs a kernel.";
      const words = found?.whyNot ?? waiting;
      pen.text(words, width / 2, tall / 2, { anchor: "middle", fill: "muted" });
      return picture.describe(words);
    }
    const { names, auc_drop: drops, low, high, nOthers } = found;
    const more = nOthers ? `. ${count(nOthers, "more feature")} left out` : "";
    about.textContent = `${found.method}, which scores ${written(found.auc)} over five splits with them all${more}`;
    const [left, line] = [150, Math.min(30, (tall - 22) / names.length)];
    const [least, most] = extent([0, 0.001], low, high);
    const x = scale(least, most, left + 62, width - 14);
    pen.line(x(0), 2, x(0), names.length * line + 4, { stroke: "muted" });
    pen.text("0", x(0), names.length * line + 13, { anchor: "middle", fill: "muted", size: 11 });
    const lines = names.map((/** @type {string} */ name, /** @type {number} */ row) => {
      const y = 3 + (row + 0.5) * line;
      pen.text(shorten(name, 20), left, y, { anchor: "end", whole: name });
      pen.text(written(drops[row]), left + 50, y, { anchor: "end", fill: "muted" });
      pen.line(x(low[row]), y, x(high[row]), y, { stroke: "ink", width: 1.5 });
      pen.dot(x(drops[row]), y, 4, { fill: low[row] > 0 ? "ink" : "paper", stroke: "ink" });
      return `${name} ${written(drops[row])}`;
    });
    picture.describe(`The link AUC lost without each feature: ${lines.join(", ")}.`);
  }

  const title = "Held-out link AUC lost without each feature";
  const picture = new Picture(host, { name: "importance", title, height, basis: 420, draw });
  picture.head.append(about);
  host.follow(["importance"], () => picture.el.hidden || picture.redraw());
  return picture;
}
