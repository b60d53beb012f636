// A panel's state, put together in the browser so that it outlives the kernel. See state.py.

import { button, download, h } from "./dom.js";

const PREFIX = "explorer:";

function stateText(host) {
  const { format, panel } = host.about;
  const settings = { ...host.settings, ...host.ui };
  return JSON.stringify({ ...format, panel, settings, network: host.model.get("ex_own") ?? null });
}

export function save(host) {
  const name = `${host.about.slug}.json`;
  if (host.live && host.get("own")?.fingerprint) host.act("download", { name });
  else download(name, [stateText(host)]);
}

/** Keep a copy of the user's work in this browser, and offer the last copy to a new panel. */
export function restoreOffer(host, el) {
  const offer = h("p.ex-notice.ex-offer", { hidden: true });
  const fresh = stateText(host);
  let key, timer;
  const keep = () => {
    const text = stateText(host);
    if (!key || text === fresh) return;
    try {
      localStorage.setItem(key, JSON.stringify({ time: Date.now(), text }));
    } catch {
      // Storage is full or switched off. Save still works.
    }
  };
  const touched = () => {
    timer ??= setTimeout(() => ((timer = undefined), keep()), 300);
  };
  host.on("touched", touched);
  host.on("close", keep);
  host.on("live", keep);
  host.watch(["settings", "ui"], touched);

  // The key needs the panel's place on the page, which it has only once it is attached.
  const placed = new ResizeObserver(() => {
    if (!el.isConnected) return;
    placed.disconnect();
    key = keyOf(host, el);
    const kept = read(key);
    if (!kept || kept.text === fresh) return;
    const when = new Date(kept.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const restore = () => {
      host.upload("restore", {}, new Blob([kept.text]));
      offer.hidden = true;
    };
    const forget = () => {
      localStorage.removeItem(key);
      offer.hidden = true;
    };
    offer.append(`This browser kept your work from ${when}.`, button("Restore my work", restore), button("Forget it", forget));
    offer.hidden = false;
  });
  placed.observe(el);
  return offer;
}

/** The same for a panel made by the same call in the same cell, in any session. */
function keyOf(host, el) {
  const cell = el.closest(".jp-Cell");
  const place = cell?.dataset.windowedListIndex ?? "";
  const siblings = [...(cell ?? document).querySelectorAll(".ex-stage")];
  return `${PREFIX}${host.about.made} ${place}.${siblings.indexOf(el)}`;
}

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}
