// The network, with a colour and a shape for each known class.

import { count, h, legend } from "../../kit/js/dom.js";
import { clusterStyle, drawEdges, drawNames, drawNodes, isLarge, nameOf, nodeAt, place, ring } from "../../kit/js/graph.js";
import { Lens } from "../../kit/js/lens.js";
import { Picture } from "../../kit/js/picture.js";

const MOST_IN_LEGEND = 12;

export function map(host) {
  let scene, at, placed, node = null;
  const key = h("div");
  const picture = new Picture(host, { name: "graph", title: "The network", height: 240, basis: 340, grow: 1.2, draw });
  picture.el.append(key);

  function draw(pen, width, height) {
    if (!scene) return;
    const { graph, codes } = scene;
    if (!graph) {
      pen.rect(0, 0, width, height, { fill: "wash" });
      pen.text("Too large to draw here. All of it is loaded.", width / 2, height / 2, { anchor: "middle", fill: "muted", size: 14 });
      return;
    }
    if (placed?.graph !== graph || placed.size !== `${width} ${height}`) placed = { graph, size: `${width} ${height}`, at: place(graph, width, height) };
    at = lens.view(graph, placed.at);
    key.hidden = Boolean(lens.column);
    pen.layer([at], (pen) => {
      drawEdges(pen, graph, at, isLarge(graph) ? { width: 0.5, opacity: 0.6 } : {});
      drawNodes(pen, graph, at, lens.styled((row) => clusterStyle(codes[row])));
      drawNames(pen, graph, at);
    });
    if (node === null) return picture.tip("");
    ring(pen, at, node);
    picture.tip([nameOf(graph, node), scene.classes[codes[node]]].filter(Boolean).join("\n"), at.x[node], at.y[node]);
  }

  const point = (row) => {
    node = scene?.graph ? row : null;
    picture.redraw();
  };
  const step = (by) => () => scene && point(((node ?? (by > 0 ? -1 : 0)) + by + scene.nodes) % scene.nodes);
  picture.onPointer({ move: (x, y) => at && point(nodeAt(at, x, y)), leave: () => point(null) });
  picture.onKeys({ ArrowRight: step(1), ArrowLeft: step(-1), Escape: () => point(null) }, "Left and right arrows name each node.");
  const lens = new Lens(host, picture, { pointed: () => node, ownsClick: true });

  host.watch(["scene"], (now) => {
    [scene, at, node] = [now, null, null];
    const shown = scene.graph ? scene.classes.slice(0, MOST_IN_LEGEND) : [];
    const more = shown.length && scene.nClasses - shown.length;
    key.replaceChildren(legend(shown.map((name, code) => ({ label: name, ...clusterStyle(code) }))));
    if (more) key.firstChild.append(`and ${more} more`);
    picture.title.textContent = host.settings.example === "yours" ? "Your network" : "An example, until you bring your own";
    lens.setShown(Boolean(scene.graph));
    picture.useCanvas(Boolean(scene.graph) && isLarge(scene.graph));
    picture.describe(`A network of ${count(scene.nodes, "node")} and ${count(scene.edges, "edge")} in ` +
      `${count(scene.components, "component")}${shown.length ? `, marked by ${count(scene.nClasses, "class", "classes")}` : ""}.`);
    picture.redraw();
  });
  return picture.el;
}
