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
  /** @type {string[]} */
  const used = [...(roles.features ?? []), roles.label].filter(Boolean);

  /** @returns {string[]} */
  const listed = () =>
    (host.wanted.options.categorical ?? []).map((/** @type {Mark} */ pick) =>
      typeof pick === "number" ? headings.at(pick) : pick,
    );

  /** @returns {Record<string, Mark | Mark[]>} */
  function blanks() {
    const { missing = {} } = host.wanted.options;
    const isByColumn = typeof missing === "object" && !Array.isArray(missing);
    return isByColumn ? missing : Object.fromEntries(used.map((name) => [name, missing]));
  }

  /** @param {string} heading */
  function categoryBox(heading) {
    const isListed = listed().includes(heading);
    const isText = !isListed && (heading === roles.label || roles.categorical?.includes(heading));
    /** @param {Event} event */
    const change = (event) => {
      const all = listed().filter((other) => other !== heading);
      if (/** @type {HTMLInputElement} */ (event.target).checked) all.push(heading);
      setOptions(host, { categorical: all.length ? all : undefined });
    };
    const box = h("input", {
      type: "checkbox",
      checked: isListed || isText,
      disabled: isText || !host.live,
      "aria-label": `Take ${heading} as categories`,
      "data-key": `categories ${heading}`,
      onchange: change,
    });
    return h("label.ex-note", {}, box, "categories");
  }

  /** @param {string} heading */
  function blankField(heading) {
    const field = h("input.ex-button", {
      type: "text",
      value: Object.hasOwn(blanks(), heading) ? [blanks()[heading]].flat().join(", ") : "",
      disabled: !host.live,
      title: "Such as 0, or -99, unknown",
      "aria-label": `Values of ${heading} that mean blank`,
      "data-key": `blank ${heading}`,
    });
    field.addEventListener("input", () => field.classList.add("ex-typing"));
    const commit = () => {
      if (!field.classList.contains("ex-typing")) return;
      field.classList.remove("ex-typing");
      const marks = marksIn(/** @type {HTMLInputElement} */ (field).value);
      const all = Object.entries({ ...blanks(), [heading]: marks.length === 1 ? marks[0] : marks });
      const given = all.filter(([, own]) => [own].flat().length > 0);
      setOptions(host, { missing: given.length ? Object.fromEntries(given) : undefined });
    };
    field.addEventListener("blur", commit);
    // JupyterLab keeps Enter from causing a "change".
    field.addEventListener(
      "keydown",
      (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && commit(),
    );
    return h("label.ex-note", {}, "blank if", field);
  }

  return used
    .slice(0, MOST_COLUMNS)
    .map((heading) =>
      h("div", {}, h("b", { title: heading }, heading), categoryBox(heading), blankField(heading)),
    );
}
