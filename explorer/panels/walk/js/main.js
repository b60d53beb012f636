// WalkPanel: the graph on the left, and on the right one of four charts with its own control.

import { clamp, count, h, legend, number, slider, switcher } from "../../kit/js/dom.js";
import { drawingNote, isLarge } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { Player } from "../../kit/js/player.js";
import { growth, katz, ranking, walks } from "./charts.js";
import { graphMap } from "./map.js";
import { picking } from "./picking.js";
import { field } from "./shades.js";
import { capital, caption, percent } from "./words.js";

const TOPICS = {
  walks: { tab: "Walk there and back", title: "The mean settles on the commute time" },
  ranking: { tab: "Colour by a measure", title: "Every node, nearest first" },
  katz: { tab: "Slide Katz's α", title: "Scores blow up at the limit" },
  growth: { tab: "Grow the graph", title: "Commute time collapses to the degrees" },
};
const HEIGHT = 288;
/** Frames a second: slow enough to follow the first steps, and then faster. */
const rate = (frame) => Math.min(2.5 + frame / 5, 24);

export default function mount(host) {
  const topics = Object.keys(TOPICS).filter((name) => host.shows(name));
  const view = {
    graph: null, scene: null, field: null, hover: null, playable: host.shows("frame"),
    point(node) {
      if (node === view.hover) return;
      view.hover = node;
      map.redraw();
      chart.redraw();
    },
  };
  const picker = picking(host, view, () => refresh());
  const map = graphMap(host, view, picker, topics.length ? HEIGHT - 32 : HEIGHT);
  const player = new Player(host, {
    label: "Time",
    rate,
    format: (frame) => `step ${(view.scene?.film?.clock[frame] ?? 0).toLocaleString("en")}`,
    onstep: (frame) => host.set({ frame: frame === player.last ? null : frame }),
  });
  const chart = chartPicture(host, view, player);

  const tabs = switcher("Topic", Object.fromEntries(topics.map((name) => [name, TOPICS[name].tab])), (name) => host.set({ chart: name }));
  const measures = h("span");
  const alpha = slider("α", {
    format: (at) => (view.scene ? `${number(view.scene.shares[at] * (view.scene.limit ?? 1))}, ${percent(view.scene.shares[at])} of its limit` : ""),
    oninput: (at) => view.scene && host.set({ alpha_share: view.scene.shares[at] }),
  });
  const copies = slider("Copies of each node", {
    format: (at) => (view.scene ? `${view.scene.copies[at]}, making ${count(view.scene.copies[at] * view.graph.n, "node")}` : ""),
    oninput: (at) => view.scene && host.set({ copies: view.scene.copies[at] }),
  });
  const dials = h("div.ex-row.ex-dials", {}, player.el, measures, alpha, copies);
  const words = h("p.ex-caption");
  const note = h("p.ex-note");
  host.root.append(...[
    topics.length > 1 && h("div.ex-row.ex-topics", {}, tabs),
    host.shows("graph") && map.el, topics.length && chart.el, dials, words, picker.el, note,
  ].filter(Boolean));

  let fieldKey = [];
  function refresh() {
    const { graph, scene } = view;
    if (!graph) return;
    const { ui } = host;
    const topic = topics.includes(ui.chart) || !topics.length ? ui.chart : topics[0];
    const last = (scene?.film?.clock.length ?? 1) - 1;
    const frame = Math.min(ui.frame ?? last, last);
    const measure = { ranking: ui.measure, katz: "katz" }[topic];
    Object.assign(view, { topic, frame, rate: rate(frame), share: ui.alpha_share, copies: ui.copies });
    const key = [scene, topic, measure, view.share, view.copies];
    if (key.some((item, at) => item !== fieldKey[at])) view.field = scene && fieldOf(view, measure);
    fieldKey = key;

    if (topic !== "walks" || !last) player.pause();
    player.show(frame, last);
    tabs.show(topic);
    if (scene) {
      if (!measures.firstChild) {
        const options = Object.entries(scene.kinds).map(([name, { label }]) => [name, capital(label)]);
        measures.append(switcher("Measure", Object.fromEntries(options), (name) => host.set({ measure: name })));
      }
      measures.firstChild.show(ui.measure);
      alpha.show(scene.shares.indexOf(view.share), scene.shares.length - 1);
      copies.show(scene.copies.indexOf(view.copies), scene.copies.length - 1);
    }
    player.el.hidden = topic !== "walks" || !host.shows("frame");
    measures.hidden = topic !== "ranking" || !host.shows("measure");
    alpha.hidden = measure !== "katz" || !host.shows("alpha_share");
    copies.hidden = topic !== "growth" || !host.shows("copies");
    dials.hidden = [...dials.children].every((dial) => dial.hidden);
    words.setAttribute("aria-live", player.playing ? "off" : "polite");
    const text = caption(view);
    if (words.textContent !== text) words.textContent = text;
    note.textContent = host.shows("graph") ? drawingNote(graph) : "";
    picker.refresh();
    map.refresh(text);
    chart.refresh(text);
  }

  function receive() {
    const graph = host.get("graph");
    if (!graph) return;
    if (graph !== view.graph) view.hover = null;
    graph.short ??= (graph.names ?? [String(graph.n - 1)]).every((name) => name.length <= 2);
    const scene = host.get("scene");
    Object.assign(view, { graph, scene: scene?.degrees.length === graph.n ? scene : null });
    refresh();
  }
  host.follow(["graph", "scene"], receive);
  host.on("ui", refresh);
  host.on("live", refresh);
}

