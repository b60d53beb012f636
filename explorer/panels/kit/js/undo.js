// Undo and Redo. The kernel keeps the history: see history.py. With no kernel, only the view's own
// settings can change, and their history is kept here.

import { button, h } from "./dom.js";

/** @typedef {import("./host.js").Host} Host */

/** @param {Host} host */
export function undoButtons(host) {
  /** @type {Record<string, object[]>} */
  const stacks = { undo: [], redo: [] };
  /** @type {string | false} The settings that are being dragged or typed, which make one step. */
  let run = false;
  let isStepping = false;

  /**
   * @param {string} way
   * @param {string} other
   */
  const step = (way, other) => () => {
    if (host.live) return host.request(way);
    stacks[other].push({ ...host.ui });
    [isStepping, run] = [true, false];
    host.set(stacks[way].pop());
    isStepping = false;
    refresh();
  };
  const buttons = {
    undo: button("Undo", step("undo", "redo"), { title: "Take back your last change" }),
    redo: button("Redo", step("redo", "undo"), { title: "Make that change again" }),
  };
  function refresh() {
    for (const [way, el] of Object.entries(buttons)) {
      el.disabled = host.live ? !host.status?.[way] : !stacks[way].length;
    }
  }

  host.on("edit", (/** @type {string | false} */ names) => {
    if (host.live || isStepping) return;
    if (!names || names !== run) stacks.undo.push({ ...host.ui });
    [run, stacks.redo] = [names, []];
    refresh();
  });
  host.follow(["status"], refresh);
  onGesture(host, (isDrag) => {
    run = false;
    host.act("gesture", { is_drag: isDrag });
  });
  const canEdit = Object.keys(host.ui).some((name) => name in host.about.edits);
  return h("span.ex-joined", { hidden: !host.live && !canEdit }, Object.values(buttons));
}

/**
 * A slider sends values alone, so the kernel is told where one drag ends and the next begins.
 * @param {Host} host
 * @param {(isDrag: boolean) => void} listener Told whether it is a drag of one of the ipywidgets.
 */
function onGesture(host, listener) {
  /** @param {Event} event */
  const report = ({ type, target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest(".ex-panel") !== host.root.closest(".ex-panel")) return;
    const isOnSlider = Boolean(target.closest(".widget-slider"));
    if (type === "pointerdown" || isOnSlider === (type === "keydown")) {
      listener(isOnSlider && type === "pointerdown");
    }
  };
  for (const type of ["pointerdown", "keydown", "focusin"]) {
    document.addEventListener(type, report, true);
    host.on("close", () => document.removeEventListener(type, report, true));
  }
}
