import assert from "node:assert/strict";
import { test } from "node:test";
import { followed } from "../../explorer/panels/pinch/js/moves.js";

const parts = Int32Array.of(0, 0, 1, 1, 2);

test("a moved node goes where its anchor is, but only across one of PRC's cuts", () => {
  const moves = { nodes: [1], anchors: [2] };
  assert.deepEqual([...followed(parts, parts, moves)], [0, 1, 1, 1, 2]);
  assert.deepEqual([...followed(parts, Int32Array.of(0, 0, 0, 0, 1), moves)], [...parts]);
});

test("a part that would be emptied keeps its nodes", () => {
  assert.deepEqual([...followed(parts, parts, { nodes: [4, 1], anchors: [3, 2] })], [0, 1, 1, 1, 2]);
});