/** What the nodes are coloured by. The walkers have plain nodes. */
function fieldOf({ graph: { n }, scene, topic, share, copies }, measure) {
  const row = (table, at) => table.subarray(at * n, (at + 1) * n);
  if (topic === "walks") return null;
  if (topic === "growth") {
    const times = Float64Array.from(row(scene.growth.from_start, scene.copies.indexOf(copies)), (time) => time * copies);
    return field(scene.kinds.commute, scene.start, times);
  }
  const at = measure === "katz" ? scene.shares.indexOf(share) : 0;
  return field(scene.kinds[measure], scene.start, row(scene.now[measure], at), scene.before && row(scene.before[measure], at));
}

function chartPicture(host, view, player) {
  const charts = { walks, ranking, katz, growth: growth(() => picture.redraw()) };
  const key = h("div");
  let points = [], chosen = null;
  const picture = new Picture(host, { name: "walks", height: HEIGHT, basis: 300, grow: 1.3, draw(pen, width, tall) {
    points = view.scene ? charts[view.topic](pen, width, tall, view) : [];
    const lit = points[chosen] ?? points.find(({ node }) => node === view.hover);
    if (lit) pen.dot(lit.x, lit.y, 7, { stroke: "pink", width: 2.5 });
  }});
  picture.head.append(key);

  function look(index) {
    const point = points[(chosen = index)];
    picture.tip(point?.text ?? "", point?.x, point?.y);
    view.point(point?.node ?? null);
    picture.redraw();
  }
  picture.onPointer({
    move(x, y) {
      const gaps = points.map((point) => Math.hypot(point.x - x, point.y - y));
      const least = Math.min(24, ...gaps);
      look(least < 24 ? gaps.indexOf(least) : null);
    },
    leave: () => look(null),
  });
  const move = (by) => () => look(clamp(chosen === null ? 0 : chosen + by, 0, points.length - 1));
  const reading = { ArrowLeft: move(-1), ArrowRight: move(1), Home: () => look(0), End: () => look(points.length - 1) };
  const keys = Object.keys(player.keys).map((name) => [name, () => (view.topic === "walks" && view.playable ? player.keys : reading)[name]?.()]);
  picture.onKeys(Object.fromEntries(keys), "Left and right step through the chart. Space plays the walk.");

  let shown = [];
  picture.refresh = (description) => {
    const { topic, scene, field } = view;
    if (shown[0] !== topic || shown[1] !== scene || shown[2] !== field || shown[3] !== view.copies) {
      chosen = null;
      picture.tip("");
      key.replaceChildren(legend(legendOf(view)));
    }
    shown = [topic, scene, field, view.copies];
    picture.el.dataset.picture = topic;
    picture.title.textContent = TOPICS[topic].title;
    picture.useCanvas(isLarge(view.graph));
    picture.describe(`${TOPICS[topic].title}. ${description}`);
    picture.redraw();
  };
  return picture;
}

function legendOf({ topic, scene, copies }) {
  return {
    walks: [{ label: "one trip", colour: "muted", shape: "circle" }, { label: "off the chart", colour: "muted", shape: "up" }, { label: "mean so far", colour: "green" }],
    ranking: [scene?.before && { label: "before your edits", colour: "muted", shape: "ring" }],
    katz: [{ label: "target", colour: "blue" }, { label: "other nodes", colour: "faint" }],
    growth: [{ label: "a pair of nodes", colour: "blue", shape: "circle" }, copies > 1 && { label: "as given", colour: "faint", shape: "circle" }, { label: "guess is right", colour: "ink", dash: true }],
  }[topic].filter(Boolean);
}
