// The row under a graph: find by name, colour by a column, and what is selected.

import { chosenColumn, columnKey } from "./colouring.js";
import { button, count, h } from "./dom.js";
import { nameOf } from "./graph.js";
import { folded, search } from "./search.js";

/** @typedef {import("./lens.js").Lens} Lens */

const MOST_SUGGESTED = 12;
const MOST_LISTED = 3;

export class Tools {
  /** @type {Lens[]} The graphs that these tools act on. They show the same nodes. */
  lenses = [];
  /** @type {number[]} The nodes that match what is being typed. */
  matches = [];
  #host;
  #ownColours;
  #suggestions = h("datalist", { id: `ex-${Math.random().toString(36).slice(2)}` });
  #status = h("span.ex-note.ex-selected", { role: "status" });
  #clear;
  #menu;
  #key = h("div.ex-column-key");
  /** @type {unknown[]} */
  #listed = [];

  /**
   * @param {import("./host.js").Host} host
   * @param {string} ownColours What the menu calls the panel's own colours.
   */
  constructor(host, ownColours) {
    this.#host = host;
    this.#ownColours = ownColours;
    this.input = h("input.ex-button.ex-find", {
      type: "search",
      placeholder: "Find by name",
      "aria-label": "Find nodes by name",
      list: this.#suggestions.id,
      autocomplete: "off",
      oninput: host.guard((/** @type {InputEvent} */ event) => this.#typed(event)),
      onkeydown: host.guard((/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter" && !event.shiftKey) this.#take();
      }),
    });
    this.#clear = button("Clear", () => host.set({ selection: [] }), {
      "aria-label": "Clear the selection",
    });
    this.#menu = h("select.ex-button", {
      "aria-label": "Colour by",
      onchange: () => host.set({ colour_by: JSON.parse(this.#menu.value) }),
    });
    this.el = h(
      "div.ex-graph-tools",
      {},
      host.shows("selection") && [this.input, this.#suggestions],
      host.shows("colour_by") && h("label.ex-note", {}, "Colour ", this.#menu),
      this.#status,
      this.#clear,
      this.#key,
    );
    for (const channel of ["columns", "column"]) host.watch([channel], () => this.refresh());
    host.on("ui", () => this.refresh());
    host.on("live", () => this.refresh());
  }

  refresh() {
    this.#listColumns();
    const lens = this.#lens;
    const [selected, rows] = [lens?.selected ?? [], this.#host.ui.selection];
    const names = selected.slice(0, MOST_LISTED).map((node) => nameOf(lens?.graph, node));
    const some = rows.length === names.length ? names.join(", ") : count(rows.length, "node");
    const words = this.input.value.trim()
      ? `${count(this.matches.length, "match", "matches")}${this.matches.length ? ". Enter selects." : ""}`
      : rows.length
        ? `Selected: ${some}`
        : "";
    if (this.#status.textContent !== words) this.#status.textContent = words;
    this.#clear.hidden = !rows.length;
  }

  get #lens() {
    return this.lenses.find((lens) => lens.graph);
  }

  #listColumns() {
    const host = this.#host;
    const [columns, column] = [host.get("columns"), chosenColumn(host)];
    const listed = [columns, column, host.live, host.ui.colour_by];
    if (!columns || listed.every((item, at) => item === this.#listed[at])) return;
    this.#listed = listed;
    const ready = new Set([...columns.ahead, host.get("column")].map((sent) => sent?.key));
    /** @type {[string | null, string][]} */
    const entries = [[columns.own, this.#ownColours], ...columns.menu];
    const options = entries.map(([key, words], at) => {
      const disabled = at > 0 && !host.live && !ready.has(key);
      return h("option", { value: JSON.stringify(key), disabled }, words);
    });
    this.#menu.replaceChildren(...options);
    this.#menu.value = JSON.stringify(column ? (column.key ?? 0) : host.ui.colour_by);
    if (this.#menu.selectedIndex < 0) {
      const unlisted = column && h("option", { disabled: true }, column.name);
      if (unlisted) this.#menu.append(unlisted);
      this.#menu.selectedIndex = unlisted ? options.length : 0;
    }
    this.#key.replaceChildren(column ? columnKey(column) : "");
  }

  #search() {
    const graph = this.#lens?.graph;
    if (!graph) return { found: [], meant: [] };
    graph.folded ??= Array.from({ length: graph.n }, (_, node) => folded(nameOf(graph, node)));
    return search(graph.folded, this.input.value);
  }

  /** @param {InputEvent} event */
  #typed({ inputType }) {
    const isPicked = [undefined, "insertReplacementText"].includes(inputType);
    if (isPicked && this.input.value) return this.#take();
    this.#show(this.#search().found);
  }

  #take() {
    const { meant } = this.#search();
    if (!meant.length) return;
    this.input.value = "";
    this.#show([]);
    this.#lens?.select(meant);
    for (const lens of this.lenses) lens.frame(meant);
  }

  /** @param {number[]} matches */
  #show(matches) {
    this.matches = matches;
    const names = matches.slice(0, MOST_SUGGESTED).map((node) => nameOf(this.#lens?.graph, node));
    this.#suggestions.replaceChildren(...names.map((value) => h("option", { value })));
    for (const lens of this.lenses) lens.picture.redraw();
    this.refresh();
  }
}
