// The caption: what is happening now, and how to read the pictures on show.

import { count, number } from "../kit/dom.js";
import { fixed } from "./curves.js";

const DEAD = "Here λ changes no ranking. PEGASOS builds M as a sum of gradients over λt, so λ only rescales M, " +
  "and a margin this small cannot tell one scale from another.";

const isDead = ({ margin, solver }) => solver === "pegasos" && margin <= 1e-9;

/** How the run is going, or how it came out. */
export function news(film, { paused, stopped }) {
  const { recipe, methods, scene } = film;
  const step = film.steps[film.at];
  const name = scene.nHeldOut ? "held_out_footrule" : "footrule";
  const start = film.scores(methods[0], 0)[name];
  const scores = methods.map((method) => `${fixed(film.scores(method)[name])} for ${method}`).join(" and ");
  const where = scene.nHeldOut ? `On the ${count(scene.nHeldOut, "held-out node")}, footrule` : "Footrule";
  const lam = `λ = ${number(recipe.lam, 2)}`;
  if (!step) return `Before training, distance is plain Euclidean. ${where} is ${fixed(start)}: 0 would match ${scene.label}, and 0.33 is chance.`;
  if (!film.ended) {
    const state = film.done ? "Step" : stopped ? "Stopped at step" : paused ? "Paused at step" : "Step";
    return `${state} ${step.toLocaleString("en")}, at ${lam}. ${where} is ${scores}.`;
  }
  const worse = methods.filter((method) => film.scores(method)[name] > start);
  const verdict = worse.length ? ` ${worse.join(" and ")} did worse than no learning.` : "";
  return `At ${lam}, ${where[0].toLowerCase()}${where.slice(1)} went from ${fixed(start)} to ${scores}.${verdict}`;
}

/** How to read the lower pictures, or what to try next. */
export function guide(film, visible, host) {
  const { scene, recipe, methods } = film;
  if (isDead(recipe) && host.shows("lam")) return DEAD;
  if (visible("distances")) {
    const aims = { CTML: `CTML wants the marks to rise with ${scene.label}.`, SPML: "SPML only wants the linked pairs low." };
    const invite = !film.earlier.length && host.about.controls.includes("lam") ? " Drag λ to train again." : "";
    return methods.map((method) => aims[method]).join(" ") + invite;
  }
  if (visible("map")) {
    const grid = scene.nFeatures === 2 ? "The grid is square in the features, and M stretches it. " : "";
    return grid + (visible("rankings") || visible("triplet") ? "Click a node to see how it ranks the others." : "As M is learned, nodes that belong together draw close.");
  }
  if (visible("triplet")) return "A triplet costs nothing once the further node is a whole margin beyond the nearer one.";
  if (visible("rankings")) return "Level lines mean that the two rankings agree. Click a name to choose that node.";
  if (visible("matrix") || visible("weights")) {
    return scene.optimum
      ? "The true optimum gives the commute times exactly. Many other matrices rank the nodes nearly as well, so M need not look like it."
      : "A heavy feature is one in which near nodes are alike. A light one is nearly ignored.";
  }
  if (visible("lam")) return `Each finished run adds a point.${scene.nHeldOut ? " Choose λ by the dashed, held-out curves." : ""}`;
  return `Footrule is 0 when the learned distance ranks the nodes just as ${scene.label} does, and about 0.33 by chance.`;
}
