// The caption and the note.

import { count, number } from "../../kit/js/dom.js";
import { drawingNote, nameOf, shorten } from "../../kit/js/graph.js";
import { contestOf } from "./state.js";

/** @typedef {import("./state.js").State} State */

/** @type {Record<string, string>} What each method likes in a pair. */
export const MEANINGS = {
  joined: "adds up the other scores, in a way that it learned by hiding edges from itself",
  common_neighbours: "counts the neighbours that the two share",
  adamic_adar: "counts shared neighbours, and those with few links count for more",
  degree_product: "multiplies the two nodes' numbers of links",
  katz: "counts the walks between the two, and short ones count for more",
  commute_time: "prefers a short random round trip between the two",
  pagerank: "asks how often a walker that keeps restarting at one visits the other",
  feature_cosine: "compares the two nodes' features as they are",
  learned_metric: "compares their features under a distance learned from the links",
  smoothed_features: "compares the features of the nodes around the two",
  smoothed_metric: "compares the nodes around the two, under the learned distance",
};

const FITTING = "The methods are learning from the edges that are left…";
const NOTHING_HIDDEN =
  "No edge is hidden, so there is nothing to win back. Raise the share hidden.";

/**
 * @param {any} graph
 * @param {number} node
 */
export const called = (graph, node) =>
  graph.names ? shorten(nameOf(graph, node), 60) : `node ${node}`;

/** @param {number} value */
export const signed = (value) =>
  value
    .toFixed(1)
    .replace(/^-(0\.0)$/, "$1")
    .replace("-", "−");

/**
 * A headline and the rest.
 * @param {State} state
 * @returns {[string, string]}
 */
export function caption(state) {
  if (state.mode === "why") return whyWords(state);
  if (!state.hidden.length) return ["", NOTHING_HIDDEN];
  if (state.mode === "watch") return watchWords(state);
  return state.revealed ? verdict(state) : invitation(state);
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function invitation({ graph, hidden, guesses, maxGuesses, selected }) {
  const headline = `${count(hidden.length, "edge is", "edges are")} hidden. Can you find any?`;
  if (guesses.length === maxGuesses) return [headline, "That is all your guesses. Press Reveal."];
  if (selected !== undefined)
    return [headline, `Now pick the node that ${called(graph, selected)} should be linked to.`];
  return [
    headline,
    `Pick two nodes that you think should be linked. Make up to ${maxGuesses} guesses, then press Reveal.`,
  ];
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function verdict(state) {
  const { size, yours, methods } = contestOf(state);
  if (!methods.length) return ["", FITTING];
  const best = methods.reduce((a, b) => (b.found > a.found ? b : a));
  const luck = number((size * state.hidden.length) / state.nUnlinked, 2);
  const rest = `The most that a method finds in ${count(size, "guess", "guesses")} is ${best.found}. Blind guesses would find ${luck} on average, as there are ${count(state.nUnlinked, "unlinked pair")} to choose from.`;
  if (!state.guesses.length) return ["You made no guess.", rest];
  const beaten = methods.filter(({ found }) => found < yours).length;
  return [
    `You found ${yours} in ${count(size, "guess", "guesses")}, and beat ${beaten} of the ${methods.length} methods.`,
    rest,
  ];
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function watchWords({ ranking, names, method, negatives }) {
  if (!names[method]) return ["", FITTING];
  if (!ranking)
    return [
      "",
      "This test needs a hidden edge and a non-edge whose ends share a neighbour, and one of those is lacking. Try another seed.",
    ];
  const { right, wrong, nEdges, pairs, wanted } = ranking;
  const others = count(
    pairs.length - nEdges,
    negatives === "random" ? "random non-edge" : "non-edge",
  );
  const test = `It ranks ${count(nEdges, "hidden edge")} among ${others}${negatives === "random" ? "" : ", all with a shared neighbour"}.`;
  const tied = right + wrong > wanted ? " (tied pairs go in together)" : "";
  const sofar = wanted
    ? `Its top ${count(right + wrong, "pair")}${tied}: ${number(right)} right and ${number(wrong)} wrong.`
    : "Press Play to accept pairs, from its best down.";
  return [names[method], `${MEANINGS[method]}. ${test} ${sofar}`];
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function whyWords({ advice, graph, hidden, isHidden }) {
  if (!advice) return ["", FITTING];
  const { node, links } = advice;
  if (!links.length)
    return ["", `There is no link to suggest: ${called(graph, node)} is linked to every node.`];
  const own = hidden.filter((pair) => pair.includes(node)).length;
  const found = links.filter(({ pair }) => isHidden(pair)).length;
  const outcome = own
    ? `It has ${count(own, "hidden edge")}, and this list finds ${found}. `
    : "None of its edges is hidden. ";
  return [
    `The likeliest links of ${called(graph, node)}.`,
    `${hidden.length ? outcome : ""}A random pair scores 0, and each 1 multiplies the odds of a link by about 2.7. Pick any other node.`,
  ];
}

/** @param {State} state */
export function note({ mode, note, graph }) {
  const luck = "This is one split, so small differences are luck: try another seed.";
  const auc =
    "AUC is the area under the ROC curve: the chance that a hidden edge outranks a non-edge.";
  return [mode === "watch" && `${auc} ${luck}`, note, drawingNote(graph)].filter(Boolean).join(" ");
}
