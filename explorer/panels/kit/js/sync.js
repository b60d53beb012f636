// Keeps the browser's copy of the channels true to the kernel's. Updates get lost in three ways:
//
// - anywidget drops those that come while a widget's code is slow to load. See internals.js.
// - When a kernel connects, JupyterLab asks it for every widget's state, and applies the answer
//   over any updates that came meanwhile.
// - Some hosts, such as Colab, deliver none from a worker's thread. They do deliver a reply.
//
// So stage.py stamps each channel. The view asks for the stamps as it opens, and whenever work goes
// quiet, and the stale channels are sent again.

import { isClosed, listenPastAnywidget } from "./internals.js";

const QUIET_MS = 400;
/** One panel's worker can set another to work, so a view that has missed an update tells the rest. */
const MISSED = "ex-missed";

export async function renderInStep(widget, { model, el }) {
  if (model.get("ex_offline")) return widget.render({ model, el });
  // A view takes time to load. Meanwhile its widget may have been closed, or its kernel restarted.
  if (isClosed(model)) return;
  await listenPastAnywidget(model);
  let close, timer, poll, isAsking = false;
  const start = () => {
    if (!close && model.get("ex_about") && model.get("ex_ui")) close = widget.render({ model, el, ended });
  };
  const newest = {};
  const stamp = (name) => model.get(`at_${name}`);
  const mend = () => {
    const stale = Object.keys(newest).filter((name) => stamp(name) < newest[name]);
    if (stale.length && ask(model, "resend", { names: stale })) window.dispatchEvent(new Event(MISSED));
  };
  // One question at a time, or they would pile up behind a long cell.
  const askForStamps = () => (isAsking ||= ask(model, "stamps", {}));
  const listen = () => {
    clearTimeout(poll);
    if (model.get("ex_status")?.busy) poll = setTimeout(askForStamps, QUIET_MS);
  };
  const note = (name, seen) => {
    newest[name] = Math.max(newest[name] ?? 0, seen);
    if (stamp(name) >= newest[name]) return;
    clearTimeout(timer);
    timer = setTimeout(mend, QUIET_MS);
  };
  for (const name of model.get("channels")) {
    note(name, stamp(name));
    model.on(`change:at_${name}`, () => (note(name, stamp(name)), start(), listen()));
  }
  model.on("msg:custom", ({ kind, stamps }) => {
    if (kind !== "stamps") return;
    isAsking = false;
    Object.entries(stamps).forEach((entry) => note(...entry));
    listen();
  });
  window.addEventListener(MISSED, askForStamps);
  const ended = !askForStamps();
  start();
  return () => ([timer, poll].forEach(clearTimeout), window.removeEventListener(MISSED, askForStamps), close?.());
}

/** Send a request, and say whether it went. Sending throws once the widget's kernel has ended. */
function ask(model, action, args) {
  try {
    model.send({ action, arguments: args });
    return true;
  } catch {
    return false;
  }
}
