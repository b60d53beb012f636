// One block's widths, with each valley drawn against its two peaks.

import { axes, extent } from "../../kit/js/chart.js";
import { clamp, count, h, number } from "../../kit/js/dom.js";
import { clusterStyle } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { runs, same } from "./cutting.js";
import { nodeWords, ratio, sums, writerFor } from "./words.js";

const LABEL_WIDTH = 62;
const REACH = 12;

export function profilePicture(host, view, height) {
  let box, labelled = [];
  const cutAt = (valley) => [view.scene.focus[0], valley.level];
  const picture = new Picture(host, { name: "profile", title: "Width profile", height, basis: 300, draw(pen, width, tall) {
    const { scene, hover } = view;
    if (!scene.tree) return;
    const { block, graph } = scene;
    const n = block.order.length;
    const top = extent(block.widths)[1] || 1;
    box = axes(pen, width, tall, {
      x: { low: 0, high: n, whole: true, label: "nodes to the left, in TILO's order" },
      y: { low: 0, high: top * 1.14, whole: !scene.tree.weighted, label: scene.tree.weighted ? "width (weight)" : "width (edges)" },
      top: 28, left: Math.max(46, 26 + 7 * number(top).length), right: n > 999 ? 20 : 14,
    });
    drawWidths(pen, box, scene);
    const hovered = hover.valley?.[0] === scene.focus?.[0] ? hover.valley : null;
    const about = block.valleys.find((valley) => same(cutAt(valley), hovered ?? scene.focus));
    const rank = (valley) => valley.ratio - 2 * scene.isCut(cutAt(valley)) - 4 * same(cutAt(valley), scene.focus);
    labelled = [];
    for (const valley of block.valleys.toSorted((a, b) => rank(a) - rank(b))) {
      const x = clamp(box.x(valley.level + 1), box.left + 10, width - LABEL_WIDTH / 2);
      if (labelled.every((other) => Math.abs(other.x - x) >= LABEL_WIDTH)) labelled.push({ valley, x });
    }
    if (about?.isValley) drawPeaks(pen, box, about);
    for (const valley of block.valleys) {
      drawValley(pen, box, valley, scene.isCut(cutAt(valley)), valley === about, labelled.some((label) => label.valley === valley));
    }
    for (const { valley, x } of labelled) {
      pill(pen, scene.label(cutAt(valley)), x, 12, { cut: scene.isCut(cutAt(valley)), lit: valley === about });
    }
    if (about?.isValley) drawSums(pen, box, about);
    const position = hover.node == null ? -1 : block.order.indexOf(hover.node);
    if (position >= 0) {
      pen.line(box.x(position + 0.5), box.top, box.x(position + 0.5), box.bottom, { stroke: "muted" });
      const { colour, shape } = clusterStyle(scene.labels[hover.node]);
      pen.dot(box.x(position + 0.5), box.bottom, 6, { fill: colour, stroke: "ink", width: 1.5 }, shape);
    }
    if (hover.in !== picture) picture.tip("");
    else if (hovered) picture.tip(scene.isCut(hovered) ? "Join here" : "Cut here", box.x(about.level + 1), box.bottom + 42);
    else picture.tip(position < 0 ? "" : nodeWords(scene, hover.node), box.x(position + 0.5), box.bottom - 6);
    picture.title.textContent = n === graph.n ? "Width profile" : `Widths in a block of ${number(n)}`;
    const ratios = block.valleys.filter((valley) => valley.isValley).map((valley) => ratio(valley.ratio) + (scene.isCut(cutAt(valley)) ? " (cut)" : ""));
    picture.describe(`The widths of ${count(n, "node")} in order, with ${count(ratios.length, "valley")}. Pinch ratios: ${ratios.join(", ") || "none"}.`);
  }});
  picture.head.append(h("span.ex-note", {}, "Click a valley", h("span.ex-roomy", {}, " to cut or join")));

  const valleyNear = (x, y) => {
    const label = y < box.top && labelled.find((each) => Math.abs(each.x - x) < LABEL_WIDTH / 2);
    const gap = (valley) => Math.abs(box.x(valley.level + 1) - x);
    const nearest = view.scene.block.valleys.toSorted((a, b) => gap(a) - gap(b))[0];
    return label ? cutAt(label.valley) : nearest && gap(nearest) <= REACH ? cutAt(nearest) : null;
  };
  picture.onPointer({
    move(x, y) {
      if (!box || !view.scene.tree) return;
      const valley = valleyNear(x, y);
      picture.surface.style.cursor = valley ? "pointer" : "";
      view.point(valley ? { valley, in: picture } : { node: view.scene.block.order[Math.floor(box.x.invert(x))], in: picture });
    },
    leave: () => view.point({}),
    click: (x, y) => box && view.scene.tree && view.toggle(valleyNear(x, y)),
  });
  const go = (by) => () => {
    const { block, focus } = view.scene;
    if (!focus) return;
    const at = block.valleys.findIndex((valley) => valley.level === focus[1]);
    view.pick(cutAt(block.valleys[clamp(at + by, 0, block.valleys.length - 1)]), picture);
  };
  const toggle = () => view.toggle(view.scene.focus);
  picture.onKeys({ ArrowLeft: go(-1), ArrowRight: go(1), Enter: toggle, Space: toggle }, "Left and right arrows pick a valley. Enter cuts or joins there.");
  return picture;
}

