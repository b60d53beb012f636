// The caption and the notes: what is on screen, in sentences.

import { digitsToAgree, digitsToTell } from "../../kit/js/digits.js";
import { count, h, number } from "../../kit/js/dom.js";
import { drawingNote, nameOf } from "../../kit/js/graph.js";
import { testWords } from "./checks.js";
import { valleyAt } from "./cutting.js";
import { stepWords } from "./steps.js";

/** More rings than this would hide the graph. */
export const MOST_RINGED = 40;

export const ratio = (value) => (value > 0.995 && value < 1 ? "0.99+" : value.toFixed(2));

/** Writes a valley's width and heights with enough figures to give its ratio as that is written. */
export function writerFor({ width, heights }) {
  const digits = digitsToAgree([width, Math.min(...heights)], (a, b) => ratio(a / b));
  return (value) => number(value, digits);
}

export function sums(valley) {
  const write = writerFor(valley);
  return valley.width ? `${write(valley.width)} ÷ ${write(Math.min(...valley.heights))} = ${ratio(valley.ratio)}` : "0";
}

export function nodeWords({ graph, tree, labels, sizes, moved, checks, nameOf: clusterName }, node) {
  const lines = [graph.names ? nameOf(graph, node) : `Node ${node}`];
  if (tree) lines.push(`${clusterName(labels[node])}, of ${count(sizes[labels[node]], "node")}`);
  if (tree?.known) lines.push(`Known label: ${tree.known.names[tree.known.codes[node]] ?? "none"}`);
  if (checks) lines.push(`Stability ${checks.nodes[node].toFixed(2)}`);
  if (moved?.includes(node)) lines.push("Moved here by refinement");
  return lines.join("\n");
}

export function caption(scene, host, hovered) {
  const { graph, tree, sizes, replay } = scene;
  if (scene.pending) return [host.live ? "Working out these clusters…" : "These clusters need a kernel."];
  if (!tree) return [`Putting the nodes in a thin order${host.ui.k === "auto" ? ", and choosing the number of clusters" : ""}…`];
  if (replay) return replayWords(graph, replay);
  if (scene.isNear && !hovered && !host.ui.valley) {
    return [h("b", {}, `${count(sizes.length, "cluster")}, kept as they were. `),
      "They keep their members. No valleys of today's order give just these, so the profile and the tree mark the nearest. Cutting or joining there replaces your clusters with those."];
  }
  if (scene.until >= 0 && !hovered && !host.ui.valley) return stepWords(scene);
  if (sizes.length === 1 && host.ui.k === "auto" && scene.isOwn && !hovered && !host.ui.valley && host.get("choice")) {
    return [h("b", {}, "1 cluster, chosen from the data. "), host.get("choice").reason.replace(/^One cluster: (.)/, (_, letter) => letter.toUpperCase())];
  }
  const cut = hovered ?? scene.focus;
  if (!cut) return [h("b", {}, "One cluster. "), "The profile has no valley, so there is no pinch to cut at."];
  const { isValley } = valleyAt(tree, cut);
  const lead = hovered ? `${isValley ? "A valley" : "A level"} that is ${scene.isCut(cut) ? "" : "not "}cut. ` : `${count(sizes.length, "cluster")}${stopWords(scene, host.ui)}${scene.isOwn && scene.moved.length ? `, after refinement moved ${count(scene.moved.length, "node")}` : ""}. `;
  return [h("b", {}, lead), valleyWords(scene, cut), isValley && verdict(scene.disproof(cut), scene.test(cut) || scene.isUntested(cut)),
    testWords(scene.test(cut)), scene.isUntested(cut) && "It has not been tested against noise. ", !hovered && isValley && passedOver(scene, cut)];
}

function stopWords({ tree, sizes, isKept }, { k, threshold, cuts }) {
  if (cuts) return isKept ? ", kept as they were" : ", cut by hand";
  if (k === "auto" && threshold === 1) return ", chosen from the data";
  if (threshold < 1) return `, with no ratio over ${ratio(threshold)}`;
  return k > sizes.length && tree.complete ? `, not ${k}: ${sizes.length === tree.order.length ? "there are no more nodes" : "no valley is left"}` : "";
}

