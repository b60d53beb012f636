// The tree of splits: those that are made, and under each cluster the one that could come next.

import { clamp, count, h, number } from "../../kit/js/dom.js";
import { clusterStyle } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { ownCut, same, valleyAt } from "./cutting.js";
import { pill } from "./profile.js";
import { ratio } from "./words.js";

/** The blocks from left to right. Each has its `cut` if it has a valley, and `children` if that is cut. */
function grow({ tree, isCut }) {
  const blockAt = new Map(tree.blocks.map(({ start, order }, block) => [`${start} ${start + order.length}`, block]));
  const nodes = [];
  let leaves = 0;
  const visit = (start, stop, depth) => {
    const block = blockAt.get(`${start} ${stop}`);
    const node = { start, stop, depth, cut: block === undefined ? null : ownCut(tree, block) };
    if (!node.cut || !isCut(node.cut)) return nodes.push(Object.assign(node, { slot: leaves++ })) && node;
    const middle = start + node.cut[1] + 1;
    const left = visit(start, middle, depth + 1);
    nodes.push(node);
    node.children = [left, visit(middle, stop, depth + 1)];
    return Object.assign(node, { slot: (left.slot + node.children[1].slot) / 2 });
  };
  visit(0, tree.order.length, 0);
  return { nodes, leaves, depth: Math.max(1, ...nodes.map((node) => node.depth)) };
}

export function treePicture(host, view, height) {
  let spots = [], tips = [];
  const picture = new Picture(host, { name: "tree", title: "Tree of splits", height, basis: 300, draw(pen, width, tall) {
    const { scene, hover } = view;
    if (!scene.tree) return;
    const { nodes, leaves, depth } = grow(scene);
    const slot = Math.min((width - 8) / leaves, 150);
    const floor = tall - 42;
    const rise = (floor - 18) / depth;
    const x = (node) => width / 2 + (node.slot - (leaves - 1) / 2) * slot;
    const y = (node) => (node.children ? 13 + node.depth * rise : floor);
    pen.path({ stroke: "muted", width: 1.2 }, (path) => nodes.forEach((node) => node.children?.forEach((child) => {
      path.moveTo(x(node), y(node));
      path.lineTo(x(child), y(node));
      path.lineTo(x(child), y(child));
    })));
    tips = nodes.filter((node) => !node.children).map((leaf) => ({ ...leaf, x: x(leaf), y: floor }));
    const under = clustersUnder(scene, tips);
    const names = tips.map((leaf, at) => drawLeaf(pen, scene, leaf, under[at], slot));
    const told = tips.findIndex((leaf) => leaf.start === hover.leaf?.start);
    picture.tip(told < 0 ? "" : names[told], tips[told]?.x, floor - 4);
    spots = nodes.filter((node) => node.cut).map((node) => ({ cut: node.cut, made: Boolean(node.children), x: x(node), y: node.children ? y(node) : floor + 28 }));
    const about = hover.valley ?? scene.focus;
    const shown = spots.find(({ cut }) => same(scene.tree.blocks[cut[0]].outermost, about))?.cut[0] ?? about?.[0];
    const lit = spots.filter((spot) => spot.cut[0] === shown);
    const written = [...lit];
    const room = (spot) => written.every((other) => Math.abs(other.x - spot.x) > 68 || Math.abs(other.y - spot.y) > 21);
    const byRank = spots.toSorted((a, b) => a.cut[0] - b.cut[0]);
    for (const spot of byRank) if (spot.made ? room(spot) : slot > 62 && !lit.includes(spot)) written.push(spot);
    for (const spot of byRank) pen.dot(spot.x, spot.y, 3.5, { fill: scene.test(spot.cut)?.isNoise ? "orange" : spot.made ? "ink" : "paper", stroke: "ink" });
    for (const spot of [...written.filter((each) => !lit.includes(each)), ...lit]) {
      pill(pen, scene.label(spot.cut), clamp(spot.x, 34, width - 34), spot.y, { cut: spot.made, lit: lit.includes(spot) });
    }
    const words = (spot) => `${valleyAt(scene.tree, spot.cut).isValley ? ratio(valleyAt(scene.tree, spot.cut).ratio) : "no pinch"} in a block of ${scene.tree.blocks[spot.cut[0]].order.length}${scene.test(spot.cut)?.isNoise ? " (noise could explain it)" : ""}`;
    picture.voice.textContent = hover.in === picture && lit.length ? words(lit[0]) : "";
    const made = byRank.filter((spot) => spot.made);
    picture.describe(`A tree of ${count(made.length, "split")}. Pinch ratios: ${made.map(words).join(", ") || "none"}. The clusters have ${under.flat().map((cluster) => scene.sizes[cluster]).join(", ")} nodes.`);
  }});
  picture.head.append(h("span.ex-note", {}, "Click a ratio", h("span.ex-roomy", {}, " to see its profile")));

  const cutNear = (x, y) => {
    const gap = (spot) => Math.hypot((spot.x - x) / 2, spot.y - y);
    return spots.filter((spot) => gap(spot) < 15).sort((a, b) => gap(a) - gap(b))[0]?.cut ?? null;
  };
  picture.onPointer({
    move(x, y) {
      picture.surface.style.cursor = cutNear(x, y) ? "pointer" : "";
      const leaf = tips.filter((tip) => Math.hypot(tip.x - x, tip.y - y) < 14).sort((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x))[0];
      view.point({ valley: cutNear(x, y), leaf: cutNear(x, y) ? null : leaf, in: picture });
    },
    leave: () => view.point({}),
    click: (x, y) => cutNear(x, y) && view.pick(cutNear(x, y), picture),
  });
  const go = (by) => () => {
    const at = spots.findIndex((spot) => spot.cut[0] === view.scene.focus?.[0]);
    if (spots.length) view.pick(spots[clamp(at + by, 0, spots.length - 1)].cut, picture);
  };
  const toggle = () => view.scene.focus && view.toggle(ownCut(view.scene.tree, view.scene.focus[0]));
  picture.onKeys({ ArrowLeft: go(-1), ArrowRight: go(1), Enter: toggle, Space: toggle }, "Left and right arrows pick a split. Enter cuts or joins there.");
  return picture;
}

