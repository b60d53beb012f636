// Colouring the nodes by a column. See columns.py.

import { h, legend, number } from "./dom.js";
import { clusterStyle } from "./graph.js";
import { RAMP, shade } from "./ramp.js";

/**
 * @typedef {object} Column
 * @property {string | null} key Null for the user's own values.
 * @property {string} name
 * @property {ArrayLike<number>} values Numbers, or indices into `categories`.
 * @property {string[] | null} categories
 * @property {Float32Array} shades For numbers, from 0 to 1.
 * @property {number[]} ticks
 */
/** @typedef {{colour: string, shape?: string, opacity?: number, hollow?: boolean}} Style */

const MOST_IN_LEGEND = 14;

/**
 * The column that the setting asks for, if it has arrived, or null for the panel's own colours.
 * @param {import("./host.js").Host} host
 * @returns {Column | null}
 */
export function chosenColumn(host) {
  const wanted = host.ui.colour_by;
  if (wanted === null) return null;
  const key = typeof wanted === "string" ? wanted : null;
  const sent = [...(host.get("columns")?.ahead ?? []), host.get("column")];
  return sent.find((column) => column?.key === key) ?? null;
}

/**
 * @param {Column} column
 * @param {number} row
 * @returns {Style}
 */
export function columnStyle({ values, categories, shades }, row) {
  if (categories) return values[row] >= 0 ? clusterStyle(values[row]) : { colour: "faint" };
  return { colour: shades[row] >= 0 ? shade(shades[row]) : "faint" };
}

/**
 * @param {Column} column
 * @param {number} row
 */
export function columnWords({ name, values, categories }, row) {
  return `${name}: ${categories ? (categories[values[row]] ?? "none") : number(values[row])}`;
}

/** @param {Column} column */
export function columnKey({ categories, ticks }) {
  if (categories) {
    const shown = categories.slice(0, MOST_IN_LEGEND);
    const key = legend(shown.map((name, at) => ({ label: name, ...clusterStyle(at) })));
    if (categories.length > shown.length)
      key.append(`and ${categories.length - shown.length} more`);
    return key;
  }
  const style = `background: linear-gradient(to right, ${RAMP.map((rgb) => `rgb(${rgb})`)})`;
  const numbers = ticks.map((tick) => h("span", {}, number(tick)));
  const title = "Shades go by rank, so half of the nodes lie on each side of the middle";
  return h("div.ex-legend.ex-scale", { title }, h("span", { style }), h("span", {}, numbers));
}
