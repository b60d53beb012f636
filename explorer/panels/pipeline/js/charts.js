// The score at each λ, and the features that the learned metric leans on.

import { bestOf, markBest } from "../../kit/js/best.js";
import { axes, curve, scale } from "../../kit/js/chart.js";
import { legend, number } from "../../kit/js/dom.js";
import { shorten } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { score, WAYS } from "./words.js";

export function scoresPicture(host, view, height) {
  const picture = new Picture(host, { name: "scores", title: "Agreement as λ changes", height, basis: 290, draw(pen, width, tall) {
    const [points, features, links] = ["curve", "features", "links"].map((name) => host.get(name));
    if (!points || !features || !links) return;
    const scores = points.map(([, ari]) => ari);
    const box = axes(pen, width, tall, {
      x: { low: 1e-7, high: 1, log: true, label: "λ" },
      y: { low: Math.min(0, features.ari, links.ari, ...scores), high: 1, label: view.nodes?.known ? "ARI" : "ARI with the links" },
      right: 92,
    });
    const levels = [["links", links.ari, [6, 4]], ["features", features.ari, [1, 4]]].sort((a, b) => a[1] - b[1]);
    let below = Infinity;
    for (const [name, ari, dash] of levels) {
      pen.line(box.left, box.y(ari), box.right, box.y(ari), { stroke: "muted", width: 1.5, dash });
      below = Math.min(box.y(ari), below - 14);
      pen.text(WAYS[name], box.right + 10, Math.max(below, 6), { fill: "muted" });
    }
    curve(pen, box, points.map(([lam]) => lam), scores, { stroke: "ink" });
    for (const [lam, ari] of points) pen.dot(box.x(lam), box.y(ari), 2.5, { fill: "ink" });
    const best = bestOf(scores);
    if (best >= 0) markBest(pen, box, ...points[best], "ink");
    const { lam } = host.get("learned");
    pen.line(box.x(lam), box.top, box.x(lam), box.bottom, { stroke: "red" });
    const now = points.find((point) => point[0] === lam);
    if (now) pen.dot(box.x(lam), box.y(now[1]), 6, { fill: "red", stroke: "paper" });
    picture.describe(`The learned metric's ARI is ${points.map(([lam, ari]) => `${score(ari)} at λ = ${number(lam, 2)}`).join(", ")}.${best < 0 ? "" : ` It is best at λ = ${number(points[best][0], 2)}.`}`);
  }});
  picture.head.append(legend([{ label: WAYS.learned, colour: "ink" }]));
  return picture;
}

export function weightsPicture(host, view, height) {
  const picture = new Picture(host, { name: "weights", title: "What the metric weighs", height, basis: 290, draw(pen, width, tall) {
    const weights = host.get("learned")?.weights;
    if (!weights) return;
    const percent = (share) => `${number(100 * share, 2)}%`;
    const names = weights.map(([name]) => shorten(name, 14));
    const left = 16 + 7 * Math.max(...names.map((name) => name.length));
    const x = scale(0, Math.max(...weights.flatMap(([, ...shares]) => shares)) || 1, left, width - 20);
    const bottom = tall - 38;
    const rise = Math.min((bottom - 4) / weights.length, 30);
    for (const tick of x.ticks((width - left) / 75)) {
      pen.line(x(tick), 4, x(tick), bottom, { stroke: "grid" });
      pen.text(percent(tick), x(tick), bottom + 13, { fill: "muted", anchor: "middle" });
    }
    pen.text("share of the distance", (left + width - 20) / 2, tall - 8, { fill: "muted", anchor: "middle" });
    weights.forEach(([, raw, learned], row) => {
      const y = 4 + (row + 0.5) * rise;
      pen.text(names[row], left - 8, y, { anchor: "end", whole: weights[row][0] });
      pen.rect(left, y - 0.3 * rise, Math.max(x(learned) - left, 1), 0.6 * rise, { fill: "muted" });
      pen.dot(x(raw), y, 3.5, { fill: "paper", stroke: "ink", width: 1.3 });
    });
    picture.describe(`Shares of the distance: ${weights.map(([name, raw, learned]) => `${name}, ${percent(raw)} raw and ${percent(learned)} learned`).join("; ")}.`);
  }});
  picture.head.append(legend([{ label: "raw", colour: "ink", shape: "ring" }, { label: "learned", colour: "muted", shape: "square" }]));
  return picture;
}
