// PipelinePanel's view: three clusterings of the same nodes, and two charts that explain the third.

import { fold, h } from "../../kit/js/dom.js";
import { Tools } from "../../kit/js/tools.js";
import { scoresPicture, weightsPicture } from "./charts.js";
import { wayPicture } from "./way.js";
import { caption, note, WAYS } from "./words.js";

export default function mount(host) {
  const shown = (name) => host.about.pictures.includes(name);
  const view = {
    nodes: null,
    hover: {},
    tools: new Tools(host, "Clusters found"),
    point(hover) {
      view.hover = hover;
      ways.forEach(([, picture]) => picture.redraw());
    },
  };
  const height = (width) => Math.min(250, Math.max(170, 0.9 * width));
  const ways = Object.keys(WAYS).filter(shown).map((name) => [name, wayPicture(host, view, name, height)]);
  const charts = Object.entries({ scores: scoresPicture, weights: weightsPicture })
    .filter(([name]) => shown(name)).map(([, make]) => make(host, view, 170));
  const colouring = h("div.ex-row", { hidden: !ways.length }, view.tools.el);
  const words = h("p.ex-caption", { role: "status" });
  const small = h("p.ex-note");
  const row = (pictures) => (pictures.length ? [h("div.ex-row.ex-tops", {}, pictures.map(({ el }) => el))] : []);
  host.root.append(colouring, ...row(ways.map(([, picture]) => picture)), words, ...(ways.length && charts.length ? [fold("Why: the score at each λ, and what the metric weighs", row(charts))] : row(charts)), small);

  function refresh() {
    const found = Object.fromEntries(Object.keys(WAYS).map((name) => [name, host.get(name)]));
    view.nodes = host.get("nodes");
    if (!(view.hover.node < view.nodes?.names.length)) view.hover = {};
    const known = view.nodes?.known;
    ways.forEach(([name, picture]) => picture.show(found[name]));
    charts.forEach((picture) => picture.redraw());
    const said = h("p", {}, host.status.error && !found.learned ? "" : caption(found, known, host.get("curve")));
    if (said.textContent !== words.textContent) words.replaceChildren(...said.childNodes);
    words.hidden = !words.textContent;
    small.textContent = ways.length ? note(found, view.nodes?.notes ?? []) : "";
  }
  host.results = () => host.get("learned") && Object.fromEntries(Object.keys(WAYS).map((name) => [name, [...host.get(name).labels]]));
  host.follow(["nodes", ...Object.keys(WAYS), "curve", "status"], refresh);
  if (shown("scores")) host.act("want", { name: "scores" });
  host.on("ui", refresh);
}
