// The nodes, placed so that the page shows their learned distances as well as it can.

import { extent } from "../kit/chart.js";
import { clamp, count, h, legend } from "../kit/dom.js";
import { clusterStyle, drawEdges, drawNames, drawNodes, isLarge, nameOf, nodeAt, ring, shorten } from "../kit/graph.js";
import { Glide } from "../kit/motion.js";
import { mark } from "../kit/pens.js";
import { Picture } from "../kit/picture.js";
import { LOOKS, unpack } from "./film.js";

/** The features' own square grid, as M bends it. `steps` holds one step along each feature. */
function drawGrid(pen, steps, names, zoom, width, height) {
  const both = [[steps[0], -steps[1]], [steps[2], -steps[3]]].map((step) => step.map((value) => value * zoom));
  const point = (along, a, across, b) => [width / 2 + a * along[0] + b * across[0], height / 2 + a * along[1] + b * across[1]];
  for (const [side, along] of both.entries()) {
    const across = both[1 - side];
    pen.path({ stroke: "orange", opacity: 0.35 }, (path) => {
      for (let at = -6; at <= 6; at += 0.5) {
        path.moveTo(...point(along, -6, across, at));
        path.lineTo(...point(along, 6, across, at));
      }
    });
    const reach = Math.min(6, (width / 2 - 24) / Math.abs(along[0]), (height / 2 - 12) / Math.abs(along[1]));
    const tip = point(along, reach, across, 0);
    pen.line(width / 2, height / 2, ...tip, { stroke: "orange", width: 1.6 });
    pen.text(shorten(names[side], 8), ...tip, { anchor: "middle", halo: true, bold: true });
  }
}

export function mapPicture(host, now, height, keys) {
  const glide = new Glide();
  const key = h("span");
  let shown, at, keyed;
  const picture = new Picture(host, { name: "map", height, basis: 250, grow: 1.3, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const { graph, scene, node, followed } = film;
    const pictures = film.pictures(followed);
    const places = unpack(pictures.places);
    if (shown !== places) {
      const reach = [0, 1].map((side) => extent(places.filter((_, index) => index % 2 === side).map(Math.abs))[1]);
      glide.to([...places, ...reach, ...(pictures.axes ?? [])], 160);
    }
    shown = places;
    const [moving, n] = [glide.now, graph.n];
    const r = clamp(0.13 * Math.sqrt((width * height) / n), 1.5, 9);
    const zoom = Math.min((width / 2 - r - 6) / Math.max(moving[2 * n], 1), (height / 2 - r - 6) / Math.max(moving[2 * n + 1], 1));
    const column = (value) => Float32Array.from({ length: n }, (_, each) => value(each));
    at = { x: column((each) => width / 2 + zoom * moving[2 * each]), y: column((each) => height / 2 - zoom * moving[2 * each + 1]), r };
    if (pictures.axes) drawGrid(pen, moving.slice(2 * n + 2), scene.features, zoom, width, height);

    const held = new Set(scene.heldOut);
    const styleOf = (each) => (graph.classes ? clusterStyle(graph.classOf[each]) : { colour: LOOKS[followed].colour, shape: "circle" });
    drawEdges(pen, graph, at, { opacity: clamp(400 / graph.source.length, 0.15, 1) });
    drawEdges(pen, graph, at, { stroke: "ink", width: 1.4 }, (u, v) => u === node || v === node);
    drawNodes(pen, graph, at, styleOf);
    if (r > 2.2) pen.path({ fill: "paper", opacity: r >= 7.5 ? 0.45 : 1 }, (path) => held.forEach((each) => mark(path, at.x[each], at.y[each], 0.5 * r)));
    drawNames(pen, graph, at);
    ring(pen, at, node);

    picture.title.textContent = `The nodes under ${followed}'s M`;
    picture.describe(`${count(n, "node")} in the plane that best shows ${followed}'s distances, with their links. ${nameOf(graph, node)} is chosen.`);
    if (glide.moving) picture.redraw();
  } });
  picture.el.append(key);

  picture.refresh = ({ graph, scene }) => {
    picture.useCanvas(isLarge(graph));
    if (keyed?.graph === graph && keyed.scene === scene) return;
    keyed = { graph, scene };
    const classes = (graph.classes ?? []).map((name, index) => ({ label: shorten(name), ...clusterStyle(index) }));
    const held = scene.nHeldOut && graph.n <= 300 ? [{ label: "held out", colour: "muted", shape: "ring" }] : [];
    key.replaceChildren(legend([...classes, ...held]));
  };
  const under = (x, y) => (at && at.x.length === now()?.graph.n ? nodeAt(at, x, y) : null);
  picture.onPointer({
    move(x, y) {
      const node = under(x, y);
      picture.surface.style.cursor = node === null ? "" : "pointer";
      picture.tip(node === null ? "" : nameOf(now().graph, node), x, y);
    },
    leave: () => picture.tip(""),
    click: (x, y) => under(x, y) !== null && now().choose(under(x, y)),
  });
  picture.onKeys(...keys);
  return picture;
}
