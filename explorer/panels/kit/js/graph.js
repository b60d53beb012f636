// Drawing the graph that stage.py's graph_payload describes.

import { clamp, count } from "./dom.js";
import { extent } from "./chart.js";
import { mark } from "./pens.js";

const COLOURS = ["blue", "orange", "green", "pink", "sky", "red", "olive", ...Array.from({ length: 33 }, (_, at) => `c${at + 7}`)];
const SHAPES = ["circle", "square", "up", "diamond", "down"];

/** A cluster's colour and shape, as in figures/style.py. */
export function clusterStyle(cluster) {
  return { colour: COLOURS[cluster % COLOURS.length], shape: SHAPES[cluster % SHAPES.length] };
}

export const nameOf = (graph, node) => graph.names?.[node] ?? String(node);

/** Whether a graph has too many shapes for SVG to move smoothly. */
export const isLarge = (graph) => graph.n > 300 || graph.source.length > 2500;

/** A sentence on what was left out to keep the picture quick, or "". */
export function drawingNote(graph) {
  const drawn = graph.source.length;
  return [
    isLarge(graph) && `${count(graph.n, "node")} are drawn on a canvas.`,
    drawn < graph.nEdges && `${drawn.toLocaleString("en")} of the ${count(graph.nEdges, "edge")} are drawn, and all are counted.`,
  ].filter(Boolean).join(" ");
}

/** Fit the nodes into a picture at equal scales. Returns {x, y, r, invert}, with r a node's radius. */
export function place(graph, width, height, { xy = graph.xy, margin = 8 } = {}) {
  const column = (side) => Float32Array.from({ length: graph.n }, (_, node) => xy[2 * node + side]);
  const [xs, ys] = [column(0), column(1)];
  const [[left, right], [low, high]] = [extent(xs), extent(ys)];
  const most = clamp(0.17 * Math.sqrt((width * height) / graph.n), 1.5, 13);
  const room = (size, span) => (span > 0 ? (size - 2 * (margin + most)) / span : Infinity);
  const tightest = Math.min(room(width, right - left), room(height, high - low));
  const zoom = Number.isFinite(tightest) ? tightest : 1;
  const covered = Math.max(zoom * (right - left), 80) * Math.max(zoom * (high - low), 80);
  const r = clamp(0.23 * Math.sqrt(covered / graph.n), 1.5, most);
  const [cx, cy] = [(left + right) / 2, (low + high) / 2];
  return {
    x: xs.map((value) => width / 2 + (value - cx) * zoom),
    y: ys.map((value) => height / 2 - (value - cy) * zoom),
    r,
    invert: (x, y) => [cx + (x - width / 2) / zoom, cy - (y - height / 2) / zoom],
  };
}

/** Draw the edges for which `keep(u, v, edge)` holds. Heavier ones are thicker. */
export function drawEdges(pen, graph, at, style = {}, keep = () => true) {
  const { source, target, weight } = graph;
  graph.even ??= weight.every((value) => value === 1);
  const bands = graph.even ? [[0, 1, 1]] : [[0, 0.15, 0.7], [0.15, 0.5, 1], [0.5, 1, 1.5]];
  for (const [above, upTo, factor] of bands) {
    const width = (style.width ?? 1) * (isLarge(graph) ? Math.min(factor, 1) : factor);
    pen.path({ stroke: "faint", ...style, width }, (path) => {
      for (let edge = 0; edge < source.length; edge++) {
        const u = source[edge], v = target[edge];
        if ((above && weight[edge] <= above) || weight[edge] > upTo || (at.outside && at.outside[u] & at.outside[v]) || !keep(u, v, edge)) continue;
        path.moveTo(at.x[u], at.y[u]);
        path.lineTo(at.x[v], at.y[v]);
      }
    });
  }
}

/** Draw each node by `styleOf(node)`: {colour, shape, opacity, hollow}, or null to leave it out. */
export function drawNodes(pen, graph, at, styleOf) {
  const groups = new Map();
  for (let node = 0; node < graph.n; node++) {
    const style = !at.outside?.[node] && styleOf(node);
    if (!style) continue;
    const key = `${style.colour} ${style.shape} ${style.opacity} ${style.hollow}`;
    (groups.get(key) ?? groups.set(key, { ...style, nodes: [] }).get(key)).nodes.push(node);
  }
  for (const { colour, shape, opacity, hollow, nodes } of groups.values()) {
    pen.path(hollow ? { fill: "paper", stroke: colour, width: at.r > 5 ? 2 : 1, opacity } : { fill: colour, stroke: at.r > 3 && "paper", opacity }, (path) => {
      for (const node of nodes) {
        if (at.r < 2.2) path.rect(at.x[node] - at.r, at.y[node] - at.r, 2 * at.r, 2 * at.r);
        else mark(path, at.x[node], at.y[node], at.r, shape);
      }
    });
  }
}

/** Write names on the nodes where they fit, beside them in a tiny graph, and otherwise not. */
export function drawNames(pen, graph, at, most = 16, isHollow = () => false) {
  if (at.r < 7.5) return;
  const names = Array.from({ length: graph.n }, (_, node) => nameOf(graph, node));
  const inside = names.every((name) => name.length <= 2);
  if (!inside && graph.n > 20) return;
  names.forEach((name, node) => {
    if (at.outside?.[node]) return;
    if (inside) pen.text(name, at.x[node], at.y[node], { fill: isHollow(node) ? "ink" : "paper", anchor: "middle", bold: true, size: Math.min(13, at.r * 1.2) });
    else {
      const [text, [width, height]] = [shorten(name, most), pen.size];
      const [half, below] = [3.9 * [...text].length, at.y[node] + at.r + 8];
      const y = below > height - 8 ? at.y[node] - at.r - 8 : below;
      pen.text(text, clamp(at.x[node], half, width - half), y, { anchor: "middle", halo: true, whole: name });
    }
  });
}

export function shorten(text, most = 16) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

export function ring(pen, at, node, colour = "ink") {
  pen.dot(at.x[node], at.y[node], at.r + 3, { stroke: colour, width: 2 });
}

/** The node nearest to (x, y), if it is within a fingertip of it, and otherwise null. */
export function nodeAt(at, x, y) {
  let [best, least] = [null, (at.r + 12) ** 2];
  for (let node = 0; node < at.x.length; node++) {
    const gap = (at.x[node] - x) ** 2 + (at.y[node] - y) ** 2;
    if (gap < least) [best, least] = [node, gap];
  }
  return best;
}
