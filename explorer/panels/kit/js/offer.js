// Keeps a copy of the user's work in this browser, and offers earlier copies to a new panel.

import { Copies } from "./copies.js";
import { button, h } from "./dom.js";
import { notebookOf } from "./internals.js";
import { belongsTo, isPanelKey, keyOf, placeOf } from "./places.js";
import { stateOf } from "./saving.js";

/** @typedef {import("./host.js").Host} Host */
/** @typedef {import("./copies.js").Copy & {key: string}} Found */

const KEEP_AFTER_MS = 300;
const copies = new Copies(() => localStorage, isPanelKey);

/**
 * Results that arrive by themselves are no work of the user's.
 * @param {any} state
 */
const workIn = (state) => JSON.stringify({ ...state, results: null });

/**
 * @param {Host} host
 * @param {HTMLElement} stage
 */
export function restoreOffer(host, stage) {
  const id = host.model.get("comm_id");
  const notebook = notebookOf(host.model);
  const fresh = workIn(stateOf(host));
  const offer = h("p.ex-notice.ex-offer", { hidden: true });
  const noRoom = "This browser has no room for a copy of your work. Press Save to keep it.";
  const unkept = h("p.ex-note", { hidden: true }, noRoom);
  /** @type {import("./places.js").Place | undefined} */
  let place;
  /** @type {Found[] | undefined} */
  let restoring;
  let hasCopy = false;
  let timer = 0;

  function keep() {
    timer = 0;
    const state = stateOf(host);
    if (!place || (workIn(state) === fresh && !hasCopy)) return;
    hasCopy = true;
    unkept.hidden = copies.keep(keyOf(place), { id, time: Date.now(), state });
  }

  /** Earlier work, newest first. Copies that hold the same state come as one list. */
  function earlierWork() {
    const cells = Array.from(notebook?.model?.cells ?? [], (cell) => cell.id);
    const found = copies
      .keys()
      .filter((key) => place && belongsTo(key, place, cells))
      .flatMap((key) => copies.read(key).map((copy) => ({ ...copy, key })))
      .filter((copy) => copy.id !== id)
      .sort((a, b) => b.time - a.time);
    const byState = Map.groupBy(found, ({ state }) => workIn(state));
    byState.delete(fresh);
    return [...byState.values()];
  }

  /** @param {Found[]} same */
  function forget(same) {
    for (const copy of same) copies.forget(copy.key, copy.id);
    show();
  }

  function show() {
    const work = earlierWork();
    const times = work.map(([{ time }]) =>
      new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" }),
    );
    const options = times.map((time) => h("option", {}, time));
    const menu = h("select.ex-button", { "aria-label": "Which copy" }, options);
    const restore = () => {
      restoring = work[menu.selectedIndex];
      host.upload("restore", {}, new Blob([JSON.stringify(restoring[0].state)]));
    };
    offer.replaceChildren(
      ...(work.length > 1
        ? [`This browser kept ${work.length} copies of your work.`, menu]
        : [`This browser kept your work from ${times[0]}.`]),
      host.kernelButton("Restore my work", restore),
      button("Forget it", () => forget(work[menu.selectedIndex])),
    );
    offer.hidden = !work.length;
  }

  function followRename() {
    if (!place) return;
    for (const key of copies.keys()) {
      const other = placeOf(key);
      if (other?.notebook === place.notebook && other.notebook !== notebook.path) {
        copies.move(key, keyOf({ ...other, notebook: notebook.path }));
      }
    }
    place.notebook = notebook.path;
  }

  const touched = () => {
    if (!timer) timer = window.setTimeout(keep, KEEP_AFTER_MS);
  };
  host.on("placed", (/** @type {HTMLElement} */ panel) => {
    panel.addEventListener("ex-touched", touched); // here, or in a panel beneath
    findPlace();
  });
  host.watch(["settings", "ui", "status"], touched);
  host.on("live", keep);
  window.addEventListener("pagehide", keep);
  notebook?.pathChanged?.connect(followRename);
  host.on("close", () => {
    keep();
    window.removeEventListener("pagehide", keep);
    notebook?.pathChanged?.disconnect(followRename);
  });
  // A copy goes only once the kernel has taken it, and the panel's own copy then holds it.
  host.on("refused", () => {
    restoring = undefined;
  });
  host.on("restored", () => {
    if (restoring) forget(restoring);
    restoring = undefined;
    keep();
  });

  // Two panels from one call in one cell differ only in their order, which needs the page.
  const { cell, call } = host.about;
  stage.dataset.origin = `${cell} ${call}`;
  function findPlace() {
    const stages = (stage.closest(".jp-Cell") ?? document).querySelectorAll(".ex-stage");
    const twins = [...stages].filter(
      (el) => el.getAttribute("data-origin") === stage.dataset.origin,
    );
    place = {
      notebook: notebook?.path ?? location.pathname,
      cell,
      call,
      twin: twins.indexOf(stage),
    };
    show();
  }
  return h("div.ex-earlier", {}, offer, unkept);
}