function valleyWords(scene, cut) {
  const valley = valleyAt(scene.tree, cut);
  const left = cut[1] + 1;
  const right = scene.tree.blocks[cut[0]].order.length - left;
  const parts = `${scene.isCut(cut) ? "This cut parts" : "A cut here would part"} ${count(left, "node")} from ${number(right)}`;
  if (!valley.width) return `${parts}. No edge joins them, so its pinch ratio is 0. `;
  const across = scene.tree.weighted ? `a weight of ${writerFor(valley)(valley.width)}` : count(valley.width, "edge");
  if (!valley.isValley) return `${parts}, across ${across}. That is no pinch: the block has no valley left, so the lowest normalised cut stands in. `;
  return `${parts}, across ${across}. The lower of its two peaks is ${writerFor(valley)(Math.min(...valley.heights))}, so its pinch ratio is ${sums(valley)}. `;
}

function verdict(disproof, isBrief) {
  if (disproof === undefined) return "";
  if (!disproof && isBrief) return "✓ It is a true pinch cluster. ";
  if (!disproof) return "✓ It is a true pinch cluster: moving nodes across cannot narrow the cut without first widening it. ";
  return `✗ It is not a pinch cluster: ${disproof.action === "add" ? "adding" : "removing"} ${count(disproof.nodes.length, "node")} narrows the cut without ever widening it. `;
}

function passedOver({ tree, isCut }, cut) {
  const block = tree.blocks[cut[0]];
  const lower = block.valleys.some((valley) => valley.ratio < valleyAt(tree, cut).ratio && !isCut([cut[0], valley.level]));
  return cut[1] === block.level && lower && "A lower ratio was passed over, as this procedure prefers cuts that leave two large pieces.";
}

function replayWords(graph, { action, nodes, boundaries, step }) {
  const digits = Math.max(4, digitsToTell(boundaries[0], boundaries.at(-1)));
  const path = boundaries.slice(0, step + 1).map((width) => number(width, digits)).join(" → ");
  if (!step) return [h("b", {}, "The disproof. "), `The nodes to the left of the valley have a boundary of ${path}, drawn thick. Step forward to ${action} the ringed ${nodes.length > 1 ? "nodes one by one" : "node"}.`];
  const move = `${action === "add" ? "Add" : "Remove"} ${graph.names ? "" : "node "}${nameOf(graph, nodes[step - 1])}. `;
  const ending = step < nodes.length ? "It has not grown." : "It shrank without ever growing, so the set was not a pinch cluster.";
  return [h("b", {}, move), `The boundary goes ${path}. ${ending}`];
}

export function notes({ graph, tree, block, moved, sizes, cuts, isOwn, pending, threshold }, host) {
  if (!tree || pending) return "";
  const ringed = host.shows("graph") && moved.length <= MOST_RINGED ? " (ringed in the graph)" : "";
  const refinement = moved.length && !isOwn && `PRC's own cuts keep their refinement, which moved ${count(moved.length, "node")}${ringed}. Yours are not refined.`;
  return [
    host.settings.model && "These clusters come from your fitted model.",
    drawingNote(graph),
    block.nValleys > block.valleys.length && `The lowest ${block.valleys.length} of this block's ${block.nValleys} valleys are marked.`,
    isOwn && threshold < 1 && sizes.length === host.ui.k && `k stops this at ${count(sizes.length, "cluster")}.`,
    isOwn && threshold < 1 && tree.usualId !== undefined && "Where its first choice was over the threshold, PRC took the best valley that is not.",
    host.ui.cuts?.length > cuts.length && `Left out ${count(host.ui.cuts.length - cuts.length, "cut")} where this tree has no valley.`,
    refinement,
  ].filter(Boolean).join(" ");
}
