// PRC's clusters beside normalised cut's, spectral clustering's, Louvain's or HDBSCAN's, and the known labels.

import { count } from "../../kit/js/dom.js";
import { clusterStyle, drawEdges, drawNodes, isLarge, nodeAt, place, ring } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { ari, matched } from "./agreement.js";
import { nodeWords } from "./words.js";

const METHODS = { normalized_cut: "Normalised cut", spectral: "Spectral clustering" };
const OWN_K_METHODS = { louvain: "Louvain", hdbscan: "HDBSCAN" };
const HEAD = 34;

function entriesOf(host, { tree, labels, sizes, graph, isKept }) {
  const [k, known, others] = [sizes.length, tree.known?.codes, host.get("others")];
  const score = (found) => `ARI ${ari(found, known ?? labels).toFixed(2).replace("-", "−")}${known ? "" : host.ui.cuts ? " with yours" : " with PRC"}`;
  const entries = [{ title: isKept ? "Kept clusters" : host.ui.cuts ? "Your cuts" : "PRC", labels, words: known ? score(labels) : count(k, "cluster") }];
  for (const [method, title] of Object.entries(METHODS)) {
    const table = others?.[method];
    if (!table || k > table.shape[0]) {
      entries.push({ title, words: table ? `Compared up to k = ${table.shape[0]}` : host.live ? "Working…" : "Needs a kernel" });
      continue;
    }
    const found = table.subarray((k - 1) * graph.n, k * graph.n);
    const fewer = new Set(found).size < k ? `, only ${count(new Set(found).size, "cluster")}` : "";
    entries.push({ title, labels: matched(found, labels), words: score(found) + fewer });
  }
  for (const [method, title] of Object.entries(OWN_K_METHODS)) {
    const found = others?.[method];
    if (!found) continue;
    const alone = found.map((label, node) => (label < 0 ? graph.n + node : label));
    entries.push({ title: `${title}, k = ${new Set(found).size - found.includes(-1)}`, labels: matched(found, labels), words: score(alone) });
  }
  const truth = known ? { labels: matched(known, labels), words: count(tree.known.names.length, "class", "classes") } : { words: "This network has none" };
  return !known && entries.length > 3 ? entries : [...entries, { title: "Known labels", ...truth }];
}

export function comparePicture(host, view, height) {
  let kept = {}, asked = false;
  const picture = new Picture(host, { name: "compare", title: "Other methods", height, basis: 300, draw(pen, width, tall) {
    const { scene, hover } = view;
    if (!scene.tree) return;
    if (!asked) host.act("want", { name: "compare" });
    asked = true;
    const { graph } = scene;
    if (kept.scene !== scene || kept.size !== `${width} ${tall}`) {
      const found = entriesOf(host, scene);
      const across = width > 2.2 * tall ? found.length : Math.ceil(found.length / 2);
      const [wide, high] = [width / across, tall / Math.ceil(found.length / across)];
      const at = place(graph, wide - 8, high - HEAD - 4, { margin: 4 });
      const entries = found.map((entry, slot) => {
        const [left, top] = [(slot % across) * wide, Math.floor(slot / across) * high];
        return { ...entry, middle: left + wide / 2, top, at: { r: at.r, x: at.x.map((x) => x + left + 4), y: at.y.map((y) => y + top + HEAD) } };
      });
      kept = { scene, size: `${width} ${tall}`, entries };
    }
    pen.layer([kept], (pen) => kept.entries.forEach(({ title, words, labels, at, middle, top }) => {
      pen.text(title, middle, top + 11, { anchor: "middle", bold: true, size: 13 });
      pen.text(words, middle, top + 27, { anchor: "middle", fill: labels ? "ink" : "muted" });
      if (!labels) return;
      if (!isLarge(graph)) drawEdges(pen, graph, at, { width: 0.7, opacity: 0.7 });
      drawNodes(pen, graph, at, (node) => (labels[node] < 0 ? { colour: "faint" } : clusterStyle(labels[node])));
    }));
    if (hover.node != null) kept.entries.forEach(({ labels, at }) => labels && ring(pen, at, hover.node));
    const { at } = kept.entries[hover.slot ?? 0];
    picture.tip(hover.in === picture && hover.node != null ? nodeWords(scene, hover.node) : "", at.x[hover.node], at.y[hover.node] - at.r);
    picture.describe(kept.entries.map(({ title, words }) => `${title}: ${words}.`).join(" "));
  }});
  picture.onPointer({
    move(x, y) {
      const nodes = kept.entries?.map(({ labels, at }) => (labels ? nodeAt(at, x, y) : null)) ?? [];
      const slot = nodes.findIndex((node) => node !== null);
      view.point(slot < 0 ? {} : { node: nodes[slot], slot, in: picture });
    },
    leave: () => view.point({}),
  });
  picture.onKeys(view.nodeKeys(picture), "Left and right arrows go through the nodes.");
  return picture;
}
