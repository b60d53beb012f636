import assert from "node:assert/strict";
import { test } from "node:test";
import { bestOf } from "../../explorer/panels/kit/js/best.js";
import { addingUp, toldApart } from "../../explorer/panels/kit/js/digits.js";
import { sums } from "../../explorer/panels/pinch/js/words.js";
import { whyItDoesNot, whyItWins } from "../../explorer/panels/pipeline/js/reasons.js";
import { lambdaWords } from "../../explorer/panels/training/js/lambda.js";

test("numbers get the figures that tell them apart, and no more", () => {
  assert.deepEqual(toldApart(81.2341, 81.2449), ["81.23", "81.24"]);
  assert.deepEqual(toldApart(1234.1, 1234.2), ["1,234.1", "1,234.2"]);
  assert.deepEqual(toldApart(1 / 3, 1 / 3), ["0.333", "0.333"]);
});

test("the best score is the first of the best, and a tie of all has none", () => {
  const found = [bestOf([2, 3, 3]), bestOf([2, Number.NaN, 1], true), bestOf([2, 2]), bestOf([2])];
  assert.deepEqual(found, [1, 2, -1, -1]);
});

test("λ is said to change no ranking only when the runs agree", () => {
  const run = (footrule, loss) => ({
    CTML: { step: [0, 9], footrule: [0.2, footrule], loss: [1, loss] },
  });
  const words = (...runs) => lambdaWords(runs, String);
  assert.match(words(run(0.1, 1), run(0.1, 50)), /changes no ranking: both runs/);
  assert.match(words(run(0.1, 1), run(0.1, 2), run(0.1, 3)), /all 3 runs/);
  assert.match(words(run(0.27, 1), run(0.35, 1)), /footrule ends between 0.27 and 0.35/);
  assert.doesNotMatch(words(run(0.1, 1)), /no ranking|between/);
});

test("λ is blamed only where another λ does better", () => {
  const why = (curve) => whyItDoesNot({ ari: 0.1, lam: 0.01 }, 0.4, [[0.01, 0.1], ...curve]);
  assert.equal(why([]), "");
  assert.match(
    why([
      [1e-6, 0.8],
      [1, 0],
    ]),
    /too large: at λ = 1e-6 it scores 0.80/,
  );
  assert.match(why([[1, 0.5]]), /too small/);
  assert.match(why([[1, 0.2]]), /still loses/);
  assert.match(why([[1, 0.11]]), /No other λ/);
});

test("a win over links that score at chance is not put down to them", () => {
  const learned = { weights: [["age", 0.1, 0.5]] };
  assert.match(whyItWins({ ari: 0 }, learned), /age, with 50%.*10%.*no better than chance/);
  assert.doesNotMatch(whyItWins({ ari: 0.4 }, learned), /chance/);
});

test("with held-out nodes, λ is judged by the held-out scores, as the headline is", () => {
  const run = (footrule, heldOut) => ({
    CTML: { step: [9], footrule: [footrule], held_out_footrule: [heldOut], held_out_loss: [1] },
  });
  const words = lambdaWords([run(0.1, 0.21), run(0.15, 0.24)], String);
  assert.match(words, /held_out_footrule ends between 0.21 and 0.24/);
});

const read = (text) => Number(text.replaceAll(",", ""));

test("a pinch ratio's sum comes out as it is written", () => {
  const written = (width, peak) => sums({ width, heights: [peak, 2 * peak], ratio: width / peak });
  assert.equal(written(113.4, 115.6), "113.4 ÷ 115.6 = 0.98");
  assert.equal(written(6, 13), "6 ÷ 13 = 0.46");
  for (let at = 1; at < 2000; at++) {
    const peak = 1.01 ** (at - 700);
    const [a, b, ratio] = written(peak * (0.001 + 0.98 * ((at * 0.618) % 1)), peak).split(/ [÷=] /);
    assert.equal((read(a) / read(b)).toFixed(2), ratio);
  }
});

test("the two legs of a round trip add up to it as they are written", () => {
  assert.deepEqual(addingUp(146.64, 98.98), ["245.6", "146.6", "99"]);
  for (let at = 1; at < 2000; at++) {
    const [total, a, b] = addingUp(1.01 ** at, 1 + ((at * 61.8) % 100)).map(read);
    assert.ok(Math.abs(a + b - total) <= 1e-9 * total, `${a} + ${b} = ${total}`);
  }
});
