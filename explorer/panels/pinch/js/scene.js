// Everything that the pictures show, worked out once from the channels and the settings.

import { lookUp } from "./answers.js";
import { detailsOf, testAt } from "./checks.js";
import { ownCut, parted, partedLevels, same, valleyAt } from "./cutting.js";
import { followed } from "./moves.js";
import { givenName } from "./naming.js";
import { ratio } from "./words.js";

export const ANSWERS = ["asked", "by_k", "by_threshold"];

/** Until the kernel answers for the k and threshold, the scene from `before` stays, as `pending`. */
export function sceneOf(host, before) {
  const [graph, usual, disproofs] = ["graph", "tree", "disproofs"].map((name) => host.get(name));
  if (!graph || !usual) return { graph };
  const { ui } = host;
  const isOwn = !ui.cuts;
  const k = ui.k === "auto" ? host.get("choice")?.k ?? ui.k : ui.k;
  const answers = ANSWERS.map((name) => host.get(name));
  const threshold = isOwn ? ui.threshold : ui.cuts_threshold;
  const found = lookUp(answers, usual, ui.k, threshold) ?? lookUp(answers, usual, k, threshold);
  if (!found) return { ...(before.graph === graph ? before : { graph }), pending: true };
  const { tree, answer } = found;
  const kept = ui.kept_clusters?.length === graph.n ? Int32Array.from(ui.kept_clusters) : undefined;
  const { steps } = answer;
  /** The step whose clusters are on show, or -1 for the final ones. */
  const until = isOwn ? steps.findIndex((step) => step.name === ui.until) : -1;
  const movesBy = (last) => steps.slice(0, last + 1).findLast((step) => step.moves)?.moves;
  const shown = until < 0 ? steps.length - 1 : until;
  const cuts = isOwn ? answer.cuts.slice(0, steps[shown].nCuts) : ui.cuts.filter((cut) => valleyAt(tree, cut));
  const parts = parted(tree, cuts);
  const byPrc = isOwn ? parts : parted(tree, cuts.filter((cut) => answer.cuts.some((own) => same(own, cut))));
  const labels = kept ?? followed(parts, byPrc, movesBy(shown));
  const unmended = kept ?? parts;
  const earlier = until > 0 ? followed(parts, parts, movesBy(until - 1)) : unmended;
  const disproofsIn = (block) => (tree === usual || "like" in tree.blocks[block] ? disproofs?.[tree.blocks[block].like ?? block] : tree.disproofs[block]);
  const sizes = [];
  labels.forEach((label) => (sizes[label] = (sizes[label] ?? 0) + 1));
  const picked = ui.valley && valleyAt(tree, ui.valley) ? ui.valley : null;
  const last = cuts.at(-1) ?? (tree.blocks.length ? ownCut(tree, 0) : null);
  const focus = picked ?? (last && isOwn ? tree.blocks[last[0]].outermost : last);
  const levels = [];
  const details = detailsOf(host.get("details"), labels, cuts);
  const checks = ui.check ? details?.checks : null;
  const isChecked = ui.check === "auto" ? Boolean(host.get("details")?.wantsChecks) : ui.check;
  const scene = {
    graph, tree, usual, cuts, isOwn, labels, unmended, sizes, focus,
    steps, until, threshold, isKept: Boolean(kept),
    /** The nodes that the step on show moved, or else all that refinement did. */
    moved: [...labels.keys()].filter((node) => labels[node] !== earlier[node]),
    details, checks, isChecked,
    /** Whether the clusters were kept from a file or from before a correction, and the cuts only come near them. */
    isNear: Boolean(kept) && new Set(Array.from(labels, (label, node) => `${label} ${parts[node]}`)).size > Math.min(sizes.length, new Set(parts).size),
    nameOf: (cluster) => givenName(ui.cluster_names, labels, cluster) || `Cluster ${cluster}`,
    test: (cut) => ui.check && testAt(tree, cuts, host.get("tests"), cut),
    /** Whether a cut still lacks the test that it is meant to have. It must not pass for one that beat noise. */
    isUntested: (cut) => isChecked && scene.isCut(cut) && !scene.test(cut),
    /** The block whose profile is shown. A graph with no valley has one all the same. */
    block: focus ? tree.blocks[focus[0]] : { order: tree.order, widths: tree.widths, valleys: [], start: 0 },
    isCut: ([block, level]) => (levels[block] ??= partedLevels(tree.blocks[block].order, parts)).has(level),
    /** A valley's disproof, null for a pinch cluster, or undefined while it is being checked. */
    disproof: ([block, level]) => (disproofsIn(block) ? disproofsIn(block)[level] ?? null : undefined),
    /** ✓ and ✗ say only whether it is a pinch cluster, and ? only that noise could explain it. */
    label(cut) {
      const valley = valleyAt(tree, cut);
      const mark = scene.disproof(cut) === undefined ? "" : scene.disproof(cut) ? " ✗" : " ✓";
      return (valley.isValley ? ratio(valley.ratio) + mark : "no pinch") + (scene.test(cut)?.isNoise ? " ?" : "");
    },
    /** By node: 1 within this stretch of the whole order, and otherwise 0. */
    within({ start, stop }) {
      const inside = new Uint8Array(graph.n);
      for (const node of tree.order.subarray(start, stop)) inside[node] = 1;
      return inside;
    },
    /** By node: 1 to the left of a valley, 2 to its right, and 0 outside its block. */
    sides([block, level]) {
      const sides = new Uint8Array(graph.n);
      tree.blocks[block].order.forEach((node, position) => (sides[node] = position > level ? 2 : 1));
      return sides;
    },
  };
  const disproof = focus && ui.step !== null && scene.disproof(focus);
  if (disproof) scene.replay = replayOf(scene, disproof, ui.step, tree.recursive);
  return scene;
}

/** The set under test after some moves, as sides. With one order for all, it is tested in the whole graph. */
function replayOf(scene, disproof, wanted, recursive) {
  const step = Math.min(wanted, disproof.nodes.length);
  const sides = scene.sides(scene.focus);
  if (!recursive) scene.tree.order.forEach((node, position) => (sides[node] ||= position < scene.block.start ? 1 : 2));
  disproof.nodes.slice(0, step).forEach((node) => (sides[node] = 3 - sides[node]));
  const [left, right] = [0, 1].map((side) => scene.unmended[scene.block.order[scene.focus[1] + side]]);
  return { ...disproof, step, sides, colours: [left, right === left ? scene.sizes.length : right] };
}
