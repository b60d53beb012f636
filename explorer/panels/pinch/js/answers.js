// Looks up the clusters that the core gave for a k and a threshold. See answers.py.

/**
 * @typedef {object} Answer
 * @property {[number | "auto", number][]} questions Each k and threshold that it answers.
 * @property {number | null} tree An index among its channel's trees, or null for the usual tree.
 * @property {[number, number][]} cuts
 * @property {Step[]} steps
 */
/**
 * @typedef {object} Step
 * @property {string} name
 * @property {number} nMoved
 * @property {string} reason
 * @property {number} nCuts How many of the answer's cuts have been made by then.
 * @property {import("./moves.js").Moves | null} moves All so far, or null if this step made none.
 */
/** @typedef {{answers: Answer[], trees: any[]}} Channel */

/**
 * The answer with its tree, or null if the kernel has not sent it.
 * @param {(Channel | null)[]} channels
 * @param {any} usual The tree that is grown with no threshold.
 * @param {number | "auto"} k
 * @param {number} threshold
 */
export function lookUp(channels, usual, k, threshold) {
  /** @param {Answer} answer */
  const fits = ({ questions }) => questions.some(([a, b]) => a === k && b === threshold);
  for (const channel of channels) {
    const answer = channel?.answers.find(fits);
    if (channel && answer) {
      return {
        answer,
        tree: answer.tree === null ? usual : filledIn(channel.trees[answer.tree], usual),
      };
    }
  }
  return null;
}

/**
 * A tree, with all that it shares with the usual one. It is the same object each time.
 * @param {any} tree
 * @param {any} usual
 */
function filledIn(tree, usual) {
  tree.whole ??= {
    ...usual,
    ...tree,
    usualId: usual.id,
    blocks: tree.blocks.map((/** @type {any} */ block) => ({
      ...usual.blocks[block.like],
      ...block,
    })),
  };
  return tree.whole;
}
