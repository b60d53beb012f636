// Says in words what the last shift did, and why TILO took it.

import { digitsToAgree, toldApart } from "../../kit/js/digits.js";
import { count, h, number } from "../../kit/js/dom.js";
import { nameOf } from "../../kit/js/graph.js";
import { firstDifference, turns } from "./orders.js";

export const lead = (text) => h("strong", {}, `${text} `);

export function watchCaption(lane, step, slope, playable) {
  const { run, now, shift } = lane;
  step = lane.replay.held(step);
  const end = `No peak has a shift left, so the order is strongly irreducible. It has ${count(turns(now).valleys.length, "valley")}.`;
  if (run.nShifts === 0 && playable) return [lead("Nothing to shift."), run.title === "Random start" || !now.top ? end : `${end} A random start may give TILO more to do.`];
  if (step === 0) {
    return [lead("Slide the band."), `It holds the first ${count(lane.band, "node")} of the order, and the edges that cross it weigh ` +
      `${number(lane.width)}: that is its width.`, playable ? ` Then press Play, and TILO thins the order in ${count(run.nShifts, "shift")}.` : ""];
  }
  const title = lead(`Shift ${step.toLocaleString("en")}.`);
  const last = step === run.nShifts ? ` ${end}` : "";
  const [widest, atFirst] = toldApart(now.top, lane.first.top);
  if (!shift) return [title, `The widest place is ${widest === atFirst ? `still ${widest}, as` : `now ${widest}, down from ${atFirst}`} at the start.${last}`];
  const onward = shift.source < shift.target;
  const height = lane.before.widths[shift.peak[onward ? 0 : 1]];
  const place = shift.refining ? "on the flank of a peak" : height < lane.before.top ? "at the widest peak that has a shift" : "at the widest peak";
  const pull = slope ? `${number(Math.abs(slope))} more weight` : "more weight";
  const heights = [height, now.widths[shift.peak[onward ? 0 : 1]]];
  const digits = digitsToAgree(heights, (a, b) => number(a - b));
  const result = shift.refining ? `by ${number(shift.gain)}` : `from ${heights.map((each) => number(each, digits)).join(" to ")}, a gain of ${number(heights[0] - heights[1])}`;
  return [title, `Node ${nameOf(lane.graph, now.order[shift.target])} stood ${onward ? "before" : "after"} the gap ${place}, with ${pull} ` +
    `across it than on its own side. Moving it from position ${shift.source} to ${shift.target} lowered the width there ${result}.${last}`];
}

export function raceCaption([a, b], step) {
  const state = (lane) => `${lane.run.title}: widest ${number(lane.now.top)}` +
    (step >= lane.run.nShifts ? `, stopped after ${count(lane.run.nShifts, "shift")}. ` : ", still shifting. ");
  const differ = firstDifference(a.now, b.now);
  const verdict = differ ? `The ${(differ.thinner ? a : b).run.title.toLowerCase()} is thinner.` : "They are equally thin.";
  return [lead(verdict), state(a), state(b)];
}
