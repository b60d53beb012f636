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

/** Those on screen, here and in each panel beneath. A view that has any sets `host.results`. See saving.py. */
function resultsOf(host) {
  const isOpen = host.below && host.status.beneath === host.below.model.get("comm_id");
  const isCurrent = host.settled && !host.status.behind;
  return [(isCurrent && host.results?.()) || null, ...(isOpen ? resultsOf(host.below) : [])];
}

export function stateOf(host) {
  const { format, panel } = host.about;
  return { ...format, panel, settings: settingsOf(host), network: host.model.get("ex_own") ?? null, results: resultsOf(host) };
}

export function save(view) {
  const host = topHost(view);
  const name = `${host.about.slug}.json`;
  if (host.live && host.get("own")?.fingerprint) host.act("download", { name, view: host.id });
  else download(name, [JSON.stringify(stateOf(host))]);
}
