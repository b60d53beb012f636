// Undo and Redo. The kernel keeps the history: see history.py. With no kernel, only the view's own
// settings can change, and their history is kept here.

import { button, h } from "./dom.js";

/** @typedef {import("./host.js").Host} Host */

const MOVES = ["pointermove", "wheel", "keydown", "change"];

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
  const el = h(
    "span.ex-joined.ex-undo",
    { hidden: !host.live && !canEdit },
    Object.values(buttons),
  );
  el.addEventListener("click", (/** @type {MouseEvent} */ event) => event.detail && holdStill(el));
  return el;
}

/**
 * A step can add or remove a line above the buttons. They stay under the pointer until it leaves,
 * or the user does anything else.
 * @param {HTMLElement} el
 */
function holdStill(el) {
  const style = el.parentElement?.parentElement?.style; // that of the footer's own box
  if (!style || style.paddingTop) return;
  const [y, { left, right, top, bottom }] = [el.offsetTop, el.getBoundingClientRect()];
  let isPointedAt = true;
  /** @param {any} event */
  const moved = ({ type, x, y }) => {
    isPointedAt &&= type === "pointermove" && x >= left && x <= right && y >= top && y <= bottom;
  };
  const hold = () => {
    style.paddingTop = style.marginTop = "";
    if (isPointedAt && el.isConnected) {
      const gap = y - el.offsetTop;
      style.paddingTop = `${Math.max(gap, 0)}px`;
      style.marginTop = `${Math.min(gap, 0)}px`;
      requestAnimationFrame(hold);
    } else for (const type of MOVES) window.removeEventListener(type, moved, true);
  };
  for (const type of MOVES) window.addEventListener(type, moved, true);
  hold();
}

/**
 * A slider sends values alone, so the kernel is told where one drag ends and the next begins.
 * @param {Host} host
 * @param {(isDrag: boolean) => void} listener Told whether it is a drag of one of the ipywidgets.
 */
function onGesture(host, listener) {
  let isPressed = false;
  /** @param {Event} event */
  const report = ({ type, target }) => {
    if (type.startsWith("pointer")) isPressed = type === "pointerdown";
    // JupyterLab moves the focus about as it activates a cell, which may be well into a drag.
    if (isPressed ? type === "focusin" : type.startsWith("pointer")) return;
    if (!(target instanceof Element)) return;
    if (target.closest(".ex-panel") !== host.root.closest(".ex-panel")) return;
    const isOnSlider = Boolean(target.closest(".widget-slider"));
    if (type === "pointerdown" || isOnSlider === (type === "keydown")) {
      listener(isOnSlider && type === "pointerdown");
    }
  };
  for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "focusin"]) {
    document.addEventListener(type, report, true);
    host.on("close", () => document.removeEventListener(type, report, true));
  }
}
