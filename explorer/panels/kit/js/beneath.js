// The views of the panels above and beneath this one. Each has code of its own, so they meet in the page.

import { calm } from "./motion.js";

/** @typedef {import("./host.js").Host} Host */

/** @param {Element | null | undefined} panel */
function hostOf(panel) {
  /** @type {(Element & {host?: Host}) | null | undefined} */
  const stage = panel?.querySelector(":scope > .ex-stage");
  return stage?.host;
}

/** @param {Host} host */
export function hostBeneath(host) {
  return hostOf(host.root.closest(".ex-panel")?.querySelector(":scope > .ex-beneath > .ex-panel"));
}

/**
 * The view whose saved file holds this one's work too.
 * @param {Host} host
 * @returns {Host}
 */
export function topHost(host) {
  const above = hostOf(host.root.closest(".ex-beneath")?.parentElement);
  return above ? topHost(above) : host;
}

/**
 * Scroll to the panel beneath as it opens, or a press would seem to do nothing.
 * @param {Host} host
 */
export function revealBeneath(host) {
  const box = host.root.closest(".ex-panel")?.querySelector(":scope > .ex-beneath");
  if (!box) return;
  const scroll = () => box.scrollIntoView({ block: "start", behavior: calm() ? "auto" : "smooth" });
  const grown = new ResizeObserver(() => box.querySelector(".ex-stage") && scroll());
  grown.observe(box);
  // It grows as its results come, and is followed until the user does anything else.
  for (const type of ["pointerdown", "keydown", "wheel"]) {
    window.addEventListener(type, () => grown.disconnect(), { once: true, capture: true });
  }
  host.on("close", () => grown.disconnect());
}