/** For each leaf, the clusters that lay mostly in it before refinement: one, or several where it was cut by hand. */
function clustersUnder({ tree, unmended, sizes }, leaves) {
  const best = sizes.map(() => ({ held: 0 }));
  leaves.forEach(({ start, stop }, leaf) => {
    for (const [cluster, { length: held }] of Map.groupBy(tree.order.subarray(start, stop), (node) => unmended[node])) {
      if (held > best[cluster].held) best[cluster] = { held, leaf };
    }
  });
  const under = leaves.map(() => []);
  best.forEach(({ leaf }, cluster) => under[leaf].push(cluster));
  return under;
}

/** Draws the clusters with the sizes that they have on screen. Returns the same in words. */
function drawLeaf(pen, { sizes }, { start, stop, x, y }, clusters, slot) {
  const size = clusters.map((cluster) => number(sizes[cluster])).join(" + ");
  const total = clusters.reduce((sum, cluster) => sum + sizes[cluster], 0);
  const r = clamp(slot / (2.6 * clusters.length), 2, 7);
  clusters.forEach((cluster, at) => {
    const { colour, shape } = clusterStyle(cluster);
    pen.dot(x + (at - (clusters.length - 1) / 2) * 2.3 * r, y, r, { fill: colour, stroke: "paper" }, shape);
  });
  const beside = clusters.length * 1.15 * r + 4;
  if (slot > 2 * beside + 14 * size.length + 16) pen.text(slot > 120 && clusters.length === 1 ? count(total, "node") : size, x + beside, y, { fill: "muted" });
  else if (slot > 6 * size.length + 12) pen.text(size, x, y + 14, { fill: "muted", anchor: "middle", size: 10.5 });
  const asCut = `${count(stop - start, "node")} as cut`;
  return clusters.length ? `${clusters.length > 1 ? "Clusters" : "Cluster"} ${clusters.join(", ")}: ${size} ${total === 1 ? "node" : "nodes"}${total === stop - start ? "" : `, from ${asCut}`}` : asCut;
}
