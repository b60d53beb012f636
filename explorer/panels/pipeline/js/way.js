// One way of clustering: the graph that was cut, its clusters, its score and its pinch ratios.

import { count, h } from "../../kit/js/dom.js";
import { clusterStyle, drawEdges, drawNodes, isLarge, nodeAt, place, ring } from "../../kit/js/graph.js";
import { Lens } from "../../kit/js/lens.js";
import { Glide } from "../../kit/js/motion.js";
import { Picture } from "../../kit/js/picture.js";
import { score, WAYS } from "./words.js";

const MOST_RATIOS = 6;

export function wayPicture(host, view, name, height) {
  let way, whole, at, drawn;
  const glide = new Glide();
  const picture = new Picture(host, { name, title: WAYS[name], height, basis: 160, draw(pen, width, tall) {
    const { nodes, hover } = view;
    if (!way || nodes?.names.length !== way.graph.n) return;
    const { colours } = way;
    const { moving, now: xy } = glide;
    if (drawn?.xy !== xy || drawn.size !== `${width} ${tall}`) whole = place(way.graph, width, tall, { xy, margin: 4 });
    drawn = { xy, size: `${width} ${tall}` };
    at = lens.view(Object.assign(way.graph, { names: nodes.names }), whole);
    pen.layer([at, colours], (pen) => {
      drawEdges(pen, way.graph, at, { width: 0.6, opacity: 0.6 });
      drawNodes(pen, way.graph, at, lens.styled((node) => (colours[node] < 0 ? { colour: "faint" } : clusterStyle(colours[node]))));
    });
    if (moving) picture.redraw();
    if (hover.node != null) ring(pen, at, hover.node);
    picture.tip(hover.in === name && hover.node != null ? nodeWords(nodes, way, hover.node) : "", at.x[hover.node], at.y[hover.node] - at.r);
  }});
  const verdict = h("b.ex-score");
  const ratios = h("p.ex-note");
  picture.head.append(verdict);
  picture.el.append(ratios);
  picture.onPointer({ move: (x, y) => at && view.point({ node: nodeAt(at, x, y), in: name }), leave: () => view.point({}) });
  const go = (by) => () => way && view.point({ node: ((view.hover.node ?? (by > 0 ? -1 : 0)) + by + way.graph.n) % way.graph.n, in: name });
  picture.onKeys({ ArrowLeft: go(-1), ArrowRight: go(1) }, "Left and right arrows go through the nodes.");
  const lens = new Lens(host, picture, { pointed: () => view.hover.node, ownsClick: true, tools: view.tools, isNamed: () => false });

  picture.show = (fresh) => {
    if (fresh && fresh !== way) glide.to(fresh.graph.xy, way && !isLarge(fresh.graph) ? 350 : 0);
    way = fresh;
    picture.redraw();
    verdict.textContent = !way ? "" : name === "links" && !view.nodes?.known ? "" : `ARI ${score(way.ari)}`;
    if (!way) return void (ratios.textContent = "");
    picture.useCanvas(isLarge(way.graph));
    const listed = way.ratios.slice(0, MOST_RATIOS).map(score).join(", ") + (way.ratios.length > MOST_RATIOS ? ", …" : "");
    const clusters = count(new Set(way.labels).size, "cluster");
    const few = way.ratios.length + 1 < way.settings.k ? `Only ${clusters}. ` : "";
    ratios.textContent = way.isSaved ? "As saved" : few + (listed ? `Pinch ratios: ${listed}` : few && "No valley to cut at.");
    picture.describe(`${WAYS[name]}: ${count(way.graph.n, "node")} in ${clusters}. ${verdict.textContent}`);
  };
  return picture;
}

function nodeWords({ names, known }, way, node) {
  const label = known ? `\nKnown label: ${known.names[known.codes[node]] ?? "none"}` : "";
  return `${names[node] === String(node) ? "Node " : ""}${names[node]}\nCluster ${way.labels[node]}${label}`;
}
