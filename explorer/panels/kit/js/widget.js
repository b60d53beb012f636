// The frame round every view: its alerts, its footer, and its life in the page.

import { h } from "./dom.js";
import { fitToProjector } from "./fit.js";
import { footer } from "./footer.js";
import { gridControls } from "./grid.js";
import { Host } from "./host.js";
import { watchKernel } from "./kernel.js";
import { claimKeys } from "./keys.js";
import { showWholeNames } from "./names.js";
import { restoreOffer } from "./offer.js";

export function widget(mount) {
  return {
    render({ model, el, ended }) {
      const host = new Host(model, h("div.ex-pictures"));
      el.classList.add("ex-stage", `ex-${host.about.slug}`);
      el.setAttribute("role", "group");
      el.setAttribute("aria-label", host.about.title);
      const offline = host.get("offline");
      el.host = host;
      // The copy that the top panel keeps holds the work of those beneath.
      el.append(offline ? gridControls(host, offline) : host.about.path ? "" : restoreOffer(host, el), ...alerts(host, el), host.root, footer(host));
      if (!offline) {
        watchKernel(host, ended);
        claimKeys(host);
        tendControls(host, el);
      }
      host.guard(mount)(host);
      host.act("shown", { view: host.id });
      host.on("placed", (panel) => {
        fitToProjector(host, panel);
        showWholeNames(panel);
        // Only JupyterLab's outputs are known to panel.css, which hides the still picture.
        host.act("still", { is_hidden: Boolean(panel.closest(".jp-OutputArea-child")) });
      });
      host.whenPlaced(el);
      return () => host.close();
    },
  };
}

function alerts(host, el) {
  const error = h("p.ex-error", { role: "alert", hidden: true });
  const gone = h("p.ex-notice", { role: "alert", hidden: true },
    "The kernel has gone. What is on screen still plays, and Save still keeps your work. " +
    "Run the cell again, and the new panel will offer it back.");
  const stale = h("p.ex-notice", { role: "status", hidden: true },
    "The work ended before these settings had a result. Any faded picture is from earlier settings.");
  const note = h("p.ex-notice.ex-news", { role: "status", hidden: true });
  const show = (message) => {
    error.hidden = !message;
    error.textContent = message ?? "";
  };
  let shown = null;
  host.on("error", show);
  host.on("live", () => (gone.hidden = host.live));
  host.watch(["status"], (status) => {
    if (status.error !== shown) show((shown = status.error));
    el.dataset.state = status.busy ? "busy" : "idle";
    el.classList.toggle("ex-behind", status.busy && status.behind);
    stale.hidden = !el.classList.toggle("ex-stale", !status.answered && (status.stopped || status.failed || !host.live));
    note.hidden = !(note.textContent = status.note);
  });
  return [gone, error, stale, note];
}

/** Give the ipywidgets above the stage what they lack: names for sliders. */
function tendControls(host, el) {
  const tend = () => {
    const panel = el.closest(".ex-panel");
    if (!panel) return;
    for (const row of panel.querySelectorAll(":scope > .ex-controls")) row.inert = !host.live;
    for (const handle of panel.querySelectorAll(".noUi-handle:not([aria-label])")) {
      handle.setAttribute("aria-label", handle.closest(".widget-slider").querySelector("label").textContent);
    }
  };
  const timer = setInterval(tend, 400); // the controls are drawn, and replaced, at times of their own
  host.on("live", tend);
  host.on("close", () => clearInterval(timer));
}
