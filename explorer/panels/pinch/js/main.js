// PinchPanel's view: the controls that replay the tree of splits, and the linked pictures of it.

import { button, clamp, fold, h, slider, switcher } from "../../kit/js/dom.js";
import { isLarge } from "../../kit/js/graph.js";
import { Player } from "../../kit/js/player.js";
import { checksWords } from "./checks.js";
import { comparePicture } from "./compare.js";
import { countPicture } from "./count.js";
import { toggled, valleyAt } from "./cutting.js";
import { graphPicture } from "./map.js";
import { matrixPicture } from "./matrix.js";
import { membersPicture } from "./members.js";
import { profilePicture } from "./profile.js";
import { ANSWERS, sceneOf } from "./scene.js";
import { stepsRow } from "./steps.js";
import { treePicture } from "./tree.js";
import { caption, notes, ratio } from "./words.js";

const TABS = { graph: "Graph", matrix: "Matrix", compare: "Compare" };
const MAKERS = { graph: graphPicture, matrix: matrixPicture, compare: comparePicture, profile: profilePicture, tree: treePicture, count: countPicture, members: membersPicture };
const SECOND_ROW = ["count", "members"];
const FOLDS = { count: "How many clusters?", members: "Members and names" };
const FRESH = { cuts: null, kept_clusters: null, cuts_threshold: 1, valley: null, step: null, until: null };
const ARI_NOTE = "ARI, the adjusted Rand index, is 1 for the same clusters and about 0 for chance.";

