// The line under every panel: what the worker is doing, and the ways to take things away.

import { button, download, h } from "./dom.js";
import { save } from "./saving.js";
import { undoButtons } from "./undo.js";

export function footer(host) {
  const status = h("span.ex-status", { role: "status" });
  const stop = button("Stop", () => host.act("stop"), { hidden: true });
  const again = host.kernelButton("Run again", () => host.act("restart"), { hidden: true });
  const doing = h("span.ex-doing", {}, status, stop, again);
  const showStatus = () => {
    const { busy, paused, stopped, compiling } = host.status;
    const working = compiling ? `Compiling ${compiling} for this computer. That takes some seconds, and happens only once…` : "Working…";
    status.textContent = !host.live ? "" : paused ? "Paused" : busy ? working : stopped ? "Stopped" : "";
    stop.hidden = !(busy && host.live);
    again.hidden = !stopped;
    doing.classList.toggle("ex-busy", busy);
  };
  host.watch(["status"], showStatus);

  const picker = h("input", { type: "file", accept: ".json", hidden: true });
  picker.addEventListener("change", async () => {
    if (picker.files.length) await host.upload("restore", {}, picker.files[0]);
    picker.value = "";
  });

  const code = h("pre.ex-code", { hidden: true, tabindex: 0, role: "region", "aria-label": "Python code" });
  const toggleCode = () => {
    code.hidden = !code.hidden;
    code.textContent = "";
    showCode.setAttribute("aria-expanded", !code.hidden);
    refreshCode();
  };
  const refreshCode = () => {
    const { busy, paused } = host.status;
    if (!code.hidden && (!busy || paused || !code.textContent)) host.act("code");
  };
  const showCode = host.kernelButton("Show code", toggleCode, { "aria-expanded": "false" });
  host.watch(["status", "ui"], refreshCode);

  const files = h("select.ex-button", { "aria-label": "File to download" },
    host.about.files.map((name) => h("option", {}, name)));
  const fetchFile = host.kernelButton("Download", () => {
    status.textContent = `Making ${files.value}…`;
    host.act("download", { name: files.value, view: host.id });
  });

  let parts = [];
  host.model.on("msg:custom", (message, buffers) => {
    if (message.kind === "code") code.textContent = message.text;
    if (message.kind === "refused") showStatus();
    if (message.kind !== "file" || message.view !== host.id) return;
    parts = message.part ? [...parts, buffers[0]] : [buffers[0]];
    if (parts.length < message.parts) return;
    download(message.name, parts.splice(0));
    showStatus();
  });

  const keep = button("Save", () => save(host), { title: "Download the data and the settings, with those of any panel above or beneath" });
  const open = host.kernelButton("Open", () => picker.click(), { title: "Return to a saved state" });
  const tools = host.get("offline") ? [keep] : [showCode, keep, open, picker, h("span.ex-joined", {}, files, fetchFile)];
  return h("div", {}, h("div.ex-footer", {}, undoButtons(host), doing, tools), code);
}
