// Each node's slope at the peak that TILO attacks next, and the shifts that it chooses between.

import { extent } from "../../kit/js/chart.js";
import { legend, number } from "../../kit/js/dom.js";
import { nameOf, shorten } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { along } from "./line.js";

/** `choice()` gives {peak, moves, slopes}, null if no shift is left, or undefined if not known. */
export function slopesPicture(host, lane, choice) {
  const picture = new Picture(host, {
    name: "slopes", title: "Slopes, and the next shift", height: 140, least: 140, basis: 300,
    draw(pen, width, height) {
      if (!lane.now) return;
      const found = choice();
      if (!found) {
        const text = found === null ? "No peak has a shift with a positive gain."
          : host.live ? "The slopes follow when the order rests." : "The slopes of this order need a kernel.";
        pen.text(text, width / 2, height / 2, { anchor: "middle", fill: "muted", size: 13 });
        return picture.describe(text);
      }
      const { peak, moves, slopes } = found;
      const x = along(lane, width);
      const [middle, steepest] = [38, Math.max(...extent(slopes).map(Math.abs)) || 1];
      const bar = Math.max(1, Math.min(26, 0.7 * (x(1) - x(0))));
      pen.rect(x(peak[0] + 1) - 2, 0, x(peak[1]) - x(peak[0]) + 4, height, { fill: "grid" });
      pen.line(x(0), middle, x(lane.graph.n), middle, { stroke: "faint" });
      pen.text("slope", 8, middle, { fill: "muted", anchor: "middle", turn: true });
      [1, 0, -1].forEach((sign) => pen.text(number(sign * steepest, 2), lane.left - 6, middle - 28 * sign, { fill: "muted", anchor: "end" }));
      for (const [sign, fill] of [[1, "green"], [-1, "pink"]]) {
        pen.path({ fill }, (path) => slopes.forEach((slope, at) => {
          if (slope * sign > 0) path.rect(x(at + 0.5) - bar / 2, middle, bar, (-28 * slope) / steepest);
        }));
      }
      moves.forEach(([source, target, gain], rank) => {
        const [from, to, y] = [x(source + 0.5), x(target + 0.5), 80 + 16 * rank];
        const way = Math.sign(to - from);
        const stroke = rank ? "muted" : "ink";
        pen.dot(from, y, 3, { fill: stroke });
        pen.path({ stroke, width: rank ? 1 : 2, dash: gain > 0 ? undefined : [2, 3] }, (path) => {
          [[from, y], [to, y], [to - 6 * way, y - 4], [to, y], [to - 6 * way, y + 4]].forEach((point, at) => path[at ? "lineTo" : "moveTo"](...point));
        });
        const after = width - Math.max(from, to) > Math.min(from, to);
        const label = `${shorten(nameOf(lane.graph, lane.now.order[source]))}: gain ${number(gain)}${rank ? "" : ", the best"}`;
        const room = 7.3 * (label.length + 5);
        pen.text(`node ${label}`, after ? Math.min(Math.max(from, to) + 8, width - room) : Math.max(Math.min(from, to) - 8, room), y, { fill: stroke, bold: !rank, halo: true, anchor: after ? "start" : "end" });
      });
      picture.describe(`The candidate shifts at the peak after position ${peak[0]}: ${moves.map(([from, to, gain]) => `from ${from} to ${to} gains ${number(gain)}`).join("; ")}.`);
    },
  });
  picture.head.append(legend([
    { label: "more weight beyond the peak", colour: "green", shape: "up" },
    { label: "more weight before it", colour: "pink", shape: "down" },
  ]));
  return picture;
}
