// The graph, coloured by cluster, with its cut edges dashed.

import { clamp, count, legend } from "../../kit/js/dom.js";
import { clusterStyle, drawEdges, drawNames, drawNodes, isLarge, nodeAt, place, ring, shorten } from "../../kit/js/graph.js";
import { Lens } from "../../kit/js/lens.js";
import { Picture } from "../../kit/js/picture.js";
import { givenName } from "./naming.js";
import { MOST_RINGED, nodeWords } from "./words.js";

const MOST_DASHED = 300;

/** Place the graph so that these nodes fill the picture. */
function zoomedOn(nodes, graph, width, height) {
  const xy = [...nodes].flatMap((node) => [graph.xy[2 * node], graph.xy[2 * node + 1]]);
  const { r, invert } = place({ n: nodes.length, xy }, width, height, { margin: 14 });
  const [[left, top], [right]] = [invert(0, 0), invert(1, 0)];
  const along = (offset) => Float32Array.from({ length: graph.n }, (_, node) => offset(node) / (right - left));
  return { r, x: along((node) => graph.xy[2 * node] - left), y: along((node) => top - graph.xy[2 * node + 1]) };
}

/** Number each cluster near its middle, where the marks are too small for their shapes to show. */
function drawNumbers(pen, at, { labels, sizes }, pins) {
  const middles = sizes.map(() => ({ x: 0, y: 0, gap: Infinity }));
  labels.forEach((label, node) => {
    middles[label].x += at.x[node] / sizes[label];
    middles[label].y += at.y[node] / sizes[label];
  });
  labels.forEach((label, node) => {
    const gap = Math.hypot(at.x[node] - middles[label].x, at.y[node] - middles[label].y);
    if (gap < middles[label].gap) Object.assign(middles[label], { gap, node });
  });
  middles.forEach(({ node }, label) => {
    const name = givenName(pins, labels, label);
    if (name) return pen.text(shorten(name, 20), at.x[node], at.y[node], { anchor: "middle", bold: true, halo: true, size: 13, whole: name });
    if (at.r >= 3.5) return;
    pen.dot(at.x[node], at.y[node], 9, { fill: "paper", stroke: clusterStyle(label).colour, width: 2 });
    pen.text(label, at.x[node], at.y[node], { anchor: "middle", bold: true, size: 11 });
  });
}

export function graphPicture(host, view, height) {
  let whole, at, placed;
  const picture = new Picture(host, { name: "graph", title: "The graph", height, basis: 300, draw(pen, width, tall) {
    const { scene, hover } = view;
    const { graph, labels, replay } = scene;
    if (!graph) return;
    const framed = replay && scene.tree.recursive ? scene.block.order : null;
    const placing = [graph, framed, width, tall];
    if (!placed?.every((item, slot) => item === placing[slot])) whole = framed ? zoomedOn(framed, graph, width, tall) : place(graph, width, tall);
    placed = placing;
    at = lens.view(graph, whole);
    const sides = replay?.sides ?? (hover.valley ? scene.sides(hover.valley) : hover.leaf && scene.within(hover.leaf));
    const isHollow = (node) => Boolean(scene.checks?.unsure[node]) && !sides && !lens.column;
    const styleOf = (node) => {
      if (!labels) return { colour: "faint" };
      if (sides && !sides[node]) return { ...clusterStyle(labels[node]), colour: "faint", opacity: 0.6 };
      return replay ? clusterStyle(replay.colours[sides[node] - 1]) : { ...clusterStyle(labels[node]), hollow: isHollow(node) };
    };
    const large = isLarge(graph);
    key.lastChild.hidden = !scene.checks?.unsure.includes(1);
    key.children[1].hidden = Boolean(replay) || !scene.moved?.length || scene.moved.length > MOST_RINGED;
    pen.layer([graph, labels, scene.moved, replay, String(hover.valley), hover.leaf?.start, at, scene.checks, host.ui.cluster_names], (pen) => {
      const isCut = (u, v) => !replay && labels?.[u] !== labels?.[v];
      const strength = lens.selected.length > 1 ? 0.5 : 1;
      let nCut = 0;
      graph.source.forEach((u, edge) => (nCut += isCut(u, graph.target[edge])));
      drawEdges(pen, graph, at, { opacity: large ? clamp(2500 / graph.source.length, 0.3, 0.55) * strength : 1 }, (u, v) => !isCut(u, v));
      const opacity = clamp(70 / nCut, 0.05, 1) * (sides ? 0.4 : strength);
      key.firstChild.firstChild.classList.toggle("ex-dashed", nCut <= MOST_DASHED);
      drawEdges(pen, graph, at, { stroke: "ink", width: large ? 1 : 1.5, dash: nCut <= MOST_DASHED ? [4, 4] : undefined, opacity }, isCut);
      if (sides) drawEdges(pen, graph, at, { stroke: "red", width: large ? 1.2 : 3 }, (u, v) => sides[u] * sides[v] === 2);
      drawNodes(pen, graph, at, sides ? styleOf : lens.styled(styleOf));
      drawNames(pen, graph, at, 16, isHollow);
      if (labels && !sides && !lens.column && !lens.selected.length) drawNumbers(pen, at, scene, host.ui.cluster_names);
      for (const node of replay?.nodes ?? (scene.moved?.length <= MOST_RINGED ? scene.moved : [])) pen.dot(at.x[node], at.y[node], at.r + 4, { stroke: "ink", width: 1.5, dash: [2, 3] });
    });
    if (replay?.step) ring(pen, at, replay.nodes[replay.step - 1]);
    for (const node of [hover.node, hover.other]) if (node != null) ring(pen, at, node);
    const told = hover.in === picture && hover.node != null;
    picture.tip(told ? nodeWords(scene, hover.node) : "", at.x[hover.node], at.y[hover.node] - at.r);
    const clusters = labels ? `, in ${count(scene.sizes.length, "cluster")} of ${scene.sizes.join(", ")} nodes` : "";
    picture.describe(`A graph of ${count(graph.n, "node")} and ${count(graph.nEdges, "edge")}${clusters}.`);
  }});
  const key = legend([{ label: "cut edge", colour: "ink", dash: true }, { label: "moved", colour: "ink", shape: "dotted" }, { label: "unsure", colour: "muted", shape: "ring" }]);
  picture.head.append(key);
  picture.onPointer({ move: (x, y) => at && view.point({ node: nodeAt(at, x, y), in: picture }), leave: () => view.point({}) });
  picture.onKeys(view.nodeKeys(picture), "Left and right arrows go through the nodes.");
  const lens = (view.lens = new Lens(host, picture, { pointed: () => view.hover.node, ownsClick: true, ownColours: "Clusters",
    onTop: (pen) => view.scene.labels && !lens.column && lens.selected.length && drawNumbers(pen, at, view.scene, host.ui.cluster_names) }));
  return picture;
}
