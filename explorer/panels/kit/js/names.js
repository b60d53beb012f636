// Shows the whole of any name that is cut short, when it is pointed at, touched or focused.

import { h } from "./dom.js";

/** What a list's arrow and padding take. */
const ARROW_WIDTH = 26;

/** @param {HTMLElement} panel */
export function showWholeNames(panel) {
  const tip = h("div.ex-whole", { hidden: true, "aria-hidden": "true" });
  panel.append(tip);
  /** @param {Event} event */
  function show({ target }) {
    const isOwn = target instanceof Element && target.closest(".ex-panel") === panel;
    tip.textContent = isOwn ? wholeText(target) : "";
    tip.hidden = !tip.textContent;
    if (!isOwn || tip.hidden) return;
    const [at, frame] = [target, panel].map((el) => el.getBoundingClientRect());
    const left = Math.min(at.left - frame.left, frame.width - tip.offsetWidth - 4);
    Object.assign(tip.style, { left: `${left}px`, top: `${at.bottom - frame.top + 2}px` });
  }
  for (const type of ["pointerover", "focusin"]) panel.addEventListener(type, show);
  for (const type of ["pointerleave", "focusout", "change"]) {
    panel.addEventListener(type, () => tip.toggleAttribute("hidden", true));
  }
}

/**
 * The text that the element has in full, or "" if all of it is on show.
 * @param {Element} el
 */
function wholeText(el) {
  if (el instanceof HTMLSelectElement) {
    const text = el.selectedOptions[0]?.text ?? "";
    const ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = getComputedStyle(el).font;
    return (ruler?.measureText(text).width ?? 0) > el.clientWidth - ARROW_WIDTH ? text : "";
  }
  const whole = el.closest("[data-whole]")?.getAttribute("data-whole");
  if (whole) return whole;
  const isCut = el.scrollWidth > el.clientWidth && getComputedStyle(el).textOverflow === "ellipsis";
  return isCut ? (el.textContent ?? "") : "";
}
