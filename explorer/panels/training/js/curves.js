// Scores against the step, and final scores against λ.

import { bestOf, markBest } from "../../kit/js/best.js";
import { axes, curve, extent } from "../../kit/js/chart.js";
import { h, number } from "../../kit/js/dom.js";
import { Picture } from "../../kit/js/picture.js";
import { LOOKS } from "./film.js";

const DASH = [5, 4];
const MEANINGS = { footrule: "mean error in rank", ctap: "near told from far", link_auc: "links told from others", loss: "hinge + penalty" };
const better = (score) => `${["footrule", "loss"].includes(score) ? "lower" : "higher"} is better`;
export const fixed = (value) => (Number.isFinite(value) ? value.toFixed(3) : "–");

/** The columns of a score that a method has, each with whether it is the held-out one. */
const kinds = (columns, score) => [[score, false], [`held_out_${score}`, true]].filter(([name]) => name in columns);

function endMark(pen, x, y, method, held, r = 4) {
  const { colour, shape } = LOOKS[method];
  if (Number.isFinite(x + y)) pen.dot(x, y, r, { fill: held ? "paper" : colour, stroke: held ? colour : "paper", width: 1.5 }, shape);
}

/** The level that the curves are judged against. With held-out nodes it is theirs, and says so. */
function untrained(pen, box, lines, words = "") {
  const { held, start } = lines.at(-1);
  if (!Number.isFinite(start)) return;
  pen.line(box.left, box.y(start), box.right, box.y(start), { stroke: "muted", dash: [1, 4] });
  if (words) pen.text(`${words}${held ? ", held out" : ""}`, box.left + 6, box.y(start) - 8, { fill: "muted", halo: true });
}

/** Round bounds, so that the axis holds still while a curve grows. */
function range(score, lists, start) {
  if (score === "loss") {
    const [low, high] = extent(...lists.map((list) => list.filter((value) => value > 0)));
    return { low: 10 ** Math.floor(Math.log10(low || 0.1)), high: 10 ** Math.ceil(Math.log10(high)), log: true };
  }
  const [low, high] = extent(...lists, score === "footrule" ? [start - 0.08, start] : [start, start + 0.15]);
  return { low: Math.max(0, Math.floor(low * 20) / 20), high: Math.min(1, Math.ceil(high * 20) / 20) };
}

function reading(scores, score) {
  const held = scores[`held_out_${score}`];
  return (score === "loss" ? number : fixed)(scores[score]) + (held === undefined ? "" : `, held out ${fixed(held)}`);
}

export function curvePicture(host, now, score, player, height) {
  let box, lit = null;
  const ghosts = (film) => film.earlier.flatMap((run) => Object.entries(run.curves).map(([method, columns]) => {
    const [name, held] = kinds(columns, score).at(-1);
    return { run, method, held, xs: columns.step, ys: columns[name] };
  }));
  const picture = new Picture(host, { name: score, height, basis: 150, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const faint = ghosts(film);
    const lines = film.methods.flatMap((method) =>
      kinds(film.curves[method], score).map(([name, held]) => ({ method, name, held, ys: film.curves[method][name] })));
    const planned = film.recipe.solver === "lbfgs" ? Math.min(film.recipe.n_iter, 100) : film.recipe.n_iter;
    const last = Math.max(10, planned, film.steps.at(-1), ...faint.map(({ xs }) => xs.at(-1)));
    const start = lines.at(-1).ys[0];
    box = axes(pen, width, height, {
      x: { low: 1, high: last, log: true, label: "step" },
      y: { ...range(score, [...lines, ...faint].map(({ ys }) => ys), start), label: MEANINGS[score] },
      left: 52, bottom: 35,
    });
    if (score !== "loss") untrained(pen, box, lines.map(({ held, ys }) => ({ held, start: ys[0] })));
    for (const { run, method, held, xs, ys } of faint) {
      curve(pen, box, xs, ys, { stroke: LOOKS[method].colour, width: 1.2, opacity: run === lit ? 0.9 : 0.3, dash: held ? DASH : undefined });
    }
    const cursor = box.x(Math.max(1, film.steps[film.at]));
    if (!film.ended) pen.line(cursor, box.top, cursor, box.bottom, { stroke: "faint" });
    for (const { method, held, ys } of lines.toReversed()) {
      curve(pen, box, film.curves[method].step, ys, { stroke: LOOKS[method].colour, width: (held ? 1.8 : 2.4) + 5 * (method === "Yours"), dash: held ? DASH : undefined });
    }
    for (const { method, name, held } of lines.toReversed()) {
      const scores = film.scores(method);
      endMark(pen, box.x(Math.max(1, scores.step)), box.y(scores[name] ?? NaN), method, held, method === "Yours" ? 8 : 4);
    }
    picture.title.textContent = film.scoreName(score);
    picture.describe(`${film.scoreName(score)} against the step; ${better(score)}. ${summary(film, film.at).join(". ")}.`);
  } });

  picture.head.append(h("span.ex-note", {}, better(score)));

  const summary = (film, at) => [
    `Step ${film.steps[at].toLocaleString("en")}`,
    ...film.methods.map((method) => `${method} ${reading(film.scores(method, at), score)}`),
  ];
  const nearest = (steps, x) => {
    const gaps = Array.from(steps, (step) => Math.abs(box.x(step) - x));
    return gaps.indexOf(Math.min(...gaps));
  };
  const light = (run) => run !== lit && ((lit = run), picture.redraw());
  picture.onPointer({
    move(x, y) {
      const film = now();
      if (!film || !box) return;
      const gap = ({ xs, ys }) => Math.abs(box.y(ys[nearest(xs, x)]) - y) || Infinity;
      const live = film.methods.flatMap((method) => kinds(film.curves[method], score).map(([name]) =>
        ({ xs: film.curves[method].step, ys: film.curves[method][name] })));
      const closest = [...live, ...ghosts(film)].reduce((a, b) => (gap(b) < gap(a) - 1 ? b : a));
      light(gap(closest) < 6 ? closest.run ?? null : null);
      picture.tip(lit ? `Earlier: ${film.describe(lit)}` : summary(film, nearest(film.steps, x)).join("\n"), x, y);
    },
    leave() {
      light(null);
      picture.tip("");
    },
    click: (x) => now() && box && player.go(nearest(now().steps, x)),
  });
  picture.onKeys(player.keys, "Left and Right step through the training. Space plays or pauses.");
  return picture;
}

