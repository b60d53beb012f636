// The ROC curve and the precision curve of every method, with a dot for the pairs accepted so far.

import { axes, curve } from "../../kit/js/chart.js";
import { h, legend } from "../../kit/js/dom.js";
import { Picture } from "../../kit/js/picture.js";

/** @typedef {import("./tally.js").Counts} Counts */
/** @typedef {(counts: Counts, level: number) => number[]} Point */

const FOUND = "hidden edges found";
const last = (/** @type {Uint32Array} */ values) => values[values.length - 1];
const percent = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;

/** @type {Record<string, {title: string, x: string, y: string, measure: string[], point: Point}>} */
const CHARTS = {
  roc: {
    title: "ROC curve",
    x: "non-edges accepted",
    y: FOUND,
    measure: ["auc", "AUC"],
    point: ({ right, wrong }, at) => [wrong[at] / last(wrong), right[at] / last(right)],
  },
  precision: {
    title: "Precision",
    x: FOUND,
    y: "accepted pairs right",
    measure: ["average_precision", "average precision"],
    point: ({ right, wrong }, at) => [right[at] / last(right), right[at] / (right[at] + wrong[at])],
  },
};
const MOST_POINTS = 400;

/**
 * A curve's corners. Precision goes in steps, whose area is the average precision.
 * @param {string} name
 * @param {Counts} counts
 */
function corners(name, counts) {
  const size = counts.right.length;
  const stride = Math.ceil(size / MOST_POINTS);
  const levels = [...counts.right.keys()].filter((at) => at % stride === 0 || at === size - 1);
  const points = levels.map((at) => CHARTS[name].point(counts, at));
  if (name === "roc") return points;
  return points.slice(1).flatMap((point, at) => [[points[at][0], point[1]], point]);
}

/**
 * @param {import("../../kit/js/host.js").Host} host
 * @param {string} name
 * @param {import("../../kit/js/player.js").Player} player
 */
export function curvePicture(host, name, player) {
  const chart = CHARTS[name];
  /** @type {any} */
  let ranking = null;
  /** @type {any} */
  let box = null;
  const key = h("div");
  const picture = new Picture(host, { name, title: chart.title, height: 240, basis: 230, draw });
  picture.head.append(key);

  /**
   * @param {any} pen
   * @param {number} width
   * @param {number} height
   */
  function draw(pen, width, height) {
    const axis = (/** @type {string} */ label) => ({ low: 0, high: 1, label, format: percent });
    box = axes(pen, width, height, { x: axis(chart.x), y: axis(chart.y), right: 20 });
    if (!ranking) return;
    const chance = ranking.nEdges / ranking.pairs.length;
    curve(pen, box, [0, 1], name === "roc" ? [0, 1] : [chance, chance], {
      stroke: "muted",
      width: 1.2,
      dash: [1, 4],
    });
    for (const method of [...Object.values(ranking.methods), ranking.own]) {
      method[name] ??= corners(name, method.counts);
      const [xs, ys] = [0, 1].map((side) =>
        method[name].map((/** @type {number[]} */ point) => point[side]),
      );
      curve(
        pen,
        box,
        xs,
        ys,
        method === ranking.own ? { stroke: "blue", width: 2.5 } : { stroke: "faint", width: 1 },
      );
    }
    const [x, y] = chart.point(ranking.own.counts, ranking.level);
    if (Number.isFinite(y)) pen.dot(box.x(x), box.y(y), 5, { fill: "ink", stroke: "paper" });
  }

  /**
   * Accept as many pairs as brings the dot nearest to the pointer.
   * @param {number} x
   * @param {number} y
   */
  function slide(x, y) {
    if (!ranking || !host.shows("accepted")) return false;
    const { counts } = ranking.own;
    let [best, least] = [0, Number.POSITIVE_INFINITY];
    for (const at of counts.right.keys()) {
      const [u, v] = chart.point(counts, at);
      const gap = Math.hypot(box.x(u) - x, box.y(v) - y);
      if (gap < least) [best, least] = [at, gap];
    }
    player.go(counts.right[best] + counts.wrong[best]);
    return true;
  }
  picture.onPointer(/** @type {any} */ ({ down: slide, drag: slide }));
  if (host.shows("accepted"))
    picture.onKeys(player.keys, "Left and right accept fewer or more pairs. Space plays.");

  /** @param {import("./state.js").State} state */
  function show(state) {
    ranking = state.ranking;
    const [measure, words] = chart.measure;
    const label =
      ranking && `${state.names[state.method]}: ${words} ${ranking.own[measure].toFixed(2)}`;
    key.replaceChildren(
      label
        ? legend([
            { label, colour: "blue" },
            { label: "chance", colour: "muted", dash: true },
          ])
        : "",
    );
    picture.describe(`${chart.title}: ${chart.y}, against ${chart.x}. ${label ?? ""}`);
    picture.redraw();
  }
  return { el: picture.el, show };
}
