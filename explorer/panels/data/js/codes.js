// "Categories and blanks": for each column, whether its values are codes, and which mean a blank.

import { h } from "../../kit/js/dom.js";
import { setOptions } from "./choices.js";

/** @typedef {import("./offers.js").Host} Host */
/** @typedef {string | number} Mark */

const MOST_COLUMNS = 60;

/**
 * What was typed, as values: "0, n/a" is a number and a word.
 * @param {string} text
 * @returns {Mark[]}
 */
function marksIn(text) {
  const words = text.split(",").map((word) => word.trim());
  return words.filter(Boolean).map((word) => (String(Number(word)) === word ? Number(word) : word));
}

/**
 * The controls for each feature's column and the class's. There are none without such columns.
 * @param {Host} host
 */
export function codeRows(host) {
  const { roles, previews } = host.get("sheet");
  /** @type {string[]} */
  const headings = (previews.features ?? previews.nodes)?.headings ?? [];
  const { categorical = [], missing = {} } = host.settings.options;
  /** @type {string[]} */
  const used = [...(roles.features ?? []), roles.label].filter(Boolean);

  /** @type {string[]} */
  const listed = [categorical]
    .flat()
    .map((pick) => (Number.isInteger(pick) ? headings.at(pick) : pick));
  const isByColumn = typeof missing === "object" && !Array.isArray(missing);
  /** @type {Record<string, Mark | Mark[]>} */
  const blanks = isByColumn ? missing : Object.fromEntries(used.map((name) => [name, missing]));

  /** @param {string} heading */
  function categoryBox(heading) {
    const isListed = listed.includes(heading);
    const isText = !isListed && (heading === roles.label || roles.categorical?.includes(heading));
    const others = listed.filter((other) => other !== heading);
    const next = isListed ? others : [...others, heading];
    const box = h("input", {
      type: "checkbox",
      checked: isListed || isText,
      disabled: isText || !host.live,
      "aria-label": `Take ${heading} as categories`,
      "data-key": `categories ${heading}`,
      onchange: () => setOptions(host, { categorical: next.length ? next : undefined }),
    });
    return h("label.ex-note", {}, box, "categories");
  }

  /** @param {string} heading */
  function blankField(heading) {
    /** @param {Event} event */
    const change = (event) => {
      const marks = marksIn(/** @type {HTMLInputElement} */ (event.target).value);
      const all = Object.entries({ ...blanks, [heading]: marks.length === 1 ? marks[0] : marks });
      const given = all.filter(([, own]) => [own].flat().length > 0);
      setOptions(host, { missing: given.length ? Object.fromEntries(given) : undefined });
    };
    const field = h("input.ex-button", {
      type: "text",
      value: Object.hasOwn(blanks, heading) ? [blanks[heading]].flat().join(", ") : "",
      disabled: !host.live,
      title: "Such as 0, or -99, unknown",
      "aria-label": `Values of ${heading} that mean blank`,
      "data-key": `blank ${heading}`,
      onchange: change,
    });
    return h("label.ex-note", {}, "blank if", field);
  }

  return used
    .slice(0, MOST_COLUMNS)
    .map((heading) =>
      h("div", {}, h("b", { title: heading }, heading), categoryBox(heading), blankField(heading)),
    );
}