function drawWidths(pen, box, { block, unmended }) {
  const y = (inside) => box.y(block.widths[inside - 1] ?? 0);
  const trace = (path, start, stop) => {
    for (let inside = start; inside <= stop; inside++) path.lineTo(box.x(inside), y(inside));
  };
  const byCluster = Map.groupBy(runs(block.order, unmended), (run) => run.cluster);
  for (const [cluster, spans] of byCluster) {
    const { colour } = clusterStyle(cluster);
    pen.path({ fill: colour, opacity: 0.26 }, (path) => spans.forEach(({ start, stop }) => {
      path.moveTo(box.x(start), box.bottom);
      trace(path, start, stop);
      path.lineTo(box.x(stop), box.bottom);
    }));
    pen.path({ fill: colour }, (path) => spans.forEach(({ start, stop }) => path.rect(box.x(start), box.bottom, box.x(stop) - box.x(start), 4)));
  }
  pen.path({ stroke: "ink", width: block.order.length > 400 ? 1 : 1.6 }, (path) => {
    path.moveTo(box.left, box.bottom);
    trace(path, 1, block.order.length);
  });
}

function drawValley(pen, box, valley, cut, lit, labelled) {
  const [x, y] = [box.x(valley.level + 1), box.y(valley.width)];
  if (cut) pen.line(x, 22, x, box.bottom, { stroke: "ink", width: 1.3, dash: [4, 4] });
  else if (labelled) pen.line(x, 22, x, y, { stroke: "muted", dash: [1, 3] });
  pen.dot(x, y, lit ? 5.5 : 4, { fill: cut ? "ink" : "paper", stroke: "ink", width: 1.5 });
}

/** A gauge as tall as the lower peak, filled as far as the valley: the ratio is the share filled. */
function drawPeaks(pen, box, valley) {
  const { level, width, peaks, heights } = valley;
  const [x, rim] = [box.x(level + 1), box.y(Math.min(...heights))];
  pen.line(box.x(peaks[0] + 1), rim, box.x(peaks[1] + 1), rim, { stroke: "red", width: 1.3, dash: [5, 4] });
  pen.rect(x - 5, rim, 10, box.bottom - rim, { fill: "paper", stroke: "red", width: 1.3 });
  pen.rect(x - 5, box.y(width), 10, box.bottom - box.y(width), { fill: "red" });
  peaks.forEach((peak, side) => {
    pen.dot(box.x(peak + 1), box.y(heights[side]), 4, { fill: "red", stroke: "paper" }, "up");
    const beside = Math.abs(box.x(peak + 1) - x) < 18 ? (side ? 12 : -12) : 0;
    pen.text(writerFor(valley)(heights[side]), box.x(peak + 1) + beside, box.y(heights[side]) - 13, { anchor: "middle", halo: true });
  });
}

function drawSums(pen, box, valley) {
  const x = box.x(valley.level + 1);
  const right = x < (box.left + box.right) / 2;
  const y = clamp(box.y(valley.width / 2), box.top, box.bottom - 11);
  pen.text(valley.width ? sums(valley) : "no edge crosses", x + (right ? 12 : -12), y, { anchor: right ? "start" : "end", bold: true, halo: true, size: 13 });
}

/** A ratio in a rounded box, which is solid where the cut is made, and amber if noise could explain it. */
export function pill(pen, text, x, y, { cut: isMade, lit }) {
  const doubted = text.endsWith("?");
  const cut = isMade && !doubted;
  const half = 3.1 * text.length - 3;
  const stroke = (colour, width) => pen.line(x - half, y, x + half, y, { stroke: colour, width });
  stroke(lit ? "red" : isMade ? "ink" : "faint", lit ? 22 : 19);
  stroke(doubted ? "#f5d58a" : cut ? "ink" : "paper", 17);
  pen.text(text, x, y, { anchor: "middle", fill: doubted ? "#1f2328" : cut ? "paper" : "ink", bold: isMade, size: 11.5 });
}
