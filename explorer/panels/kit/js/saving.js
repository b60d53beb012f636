// A panel's state, put together in the browser so that it outlives the kernel. See state.py.

import { hostBeneath, topHost } from "./beneath.js";
import { download } from "./dom.js";

const written = (values, [key, ...rest], item) => (key ? { ...values, [key]: written(values[key], rest, item) } : item);

function settingsOf(host) {
  const [settings, below] = [{ ...host.settings, ...host.ui }, (host.below = hostBeneath(host) ?? host.below)]; // kept, since a closing view has left the page
  // The view beneath may know more than the kernel has heard, unless it is on its way out.
  const isOpen = below && host.status.beneath === below.model.get("comm_id");
  return isOpen ? written(settings, below.about.path, settingsOf(below)) : settings;
}

export function stateText(host) {
  const { format, panel } = host.about;
  return JSON.stringify({ ...format, panel, settings: settingsOf(host), network: host.model.get("ex_own") ?? null });
}

export function save(view) {
  const host = topHost(view);
  const name = `${host.about.slug}.json`;
  if (host.live && host.get("own")?.fingerprint) host.act("download", { name, view: host.id });
  else download(name, [stateText(host)]);
}
