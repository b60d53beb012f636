// Clusters against the column that the nodes are coloured by. See plotting/crosstab.py.

import { chosenColumn } from "./colouring.js";
import { count, h, number } from "./dom.js";
import { shorten } from "./graph.js";

const [MOST_ROWS, MOST_COLUMNS] = [20, 9];

/**
 * @param {import("./host.js").Host} host
 * @returns {{el: HTMLElement, show: (labels: ArrayLike<number> | undefined, nameOf: (cluster: number) => string) => void}}
 */
export function crosstab(host) {
  const el = h("div.ex-crosstab");

  /**
   * @param {ArrayLike<number> | undefined} labels
   * @param {(cluster: number) => string} nameOf
   */
  function show(labels, nameOf) {
    const ahead = host.get("columns")?.ahead ?? [];
    /** @type {any} */
    const column = chosenColumn(host) ?? ahead.find((/** @type {any} */ c) => c.key === "labels");
    if (!labels || column?.values.length !== labels.length) {
      const hint = "Choose a column under Colour, to count each cluster's nodes by it.";
      return el.replaceChildren(h("p.ex-note", {}, hint));
    }
    const { values, categories } = column.groups ?? column;
    const byValue = Map.groupBy(Array.from(labels).keys(), (node) => values[node]);
    const largest = [...byValue].sort(([, a], [, b]) => b.length - a.length);
    const rank = (/** @type {number} */ code) => (code < 0 ? Infinity : code);
    const shown = largest.slice(0, MOST_COLUMNS).sort(([a], [b]) => rank(a) - rank(b));
    const groups = shown.map(([code, nodes]) => ({ name: categories[code] ?? "none", nodes }));
    const rest = largest.slice(MOST_COLUMNS);
    if (rest.length) {
      groups.push({ name: count(rest.length, "other"), nodes: rest.flatMap(([, nodes]) => nodes) });
    }
    const k = new Set(Array.from(labels)).size;
    const rows = Array.from({ length: Math.min(k, MOST_ROWS) }, (_, cluster) => {
      const counts = groups.map(({ nodes }) => nodes.filter((n) => labels[n] === cluster).length);
      const size = counts.reduce((a, b) => a + b);
      const cells = counts.map((n) =>
        h("td", { style: `--share: ${(55 * n) / size}%` }, number(n)),
      );
      return h("tr", {}, heading(nameOf(cluster), "row"), cells);
    });
    const part = k > MOST_ROWS ? `, for the first ${MOST_ROWS} clusters` : "";
    const title = h("caption", {}, `Nodes by ${column.name}${part}. Colour chooses the column.`);
    const headings = groups.map(({ name }) => heading(name, "col"));
    el.replaceChildren(h("table", {}, title, h("tr", {}, heading("", "col"), headings), rows));
  }
  return { el, show };
}

/**
 * @param {string} whole
 * @param {string} scope
 */
function heading(whole, scope) {
  const words = shorten(whole, 16);
  return whole ? h("th", { scope, "data-whole": words !== whole && whole }, words) : h("td");
}
