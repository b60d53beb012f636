// What to do next when the files have not given a network, and the choices that are in force.

import { h } from "../../kit/js/dom.js";
import { refill } from "./choices.js";
import { offerButton } from "./offers.js";

/** @typedef {import("./offers.js").Host} Host */
/** @typedef {import("./offers.js").Offer} Offer */

const READ_AGAIN = { words: "Read again", action: "reread" };
const SAVED = {
  gone: "This network comes from a saved state. Upload its files again to choose other columns.",
  changed: "This is the network as it was read or saved. Its files no longer read the same.",
};

/** @param {string} text */
const note = (text) => h("span.ex-note", {}, text);

/**
 * It sits under the error.
 * @param {Host} host
 */
export function question(host) {
  const el = h("div.ex-row.ex-question", {
    role: "group",
    "aria-label": "What next",
    hidden: true,
  });
  /** @param {Offer} offer */
  const plain = (offer) => offerButton(host, offer);
  /** @param {Offer} offer */
  const answer = (offer) => offerButton(host, offer, { class: "ex-button ex-primary" });

  function contents() {
    const { files, failed, saved, answers, notJoinedTo, wayBack } = host.get("sheet");
    const previous = note("The network below is still the previous one.");
    const lone = !files.edges && (files.nodes ?? files.features);
    if (failed) return [answers.map(answer), plain(READ_AGAIN), plain(wayBack), previous];
    if (lone) {
      const name = lone.split("/").at(-1);
      const words = notJoinedTo
        ? `${name} does not seem to be about the nodes of ${notJoinedTo}. Add its own edges, or:`
        : `Now add the edges that go with ${name}.`;
      return [h("span", { role: "status" }, words), answers.map(answer), previous];
    }
    if (saved === "gone") return [note(SAVED.gone)];
    if (saved === "changed") return [note(SAVED.changed), plain(READ_AGAIN)];
    if (!files.edges || host.settings.example === "yours") return [];
    const show = { words: "Show my network", set: { example: "yours" } };
    return [note("An example is on screen, in place of your files."), plain(show)];
  }

  function show() {
    if (!host.get("sheet")) return;
    refill(el, contents());
    el.hidden = !el.children.length;
  }
  host.watch(["sheet", "settings"], show);
  host.on("live", show);
  return el;
}

/**
 * A button to take back each choice. It sits under the files.
 * @param {Host} host
 */
export function inForce(host) {
  const el = h("div.ex-row.ex-in-force", { hidden: true });
  /** @param {Offer} choice */
  const chip = (choice) =>
    offerButton(
      host,
      { ...choice, words: `${choice.words} ✕` },
      { class: "ex-button ex-chip", title: "Take back this choice" },
    );

  function show() {
    const sheet = host.get("sheet");
    if (!sheet) return;
    const { choices, saved } = sheet;
    refill(el, choices.length > 0 && !saved && [note("Your choices:"), choices.map(chip)]);
    el.hidden = !el.children.length;
  }
  host.watch(["sheet"], show);
  host.on("live", show);
  return el;
}