export default function mount(host) {
  const shown = host.about.pictures;
  const tabs = shown.length > 2 ? shown.filter((name) => name in TABS) : [];
  const stacked = shown.filter((name) => !(name in TABS) && !SECOND_ROW.includes(name));
  const second = shown.filter((name) => SECOND_ROW.includes(name));
  const tallest = stacked.length === 2 ? 294 : shown.length > 1 && !stacked.length ? 360 : 310;
  const beside = () => (host.root.clientWidth < 630 ? 310 : tallest); // on a tablet it has a row of its own
  const heights = { profile: stacked.length === 2 ? 196 : 310, tree: stacked.length === 2 ? 104 : 260, count: 150 };

  /** What the pictures share. `hover` is what the pointer or the keys are on, and in which picture. */
  const view = {
    scene: {},
    hover: {},
    point(hover) {
      view.hover = hover;
      show();
    },
    pick(valley, picture) {
      host.set({ valley, step: null });
      view.point({ valley, in: picture });
    },
    setK: (k) => host.set({ ...FRESH, k, threshold: 1 }),
    toggle(valley) {
      if (!valley || view.scene.pending) return;
      view.hover = {};
      host.set({ cuts: toggled(view.scene.tree, view.scene.cuts, valley), kept_clusters: null, cuts_threshold: view.scene.threshold, valley, step: null, until: null });
    },
    nodeKeys(picture) {
      const go = (by) => () => {
        const order = view.scene.tree?.order;
        if (order) view.point({ node: order[clamp(order.indexOf(view.hover.node) + by, 0, order.length - 1)], in: picture });
      };
      return { ArrowLeft: go(-1), ArrowRight: go(1), "Shift+ArrowLeft": go(-10), "Shift+ArrowRight": go(10), Home: go(-Infinity), End: go(Infinity) };
    },
  };
  const pictures = Object.fromEntries(shown.map((name) => [name, MAKERS[name](host, view, heights[name] ?? beside)]));

  const k = slider("Clusters, k", { min: 1, oninput: view.setK });
  const auto = button("Auto", () => view.setK(host.ui.k === "auto" && !host.ui.cuts ? view.scene.sizes?.length ?? 2 : "auto"), { title: "Choose the number of clusters from the data" });
  const levels = switcher("Level", { 0: "Coarse", 1: "Fine" }, (at) => view.setK(host.get("choice").levels[at]));
  const steps = stepsRow(host, view);
  const warning = h("p.ex-notice", { hidden: true });
  const check = h("input", { type: "checkbox", onchange: () => host.set({ check: check.checked }) });
  const checking = h("label.ex-check", { title: "Test each cut against a null model, and each node for stability" }, check, "Check against noise");
  const checked = h("span", { role: "status" });
  const threshold = slider("or ratios up to", {
    step: 0.01, value: 1,
    format: (value) => (value < 1 ? ratio(value) : "any"),
    oninput: (threshold) => host.set({ ...FRESH, threshold, k: (host.live && view.scene.tree?.most) || 40 }),
  });
  threshold.input.setAttribute("aria-label", "Ratio threshold");
  if (!host.shows("k")) threshold.firstChild.textContent = "Cut at ratios up to";
  const clear = button("Clear my cuts", () => host.set(FRESH));
  const tab = switcher("Picture", Object.fromEntries(tabs.map((name) => [name, TABS[name]])), (tab) => host.set({ tab }));
  const words = h("p.ex-caption");
  const said = h("span.ex-unseen", { role: "status" });
  const note = h("span");
  const player = new Player(host, { label: "Move", onstep: (step) => host.set({ step }), rate: (_, last) => Math.max(0.8, last / 8) });
  const replay = button("Replay the disproof", () => {
    player.pause();
    host.set(view.scene.replay ? { step: null } : { step: 0, tab: "graph" });
  });
  const lower = second.map((name) => pictures[name].el);
  const isFolded = second.length > 0 && shown.length > 3;
  const more = isFolded ? fold(second.map((name) => FOLDS[name]).join(" · "), lower) : lower;

  host.root.append(
    h("div.ex-row", {}, tabs.length > 1 && tab, host.shows("k") && [k, auto, levels], host.shows("threshold") && threshold),
    ...shown.filter((name) => name in TABS).map((name) => pictures[name].el),
    ...(stacked.length ? [h("div.ex-stack", {}, stacked.map((name) => pictures[name].el))] : []),
    ...(host.shows("skip") ? [steps.chain, steps.rules] : []),
    words, player.el, warning, h("p.ex-note", {}, checked, " ", note),
    h("div.ex-row.ex-second", {}, h("div.ex-extras", {}, replay, clear, host.shows("check") && checking), more),
    said,
  );

  const say = (hovered) => caption(view.scene, host, hovered).filter(Boolean);
  function show() {
    words.replaceChildren(...say(view.hover.valley));
    for (const picture of Object.values(pictures)) if (!picture.el.hidden) picture.redraw();
  }

  /** A closed tab must never be drawn, even before the data come: drawing Compare starts its work. */
  function openTab() {
    const open = tabs.includes(host.ui.tab) ? host.ui.tab : tabs[0];
    tab.show(open);
    for (const name of tabs) pictures[name].el.hidden = name !== open;
  }
  openTab();

  let reach = 0;
  function refresh() {
    const before = view.scene;
    const scene = (view.scene = sceneOf(host, before));
    if (!scene.graph) return;
    // The tree is grown only as far as k needs, but the slider must not shrink under the pointer.
    reach = Math.max(scene.graph.n === before.graph?.n ? reach : 0, scene.usual?.most > 40 ? scene.usual.blocks.length + 1 : 0);
    // Results arrive in the background, and must not lose the place of someone going through the nodes.
    const keepsNode = view.hover.node != null && scene.graph === before.graph;
    if (!keepsNode && (scene.tree !== before.tree || !scene.focus || String(scene.focus) !== String(view.hover.valley))) view.hover = {};
    for (const name of ["graph", "compare"]) pictures[name]?.useCanvas(isLarge(scene.graph));
    openTab();
    host.root.classList.toggle("ex-pending", Boolean(scene.pending));
    auto.setAttribute("aria-pressed", host.ui.k === "auto" && !host.ui.cuts);
    check.checked = scene.isChecked ?? host.ui.check === true;
    checked.textContent = checksWords(scene, host);
    if (scene.pending && host.ui.threshold === 1 && host.ui.k !== "auto") k.show(host.ui.k);
    else if (scene.tree) k.show(scene.sizes.length, Math.max(scene.usual.blocks.length + 1, scene.sizes.length, reach));
    const both = host.get("choice")?.levels ?? [];
    levels.hidden = both[0] === both[1];
    levels.show(scene.isOwn && scene.threshold === 1 ? both.indexOf(scene.sizes.length) : -1);
    both.forEach((level, at) => (levels.children[at].title = `${level} clusters. This network has clusters at two levels`));
    steps.show();
    warning.textContent = scene.tree?.notes.join(" ") ?? "";
    warning.hidden = !warning.textContent;
    threshold.show(host.ui.threshold);
    clear.hidden = !host.ui.cuts;
    clear.textContent = scene.isKept ? "Cluster afresh" : "Clear my cuts";
    replay.hidden = !(scene.focus && valleyAt(scene.tree, scene.focus).isValley && scene.disproof(scene.focus));
    replay.textContent = scene.replay ? "Close the disproof" : "Replay the disproof";
    player.el.hidden = !scene.replay;
    if (scene.replay) player.show(scene.replay.step, scene.replay.nodes.length);
    else player.pause();
    note.textContent = [notes(scene, host), pictures.compare?.el.hidden === false && ARI_NOTE].filter(Boolean).join(" ");
    said.textContent = h("p", {}, say(null)).textContent;
    show();
  }
  host.follow(["graph", "tree", "disproofs", "asked", "others", "choice", "details", "tests"], refresh);
  host.watch(["status"], () => {
    if (view.scene.graph) checked.textContent = checksWords(view.scene, host);
    pictures.count?.redraw();
  });
  for (const channel of ANSWERS) host.watch([channel], () => view.scene.pending && refresh());
  host.on("ui", (names) => {
    if (isFolded && names.includes("selection") && host.ui.selection.length && pictures.members) more.open = true;
    refresh();
  });
  host.on("live", refresh);
  host.watch(["settings"], steps.show);
  host.results = () => view.scene.labels && !view.scene.pending && { clusters: [...view.scene.labels] };
}
