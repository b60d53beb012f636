// The caption and the note: who wins, and what the pictures are of.

import { count, h } from "../../kit/js/dom.js";
import { isLarge } from "../../kit/js/graph.js";
import { LEVEL, score, whyItDoesNot, whyItWins } from "./reasons.js";

export { score };

export const WAYS = { features: "Raw features", links: "Links alone", learned: "Learned metric" };

export function caption({ features, links, learned }, known, curve) {
  if (!features || !links || !learned) return ["Cutting the links and the raw features, then learning a metric…"];
  if (!known) {
    return [h("b", {}, "There are no known labels, "), "so each ARI is agreement with the clusters of the links alone. ",
      `The learned metric scores ${score(learned.ari)}, and the raw features ${score(features.ari)}. ${learned.withLinks ? "The metric's graph holds those links, which flatters it." : "A lower pinch ratio means a cleaner cut."}`];
  }
  const lead = learned.ari - Math.max(links.ari, features.ari);
  const rival = links.ari >= features.ari ? "the links alone" : "the raw features";
  const otherLams = whyItDoesNot(learned, Math.max(links.ari, features.ari), curve ?? []);
  const subject = learned.withLinks ? "With the links, the learned metric" : "The learned metric";
  const [verdict, why] =
    lead > LEVEL ? [`${subject} wins.`, whyItWins(links, learned)]
    : lead < -LEVEL ? [`${subject} loses to ${rival}.`, otherLams]
    : [`${subject} is level with ${rival}.`, otherLams];
  return [h("b", {}, `${verdict} `),
    `Against the known labels its ARI is ${score(learned.ari)}, beside ${score(links.ari)} for the links and ${score(features.ari)} for the raw features (1 is perfect, 0 is chance). ${why}`];
}

export function note({ features, links, learned }, notes) {
  if (!features || !links) return "";
  const sampled = [features, links].some(({ graph }) => graph.source.length < graph.nEdges);
  return [
    `PRC cuts the links, or the graph that joins each node to its ${count(features.neighbours, "nearest neighbour")} by features or by the metric.`,
    learned?.withLinks && "The links are added to the metric's graph, whose own edges weigh less the fewer links it finds.",
    [features, links, learned].some((way) => way?.isSaved) && "Today's method finds other clusters than those marked “As saved”. Change a setting to cluster afresh.",
    ...notes,
    features.settings.unit_rows && !features.settings.weighting && "Each node's features are first scaled to length 1.",
    sampled && "A sample of the edges is drawn.",
    isLarge(links.graph) && `${count(links.graph.n, "node")} are drawn on a canvas.`,
  ].filter(Boolean).join(" ");
}
