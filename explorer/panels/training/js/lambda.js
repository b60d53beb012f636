// What the runs on screen say about λ, when the margin is all but zero.
//
// PEGASOS builds M as −ΣG/(λt), so λ rescales M, and reaches the gradients only through the test
// of a triplet against the margin. With a margin of exactly 0, no run would differ. The report's
// 1e-10 does the same while M stays large. Where the gradients nearly cancel, a large λ shrinks
// the distances until the margin decides a triplet, and from there the runs part.

import { toldApart } from "../../kit/js/digits.js";

const RESCALES = "PEGASOS builds M as a sum of gradients over λt, so λ only rescales M";

/** @param {{margin: number, solver: string}} settings */
export function hasNoMargin({ margin, solver }) {
  return solver === "pegasos" && margin <= 1e-9;
}

/**
 * @param {Record<string, Record<string, ArrayLike<number>>>[]} runs The curves, by method and
 *   score, of each finished run that differs from the others only in λ.
 * @param {(score: string) => string} nameOf
 */
export function lambdaWords(runs, nameOf) {
  if (runs.length < 2) {
    return `${RESCALES}, and a margin this small can hardly tell one scale from another. Compare the runs as they end.`;
  }
  const ranges = Object.entries(runs[0]).flatMap(([method, curves]) =>
    Object.keys(curves)
      // The caption's first sentence gives held-out scores where there are any, so this does too.
      .filter((score) => !/step|loss/.test(score) && !(`held_out_${score}` in curves))
      .map((score) => {
        const finals = runs.map((run) => Array.from(run[method][score]).at(-1) ?? Number.NaN);
        return { method, score, low: Math.min(...finals), high: Math.max(...finals) };
      }),
  );
  // Scores travel with five figures, so a smaller difference is only rounding.
  const moving = ranges.filter(({ low, high }) => high - low > 1e-5);
  const moved = moving.find(({ score }) => score.endsWith("footrule")) ?? moving[0];
  if (!moved) {
    return `Here λ changes no ranking: ${runs.length === 2 ? "both" : `all ${runs.length}`} runs end with the same scores. ${RESCALES}, and a margin this small cannot tell one scale from another.`;
  }
  const { method, score, low, high } = moved;
  return (
    `Across these ${runs.length} runs, ${method}'s ${nameOf(score)} ends between ${toldApart(low, high).join(" and ")}. ` +
    `That is chance, not regularisation. ${RESCALES}. But where the gradients nearly cancel, a large λ makes M so small ` +
    "that even this margin decides a few triplets, and the runs then part as they would under another seed."
  );
}
