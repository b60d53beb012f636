// An exported panel's controls: one slider over runs made beforehand, and a note on the rest.

import { h, number, slider } from "./dom.js";

export function gridControls(host, { fixed }) {
  const { grid } = host.model.get("ex_offline"); // still encoded, as the channels are
  const row = h("div.ex-row.ex-fixed");
  if (grid) {
    const changing = new Set(grid.runs.flatMap(Object.keys));
    const base = Object.fromEntries([...changing].map((name) => [name, host.model.get(`ex_${name}`)]));
    row.append(slider(grid.label, {
      max: grid.values.length - 1,
      value: grid.values.indexOf(host.settings[grid.name]),
      format: (at) => number(grid.values[at], 2),
      oninput(at) {
        host.model.set("ex_settings", { ...host.settings, [grid.name]: grid.values[at] });
        for (const name of changing) host.model.set(`ex_${name}`, grid.runs[at][name] ?? base[name]);
      },
    }));
  }
  const words = (value) => (typeof value === "number" ? number(value) : { true: "on", false: "off" }[value] ?? value);
  const settings = Object.entries(fixed).map(([label, value]) => `${label}: ${words(value)}`);
  if (settings.length) row.append(h("span.ex-note", {}, h("b", {}, `${host.about.title}. `), `${settings.join(" · ")}. Changing ${settings.length > 1 ? "these" : "this"} needs a kernel.`));
  return row;
}
