// The width at every place of the band, with the peaks, the valleys and the last shift's gain.

import { axes, curve } from "../../kit/js/chart.js";
import { count, legend, number } from "../../kit/js/dom.js";
import { mark } from "../../kit/js/pens.js";
import { Picture } from "../../kit/js/picture.js";
import { along } from "./line.js";
import { turns } from "./orders.js";

const MOST_MARKED = 40;

export function profilePicture(host, lane, view) {
  const picture = new Picture(host, {
    name: "profile", title: "The widths", height: () => (view.isBeside() ? 174 : 165), basis: 300,
    draw(pen, width, height) {
      const { graph, now, before } = lane;
      if (!now) return;
      const box = axes(pen, width, height, {
        x: { low: 0, high: graph.n, label: "nodes inside the band", whole: true },
        y: { low: 0, high: 1.16 * lane.glides.top.now[0], label: "width", whole: !lane.scene.links.weight },
        top: 2, left: lane.left,
      });
      if (box.left > lane.left) (lane.left = box.left), view.redraw();
      const stride = Math.ceil(graph.n / width);
      const sizes = Array.from({ length: Math.ceil(graph.n / stride) + 1 }, (_, at) => Math.min(at * stride, graph.n));
      const heights = (widths) => sizes.map((size) => widths[size - 1] ?? 0);
      const shown = heights(lane.glides.widths.now);
      curve(pen, box, sizes, shown, { fill: "blue", opacity: 0.13 });
      if (before) curve(pen, box, sizes, heights(before.widths), { stroke: "muted", width: 1.5, dash: [2, 4] });
      curve(pen, box, sizes, shown, { stroke: "blue", width: graph.n > 300 ? 1.5 : 2 });

      const { peaks, valleys } = turns(now);
      const markAll = (found, fill, shape, offset) => found.length <= MOST_MARKED && pen.path({ fill }, (path) => {
        for (const [first, last] of found) {
          mark(path, box.x((first + last) / 2 + 1), box.y(lane.glides.widths.now[first]) + offset, 3.6, shape);
        }
      });
      markAll(peaks, "ink", "up", -8);
      markAll(valleys, "green", "down", 8);

      const band = box.x(lane.glides.band.now[0]);
      const y = box.y(lane.glides.widths.now[lane.band - 1] ?? 0);
      pen.line(band, 0, band, box.bottom, { stroke: "orange", width: 3 });
      pen.dot(band, y, 5, { fill: "orange", stroke: "paper", width: 2 });
      const side = band > width - 110 ? -1 : 1;
      pen.text(`width ${number(lane.width)}`, band + 9 * side, 10, { bold: true, halo: true, anchor: side > 0 ? "start" : "end" });
      if (lane.shift?.peak) {
        const level = lane.shift.peak[lane.shift.source < lane.shift.target ? 0 : 1];
        const [x, from] = [box.x(level + 1), box.y(before.widths[level])];
        pen.line(x, from, x, box.y(now.widths[level]), { stroke: "green", width: 4 });
        pen.text(number(-lane.shift.gain), x - 7, Math.max(from - 4, 24), { bold: true, halo: true, anchor: "end" });
      }
      picture.describe(`The profile of widths has ${count(peaks.length, "peak")} and ${count(valleys.length, "valley")}. Its widest is ${number(now.top)}.`);
      if (lane.moving) picture.redraw();
    },
  });
  picture.head.append(legend([
    { label: "peak", colour: "ink", shape: "up" }, { label: "valley", colour: "green", shape: "down" },
    { label: "one move ago", colour: "muted", dash: true },
  ]));
  const slide = (x) => (view.slide(Math.round(along(lane, picture.width).invert(x))), true);
  picture.onPointer({ down: (x) => lane.now && slide(x), drag: slide });
  picture.onKeys({ ArrowLeft: () => view.slide(lane.band - 1), ArrowRight: () => view.slide(lane.band + 1) }, "← → slide the band.");
  return picture;
}
