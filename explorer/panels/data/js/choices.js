// Drop-down lists, and changes to the arguments with which the files are read.

import { h } from "../../kit/js/dom.js";

/** Change some of the loader's arguments. `undefined` returns one to its default. */
export function setOptions(host, changes) {
  const entries = Object.entries({ ...host.wanted.options, ...changes });
  host.set({ options: Object.fromEntries(entries.filter(([, value]) => value !== undefined)) });
}

/** A labelled list of [words, value] pairs. A value that the list lacks is added to it. */
export function choice(host, label, pairs, value, onchange, fullLabel = label) {
  if (!pairs.some(([, known]) => known === value)) pairs = [[value === undefined ? "Choose…" : String(value), value], ...pairs];
  const list = h("select.ex-button", { "data-key": fullLabel, "aria-label": fullLabel, disabled: !host.live },
    pairs.map(([words, known]) => h("option", { selected: known === value }, words)));
  list.addEventListener("change", () => onchange(pairs[list.selectedIndex][1]));
  return h("label.ex-choice", {}, h("span", {}, label), list);
}

/** Replace an element's children. The focus stays with the control that has the same data-key. */
export function refill(el, ...children) {
  const key = el.contains(document.activeElement) && document.activeElement.dataset.key;
  el.replaceChildren(...children.flat(Infinity).filter(Boolean));
  const refocus = () => [...el.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key)?.focus();
  if (!key) return;
  refocus();
  // Chromium at times refuses the focus to a control that it has not yet drawn.
  if (document.activeElement === document.body) requestAnimationFrame(() => document.activeElement === document.body && refocus());
}
