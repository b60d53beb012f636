import assert from "node:assert/strict";
import { test } from "node:test";
import { lookUp } from "../../explorer/panels/pinch/js/answers.js";

const usual = { most: 40, blocks: [{ level: 7, parent: -1 }] };
const plain = {
  questions: [
    [2, 1],
    [3, 1],
  ],
  tree: null,
};
const turned = { questions: [[40, 0.5]], tree: 0 };
const channels = [
  null,
  { answers: [plain, turned], trees: [{ blocks: [{ like: 0, parent: 3 }] }] },
];

test("only the core's answer to that very question is replayed", () => {
  assert.deepEqual(lookUp(channels, usual, 3, 1), { answer: plain, tree: usual });
  assert.equal(lookUp(channels, usual, 4, 1), null);
  assert.equal(lookUp(channels, usual, 3, 0.5), null);
});

test("a threshold's own tree takes the blocks that it shares from the usual one", () => {
  const { tree } = lookUp(channels, usual, 40, 0.5);
  assert.deepEqual([tree.most, tree.blocks], [40, [{ level: 7, like: 0, parent: 3 }]]);
});
