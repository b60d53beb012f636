// The graph, with the band round the first nodes of the order and the crossing edges lit.

import { clamp, count, legend, number } from "../../kit/js/dom.js";
import { drawEdges, drawNames, drawNodes, isLarge, nameOf, nodeAt, place, ring } from "../../kit/js/graph.js";
import { Lens } from "../../kit/js/lens.js";
import { Picture } from "../../kit/js/picture.js";
import { Outline, reachOf } from "./outline.js";

const MOST_OUTLINED = 1000;
const MOST_LIT = 600;
export const INSIDE = { colour: "blue", shape: "circle" };
export const OUTSIDE = { colour: "muted", shape: "square" };

/** `view` is what main.js lets every picture do, and `editor` is from editor.js. */
export function bandPicture(host, lane, view, editor) {
  let fitted = {}, at;
  const picture = new Picture(host, {
    name: "graph", basis: 340, grow: 4,
    height: (width) => (view.isBeside() ? 272 : lane.graph && isWide(lane.graph) ? clamp(width * 0.33, 170, 250) : clamp(width * 0.5, 230, 290)),
    draw(pen, width, height) {
      const { graph, now } = lane;
      if (!now) return;
      if (fitted.graph !== graph || fitted.width !== width || fitted.height !== height) fitted = { ...fit(graph, width, height), height };
      const { outline } = fitted;
      at = lens.view(graph, fitted.at);
      const held = (node) => now.place[node] < lane.band;
      outline && pen.path({ fill: "band-wash", stroke: "orange", width: 3 }, (path) => outline.trace(lens.through(path), lane.glides.inside.now));
      pen.layer([at], (under) => drawEdges(under, graph, at, { opacity: isLarge(graph) ? 0.6 : 1 }));
      let crossing = 0;
      graph.source.forEach((u, edge) => (crossing += held(u) !== held(graph.target[edge])));
      const every = Math.ceil(crossing / MOST_LIT);
      const lit = { stroke: "red", width: crossing > 150 ? 1 : crossing > 40 ? 1.5 : 2.5, opacity: crossing > 150 ? 0.45 : 1 };
      drawEdges(pen, graph, at, lit, (u, v, edge) => held(u) !== held(v) && edge % every === 0);
      drawNodes(pen, graph, at, lens.styled((node) => (held(node) ? INSIDE : OUTSIDE)));
      drawNames(pen, graph, at);
      if (lane.shift) ring(pen, at, now.order[lane.shift.target], "green");
      if (lane.focus !== null) ring(pen, at, lane.focus);
      if (editor.chosen !== null) pen.dot(at.x[editor.chosen], at.y[editor.chosen], at.r + 6, { stroke: "pink", width: 3, dash: [4, 4] });
      const pointed = lane.focus !== null && lane.focusIn === picture;
      picture.tip(pointed && `${nameOf(graph, lane.focus)}, at position ${now.place[lane.focus]}`, at.x[lane.focus], at.y[lane.focus] - at.r);
      picture.describe(`The band holds ${lane.band} of the graph's ${count(graph.n, "node")}, and its width is ${number(lane.width)}.`);
      if (lane.moving && outline) picture.redraw(); // nothing else here glides
    },
  });
  picture.head.append(legend([{ label: "inside", ...INSIDE }, { label: "outside", ...OUTSIDE }, { label: "crossing", colour: "red" }]));

  const editing = () => host.ui.mode === "edit";
  const under = (x, y) => (at ? nodeAt(at, x, y) : null);
  const slideTo = (x, y) => {
    const node = under(x, y);
    if (node !== null) view.slide(lane.now.place[node] + 1);
    return node !== null;
  };
  picture.onPointer({
    move: (x, y) => view.point(lane, under(x, y), picture),
    leave: () => view.point(lane, null),
    down: (x, y) => !editing() && slideTo(x, y),
    drag: slideTo,
    click: (x, y) => editing() && editor.press(under(x, y), at.invert(x, y)),
  });
  const cycle = (by) => view.point(lane, ((lane.focus ?? (by > 0 ? -1 : 0)) + by + lane.graph.n) % lane.graph.n, picture);
  picture.onKeys({
    ...view.player.keys,
    ArrowLeft: () => (editing() ? cycle(-1) : view.player.keys.ArrowLeft()),
    ArrowRight: () => (editing() ? cycle(1) : view.player.keys.ArrowRight()),
    ArrowUp: () => view.slide(lane.band + 1),
    ArrowDown: () => view.slide(lane.band - 1),
    Enter: () => editing() && lane.focus !== null && editor.press(lane.focus),
  }, "← → step through the shifts, Space plays, ↑ ↓ slide the band. To edit: ← → pick a node, Enter chooses it.");
  const rowOf = (node) => {
    const id = lane.scene.ids?.[node] ?? node;
    return id < host.get("columns").nRows ? id : -1;
  };
  const lens = new Lens(host, picture, { pointed: () => lane.focus, rowOf, ownColours: "Inside or outside" });
  return picture;
}

function fit(graph, width, height) {
  if (graph.n > MOST_OUTLINED) return { graph, width, at: place(graph, width, height) };
  const rough = place(graph, width, height);
  const at = place(graph, width, height, { margin: 1.3 * reachOf(rough) - rough.r + 4 });
  at.r = Math.min(at.r, 0.75 * reachOf(at));
  return { graph, width, at, outline: new Outline(graph, at, reachOf(at), width, height) };
}

function isWide({ xy }) {
  let tallest = 0;
  for (let at = 1; at < xy.length; at += 2) tallest = Math.max(tallest, xy[at]);
  return tallest < 0.45;
}
