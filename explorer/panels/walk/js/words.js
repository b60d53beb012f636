// What the panel says about what it shows.

import { addingUp } from "../../kit/js/digits.js";
import { count, number } from "../../kit/js/dom.js";
import { nameOf, shorten } from "../../kit/js/graph.js";

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const percent = (share) => `${number(100 * share, share < 0.1 ? 2 : 3)}%`;

/** A node in a sentence. A bare number would read as a quantity. */
export function who({ graph }, node, most = 60) {
  const name = shorten(nameOf(graph, node), most);
  return /^[\d.-]+$/.test(name) ? `node ${name}` : name;
}

export function mapTitle(view) {
  if (!view.scene) return "The graph";
  const { start, target } = view.scene;
  return view.field
    ? `${capital(view.field.kind.label)} from ${who(view, start)}`
    : `From ${who(view, start, 16)} to ${who(view, target, 16)} and back`;
}

export function aboutNode(view, node) {
  const { scene, field } = view;
  const head = `${nameOf(view.graph, node)} (degree ${number(scene.degrees[node])})`;
  if (node === scene.start) return `${head}\nThe start`;
  const { values, before } = field ?? { values: scene.now.commute, before: scene.before?.commute };
  const label = capital((field?.kind ?? scene.kinds.commute).label);
  const was = before && !Number.isNaN(before[node]) ? `, was ${number(before[node], 4)}` : "";
  return `${head}\n${label}: ${number(values[node], 4)}${was}`;
}

export function caption(view) {
  if (!view.scene) return "Working out the path measures…";
  return { walks, ranking, katz, growth }[view.topic](view);
}

function walks(view) {
  const { scene: { film, now, before, target, back }, frame } = view;
  const edited = change(view, "commute time", now.commute[target], before?.commute[target]);
  if (!film) return `No path joins the start to the target, so no walker arrives and the commute time is infinite.${edited}`;
  const [total, there, returning] = addingUp(now.hitting[target], back);
  const exact = `The exact commute time is ${total} steps: ${there} there and ${returning} back.`;
  const [home, last] = [film.home[frame], frame === film.clock.length - 1];
  if (!film.lengths.length) return `${exact} That is so long that the first walker was not home after ${count(film.clock.at(-1), "step")}.${edited}`;
  if (!home) return `Each walker steps along a random edge until it meets the target, and then until it is home. The first is not home yet. ${exact}${edited}`;
  const mean = film.mean[home - 1];
  const off = mean / now.commute[target] - 1;
  const gap = Math.abs(off) < 5e-5 ? "" : `, ${percent(Math.abs(off))} ${off > 0 ? "over" : "under"}`;
  const next = edited || (last && view.playable ? " Press Play to watch them from the first step." : "");
  return `${exact} ${home === 1 ? "The first walker took" : `${count(home, "walker")} took a mean of`} ${number(mean, 4)}${gap}.${next}`;
}

function ranking(view) {
  const { kind, values, before, order } = view.field;
  const { target } = view.scene;
  const place = order.filter((node) => (kind.larger ? values[node] > values[target] * (1 + 1e-6) : values[node] < values[target] * (1 - 1e-6))).length + 1;
  const rank = order.includes(target)
    ? `The target ranks ${place} of ${order.length.toLocaleString("en")}, at ${number(values[target], 4)}.`
    : "The target is out of reach.";
  const hollow = order.length < view.graph.n - 1 ? " Hollow nodes cannot be reached." : "";
  return `${capital(kind.label)} is ${kind.meaning}. ${kind.larger ? "Larger" : "Smaller"} is nearer. ${rank}${hollow}` +
    change(view, kind.label, values[target], before?.[target]);
}

function katz(view) {
  const { scene, share, field: { order, values, before } } = view;
  if (!order.length) return "No walk leaves the start, so every score is 0.";
  const lesson = share <= 0.25 ? "A small α counts little but the shortest walks, which favours the start's own neighbours."
    : share < 0.9 ? "Each step multiplies a walk's worth by α. Slide it up, and long walks count for more."
    : "Near the limit, very long walks swamp the rest. They forget the start and favour the hubs. At the limit the sum is infinite.";
  return `At α = ${number(share * scene.limit)} the top scores go to ${order.slice(0, 3).map((node) => who(view, node)).join(", ")}. ${lesson}` +
    change(view, "Katz score", values[scene.target], before?.[scene.target]);
}

function growth({ scene, graph, copies }) {
  if (!scene.growth.terms.length) return "With no edges there are no commute times. Add an edge.";
  const [gap, worst] = [scene.growth.gap, scene.growth.worst].map((gaps) => gaps[scene.copies.indexOf(copies)]);
  const miss = `a guess from the two degrees misses a typical dot by ${percent(gap)}, and the worst by ${percent(worst)}`;
  if (copies === 1) return `In this graph, ${miss}. Grow it: each node becomes several copies, joined to all its neighbours' copies, so the shape stays.`;
  return `With ${count(graph.n * copies, "node")}, ${miss}. Every bottleneck is still there, but ` +
    (worst < 0.15 ? "commute time has all but forgotten them: hubs look near, wherever they are."
      : "more and more of a walk is spent finding the one right copy.");
}

function change({ scene }, label, now, before) {
  if (before === undefined || Number.isNaN(before)) return "";
  const edits = scene.edits.length === 1 ? "Your edit" : `Your ${scene.edits.length} edits`;
  if (number(now, 4) === number(before, 4)) return ` ${edits} left the target's ${label} as it was.`;
  return ` ${edits} ${now > before ? "raised" : "lowered"} the target's ${label} from ${number(before, 4)} to ${number(now, 4)}.`;
}