export function lamPicture(host, now, height) {
  let box;
  const final = (run, method) => Object.fromEntries(Object.entries(run.curves[method]).map(([name, list]) => [name, list.at(-1)]));
  const summary = (film, run) => [
    `λ = ${number(run.recipe.lam, 2)}`,
    ...film.methods.map((method) => `${method} ${reading(final(run, method), host.ui.score)}`),
  ];
  const picture = new Picture(host, { name: "lam", height, basis: 320, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const [runs, { score }] = [film.alike(), host.ui];
    const lams = runs.map((run) => run.recipe.lam);
    const lines = film.methods.flatMap((method) => kinds(film.curves[method], score).map(([name, held]) =>
      ({ method, held, start: film.curves[method][name][0], ys: runs.map((run) => run.curves[method][name].at(-1)) })));
    const [low, high] = extent(lines.map(({ start }) => start), ...lines.map(({ ys }) => ys));
    box = axes(pen, width, height, {
      x: { low: 6e-7, high: 1.7, log: true, label: "λ" },
      y: { low: Math.max(0, low - 0.02), high: Math.min(1, high + 0.02), label: MEANINGS[score] },
      left: 56,
    });
    pen.line(box.x(film.recipe.lam), box.top, box.x(film.recipe.lam), box.bottom, { stroke: "orange", width: 10, opacity: 0.2 });
    untrained(pen, box, lines, "untrained");
    for (const { method, held, ys } of lines.toReversed()) {
      curve(pen, box, lams, ys, { stroke: LOOKS[method].colour, dash: held ? DASH : undefined });
      ys.forEach((value, at) => endMark(pen, box.x(lams[at]), box.y(value), method, held, runs[at] === film ? 5.5 : 4));
    }
    const bests = film.methods.flatMap((method) => {
      const { ys } = lines.findLast((line) => line.method === method);
      const at = bestOf(ys.map((value) => Number(value.toPrecision(5))), score === "footrule");
      if (at >= 0) markBest(pen, box, lams[at], ys[at], LOOKS[method].colour);
      return at < 0 ? [] : [` ${method} is best at λ = ${number(lams[at], 2)}.`];
    });
    picture.title.textContent = `${film.scoreName(score)} at the end of each run (${better(score)})`;
    picture.describe(`Final ${film.scoreName(score)} against λ. ${runs.map((run) => summary(film, run).join(", ")).join(". ")}.${bests.join("")}`);
  } });

  const nearest = (x) => box && now()?.alike().find(({ recipe }) => Math.abs(box.x(recipe.lam) - x) < 16);
  const go = (run) => run && host.live && host.set({ lam: run.recipe.lam });
  const shift = (by) => {
    const film = now();
    const beyond = film?.alike().filter(({ recipe }) => by * (recipe.lam - film.recipe.lam) > 0) ?? [];
    go(beyond.at(by > 0 ? 0 : -1));
  };
  picture.onPointer({
    move: (x, y) => picture.tip(nearest(x) ? summary(now(), nearest(x)).join("\n") : "", x, y),
    leave: () => picture.tip(""),
    click: (x) => go(nearest(x)),
  });
  if (host.live) picture.onKeys({ ArrowLeft: () => shift(-1), ArrowRight: () => shift(1) }, "Left and Right move λ to another run.");
  return picture;
}
