// What refinement moved, applied to the parts that some cuts leave. See moves.py.

/** @typedef {{nodes: ArrayLike<number>, anchors: ArrayLike<number>}} Moves */

/**
 * Each moved node goes where its anchor is, if one of PRC's cuts lies between them.
 * A part that would be emptied keeps its nodes.
 * @param {Int32Array} parts
 * @param {Int32Array} byPrc The parts that PRC's own cuts, among those that are made, leave.
 * @param {Moves | null | undefined} moves
 */
export function followed(parts, byPrc, moves) {
  let labels = parts.slice();
  for (let at = 0; moves && at < moves.nodes.length; at++) {
    const [node, anchor] = [moves.nodes[at], moves.anchors[at]];
    if (byPrc[node] !== byPrc[anchor]) labels[node] = parts[anchor];
  }
  const nParts = new Set(parts).size;
  for (let held = new Set(labels); held.size < nParts; held = new Set(labels)) {
    labels = labels.map((label, node) => (held.has(parts[node]) ? label : parts[node]));
  }
  return labels;
}
