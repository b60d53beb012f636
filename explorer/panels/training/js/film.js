// What the channels hold, put together: the run on show, the earlier runs and the current moment.

import { number } from "../../kit/js/dom.js";

const numbered = (name, length) => Array.from({ length }, (_, at) => `${name}${at}`);
const FRAMES = numbered("frame", 32);
const SLOTS = numbered("earlier", 12);
export const CORE = ["graph", "scene", "plan", "progress"];
export const OPTIONAL = ["chosen", "cards", ...FRAMES, ...SLOTS];
export const LOOKS = { CTML: { colour: "green", shape: "circle" }, SPML: { colour: "blue", shape: "square" }, Yours: { colour: "orange", shape: "diamond" } };

const same = (a, b) => a === b || (typeof a === "number" && Math.abs(a - b) <= 1e-8 * Math.abs(a));
const differences = (a, b) => Object.keys(a).filter((name) => !same(a[name], b[name]));

/** A number that is short enough for an axis. */
export const brief = (value) => (Math.abs(value) >= 1e4 ? value.toExponential(1).replace(/\.0|\+/g, "").replace("-", "−") : number(value));

/** Undo training_scene.py's packed. */
export const unpack = (packed) => (packed.plain ??= Float64Array.from(packed.values, (value) => value * packed.unit));

function curvesOf(frames) {
  const curves = {};
  for (const frame of frames) {
    for (const [method, { scores }] of Object.entries(frame)) {
      for (const name in scores) ((curves[method] ??= {})[name] ??= []).push(scores[name] ?? NaN);
    }
  }
  return curves;
}

/** An exported page's runs, one for each λ. Call it before the slider first moves. */
export function gridRuns(host) {
  const grid = host.model.get("ex_offline")?.grid;
  return (grid?.runs ?? []).map((run) => {
    const channel = (name) => run[name] ?? host.model.get(`ex_${name}`);
    const frames = FRAMES.slice(0, channel("progress").count).map(channel);
    return { recipe: channel("plan").recipe, curves: curvesOf(frames) };
  });
}

export class Film {
  constructor(host, ahead) {
    this.host = host;
    for (const name of [...CORE, "chosen", "cards"]) this[name] = host.get(name);
    Object.assign(this, { recipe: this.plan.recipe, methods: this.plan.methods, done: this.progress.done });
    this.frames = FRAMES.slice(0, this.progress.count).map((name) => host.get(name));
    this.steps = this.frames.map((frame) => Math.max(...Object.values(frame).map(({ scores }) => scores.step)));
    this.curves = curvesOf(this.frames);
    this.earlier = [];
    for (const run of [...SLOTS.map((name) => host.get(name)).filter(Boolean), ...ahead]) {
      if ([this, ...this.earlier].every((other) => differences(run.recipe, other.recipe).length)) this.earlier.push(run);
    }
  }

  /** The index of the frame on show. */
  get at() {
    const { step } = this.host.ui;
    return step === null ? this.frames.length - 1 : Math.max(0, this.steps.findLastIndex((each) => each <= step));
  }

  get ended() {
    return this.done && this.at === this.frames.length - 1;
  }

  /** The chosen node, counted among those on the map. */
  get node() {
    return Math.min(Math.floor(this.host.ui.node / this.scene.stride), this.graph.n - 1);
  }

  get followed() {
    if (this.methods.includes("Yours")) return "Yours";
    return this.methods.includes(this.host.ui.follow) ? this.host.ui.follow : this.methods[0];
  }

  choose(node) {
    this.host.set({ node: ((node + this.graph.n) % this.graph.n) * this.scene.stride });
  }

  scoreName(score) {
    return { footrule: "Footrule", ctap: `CTA${this.plan.p}`, link_auc: "Link AUC", loss: "Loss" }[score];
  }

  scores(method, at = this.at) {
    return this.frames.findLast((frame, index) => index <= at && frame[method])[method].scores;
  }

  /** A method's pictures at the last frame that has them. */
  pictures(method) {
    return this.frames[this.#pictured(method)][method];
  }

  /** The chosen node's rankings and triplet, or null while the kernel has yet to send them. */
  card() {
    const [method, node] = [this.followed, this.node];
    const at = this.#pictured(method);
    const sent = this.chosen?.frames[at]?.[method];
    const exact = [this.frames[at][method].card, sent].find((card) => card && card.first === node);
    const card = exact ?? (this.ended || !this.host.live ? this.cards?.[method] : null);
    if (!card) return null;
    const [row, length] = [node - card.first, card.lists.shape[2]];
    const [near, found, nearPlaces, foundPlaces] = [0, 1, 2, 3].map((list) =>
      [...card.lists.subarray((4 * row + list) * length, (4 * row + list + 1) * length)]);
    const [j, k] = card.ends.subarray(2 * row);
    const [toJ, toK, hinge] = card.hinge.subarray(3 * row);
    return { near, found, nearPlaces, foundPlaces, j, k, toJ, toK, hinge, atEnd: !exact && !this.ended };
  }

  neighbours(node) {
    const { source, target } = this.graph;
    const found = new Set();
    source.forEach((u, edge) => (u === node ? found.add(target[edge]) : target[edge] === node && found.add(u)));
    return found;
  }

  /** The finished runs that differ from this one only in λ, in order of λ. */
  alike() {
    const runs = this.earlier.filter(({ recipe }) => differences(recipe, this.recipe).every((name) => name === "lam"));
    return [...runs, ...(this.done ? [this] : [])].sort((a, b) => a.recipe.lam - b.recipe.lam);
  }

  /** What sets an earlier run apart, in words. */
  describe({ recipe }) {
    const words = (value) => (typeof value === "number" ? number(value, 2) : String(value ?? "none"));
    return differences(recipe, this.recipe).map((name) => `${name === "lam" ? "λ" : name} = ${words(recipe[name])}`).join(", ");
  }

  #pictured(method) {
    const { at } = this;
    return this.frames.findLastIndex((frame, index) => index <= at && frame[method]?.pictured);
  }
}
