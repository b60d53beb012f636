// A button for each panel that can take the network. The chosen one opens beneath.

import { revealBeneath } from "../../kit/js/beneath.js";
import { h } from "../../kit/js/dom.js";
import { refill } from "./choices.js";

export function onward(host) {
  if (host.get("offline")) return h("p.ex-note", {}, "Opening another panel needs a kernel.");
  const el = h("div.ex-onward", { role: "group", "aria-label": "Open the network in another panel" });
  const open = (name) => {
    const isOpen = name === host.settings.panel;
    host.set({ panel: isOpen ? null : name });
    if (!isOpen) revealBeneath(host);
  };

  const show = () => refill(el, host.get("scene")?.panels.map(({ name, words, hint, fits }) =>
    h("button.ex-button", {
      type: "button", title: `ex.${name}`, "data-key": name, disabled: !fits || !host.live,
      "aria-pressed": String(host.settings.panel === name), onclick: () => open(name),
    }, h("b", {}, `${words}\u00a0↓`), h("span", {}, fits ? hint : "Needs features"))));
  host.watch(["scene", "settings"], show);
  host.on("live", show);
  return el;
}
