// The kernel's details of the clusters on screen, and its checks of them. See details.py.

import { count } from "../../kit/js/dom.js";

/**
 * @typedef {object} CutTest
 * @property {number} p
 * @property {boolean} isNoise
 * @property {number} nDraws
 * @property {"rewired" | "cloud"} model
 */

const NULL_MODELS = {
  rewired: "rewired graphs with the same degrees",
  cloud: "single clouds of the same shape",
};

/**
 * The details, if they are about these very clusters and cuts.
 * @param {any} details
 * @param {Int32Array} labels
 * @param {number[][]} cuts
 */
export function detailsOf(details, labels, cuts) {
  const fits =
    details?.labels.length === labels.length &&
    String(details.cuts) === String(cuts) &&
    labels.every((label, node) => label === details.labels[node]);
  return fits ? details : null;
}

/**
 * The test of a cut that is made. A valley in an outer block may stand for a later cut.
 * @param {any} tree
 * @param {number[][]} cuts
 * @param {{tree: number, byCut: Record<string, CutTest>} | null} tests
 * @param {number[]} valley
 * @returns {CutTest | undefined}
 */
export function testAt(tree, cuts, tests, valley) {
  const isHere = (/** @type {number[]} */ cut) => String(cut) === String(valley);
  const standsFor = (/** @type {number[]} */ [block, level]) =>
    tree.blocks[block].level === level && isHere(tree.blocks[block].outermost);
  const cut = cuts.find(isHere) ?? cuts.find(standsFor);
  if (!cut || !tests) return undefined;
  if (tests.tree === tree.id) return tests.byCut[String(cut)];
  const like = `${tree.blocks[cut[0]].like},${cut[1]}`;
  return tests.tree === tree.usualId ? tests.byCut[like] : undefined;
}

/** @param {CutTest | undefined} test */
export function testWords(test) {
  if (!test) return "";
  const asGood = Math.round(test.p * (test.nDraws + 1)) - 1;
  const were = asGood > 1 ? "were" : "was";
  const found = `${asGood || "none"} of ${test.nDraws} ${NULL_MODELS[test.model]} ${were} cut about as cleanly (p = ${test.p.toFixed(2)}). `;
  return test.isNoise ? `Noise could explain this cut: ${found}` : `It beats noise: ${found}`;
}

/**
 * One or two sentences on all the checks, or on why there are none.
 * @param {any} scene
 * @param {import("../../kit/js/host.js").Host} host
 */
export function checksWords({ checks, isChecked, cuts: made, test }, host) {
  const tests = test ? made.map(test) : [];
  if (!tests.length || !(checks || isChecked)) return "";
  if (!checks && host.status.busy) {
    return "Checking the cuts against noise, and the nodes for stability…";
  }
  if (!tests.every(Boolean)) return host.live ? "" : "Checking these clusters needs a kernel.";
  const nNoise = tests.filter((/** @type {CutTest} */ each) => each.isNoise).length;
  const cuts = nNoise
    ? `Noise could explain ${nNoise} of ${count(tests.length, "cut")}, marked “?”.`
    : "Every cut beats noise.";
  if (!checks) return cuts;
  const nUnsure = checks.unsure.filter(Boolean).length;
  const nodes = nUnsure
    ? `${count(nUnsure, "node is", "nodes are")} unsure, and drawn hollow: they stay in their cluster in under ${100 * checks.unsureBelow}% of runs on shaken data.`
    : "Every node is stable.";
  return `${cuts} ${nodes}`;
}
