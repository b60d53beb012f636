// TrainingPanel: the curves above, the player, and tabs of further pictures below.

import { button, h, legend, switcher } from "../../kit/js/dom.js";
import { calm } from "../../kit/js/motion.js";
import { Player } from "../../kit/js/player.js";
import { verdictBox } from "../../kit/js/verdict.js";
import { curvePicture, lamPicture } from "./curves.js";
import { distancePicture } from "./distances.js";
import { CORE, Film, gridRuns, LOOKS, OPTIONAL } from "./film.js";
import { importancePicture } from "./importance.js";
import { mapPicture } from "./map.js";
import { matrixPicture, weightPicture } from "./metric.js";
import { rankingPicture, tripletPicture } from "./node.js";
import { guide, news } from "./words.js";

const CURVES = ["footrule", "ctap", "link_auc", "loss"];
const TABS = { distances: ["distances"], nodes: ["map", "rankings", "triplet"], metric: ["matrix", "weights"], lam: ["lam"], importance: ["importance"] };
const TAB_WORDS = { distances: "Distances", nodes: "Nodes", metric: "The matrix M", lam: "Score against λ", importance: "Importance" };

export default function mount(host) {
  let film = null, first;
  const now = () => film;
  const ahead = gridRuns(host);
  const has = (name) => host.about.pictures.includes(name);
  const offers = (name) => host.about.controls.includes(name);
  const tabbed = Object.values(TABS).slice(0, 4).every((names) => names.some(has));
  // There is room for the curves or for a tab's pictures. The user may unfold both.
  let { tab } = host.ui;
  const folds = tabbed && offers("tab") && CURVES.some(has);
  let isOpen = !folds || tab !== "distances";
  let hasCurves = CURVES.some(has) && !(folds && isOpen);
  const visible = (name) => has(name) && isOpen && (!tabbed || TABS[host.ui.tab].includes(name));

  const { player, pause, training } = transport(host, now);
  const curves = CURVES.filter(has).map((score) => curvePicture(host, now, score, player, tabbed ? 220 : 230));
  const height = tabbed ? 240 : 290;
  const keys = [
    { ...player.keys, ArrowUp: () => film?.choose(film.node - 1), ArrowDown: () => film?.choose(film.node + 1) },
    "Up and Down choose a node. Left and Right step.",
  ];
  const lower = [
    ...Object.keys(LOOKS).map((method) => ({ name: "distances", method, make: () => distancePicture(host, now, method, height) })),
    { name: "importance", make: () => importancePicture(host, height) },
    { name: "map", make: () => mapPicture(host, now, tabbed ? height - 18 : 340, keys) },
    { name: "rankings", make: () => rankingPicture(host, now, height - 18, keys) },
    { name: "triplet", make: () => tripletPicture(host, now, height - 18, keys) },
    { name: "matrix", make: () => matrixPicture(host, now, height) },
    { name: "weights", make: () => weightPicture(host, now, height) },
    { name: "lam", make: () => lamPicture(host, now, height) },
  ].filter(({ name }) => has(name)).map((entry) => ({ ...entry, picture: entry.make() }));

  const tabs = switcher("Further pictures", Object.fromEntries(Object.entries(TAB_WORDS).filter(([name]) => TABS[name].some(has))), (name) => {
    isOpen = !isOpen || name !== tab || !hasCurves;
    host.set({ tab: name });
  });
  const follow = switcher("Method to follow", { CTML: "CTML", SPML: "SPML" }, (method) => host.set({ follow: method }));
  const score = switcher("Score", { footrule: "Footrule", ctap: "CTAp", link_auc: "Link AUC" }, (name) => host.set({ score: name }));
  const sweep = host.kernelButton("Try every λ", () => host.act("sweep"));
  const unfold = button("Curves", () => {
    hasCurves = !hasCurves || !isOpen;
    refresh();
  }, { hidden: !folds });
  const curveRow = h("div.ex-curves", { "data-count": curves.length }, curves.map(({ el }) => el));
  const tools = h("div.ex-row.ex-tools", {}, unfold, tabs, h("span.ex-spacer"), follow, sweep, score);
  const key = h("div.ex-keyed");
  const [headline, hint, notes] = [h("span.ex-headline"), h("span"), h("p.ex-note")];
  host.root.append(...[
    verdictBox(host),
    key,
    curveRow,
    offers("step") && tabbed && player.el,
    tools,
    lower.length > 0 && h("div.ex-row.ex-lower", {}, lower.map(({ picture }) => picture.el)),
    offers("step") && !tabbed && player.el,
    h("p.ex-caption", {}, headline, " ", hint),
    notes,
  ].filter(Boolean));

  const refresh = () => {
    if (!film) return;
    const { status } = host;
    player.show(film.at, film.frames.length - 1);
    pause.hidden = !training();
    player.play.hidden = training();
    pause.textContent = status.paused ? "▶ Resume" : "❚❚ Pause";
    tabs.show(isOpen && host.ui.tab);
    unfold.setAttribute("aria-pressed", hasCurves);
    curveRow.hidden = !hasCurves;
    follow.show(film.followed);
    score.show(host.ui.score);
    tabs.hidden = !(tabbed && offers("tab"));
    follow.hidden = !(offers("follow") && film.methods.length > 1 && film.followed !== "Yours" && TABS.nodes.some(visible));
    score.hidden = !(offers("score") && visible("lam"));
    sweep.hidden = !(offers("lam") && visible("lam")) || ahead.length > 0 || Boolean(host.get("verdict"));
    tools.hidden = [tabs, follow, score, sweep].every((el) => el.hidden);
    key.hidden = !hasCurves && !visible("lam");
    key.replaceChildren(keyOf(film, hasCurves));
    for (const { name, method, picture } of lower) {
      const needless = name === "matrix" && has("weights") && !film.pictures(film.methods[0]).matrix;
      picture.el.hidden = !visible(name) || needless || (Boolean(method) && !film.methods.includes(method));
      picture.refresh?.(film);
      if (!picture.el.hidden) picture.redraw();
    }
    curves.forEach((picture) => picture.redraw());
    headline.textContent = news(film, status, curves.length > 0 || has("lam"));
    if (!first || Object.keys(first).some((name) => name !== "lam" && first[name] !== film.recipe[name])) first = film.recipe;
    const tried = film.recipe.lam !== first.lam || (!ahead.length && film.alike().some((run) => run !== film));
    hint.textContent = guide(film, visible, host, tried);
    notes.textContent = film.plan.notes.join(" ");
    Object.assign(host.root.dataset, { lam: film.recipe.lam, frames: film.frames.length });
  };

  host.follow([...CORE, ...OPTIONAL], () => {
    film = CORE.every((name) => host.get(name)) ? new Film(host, ahead) : null;
    refresh();
  });
  host.watch(["status"], refresh);
  host.on("ui", () => {
    isOpen ||= host.ui.tab !== tab;
    tab = host.ui.tab;
    refresh();
  });
  if (calm()) host.act("calm");
}

/** One button pauses the kernel while it trains, and the same place plays the replay afterwards. */
function transport(host, now) {
  const training = () => host.status.busy && !now()?.done;
  const player = new Player(host, {
    format: (at) => now()?.steps[at].toLocaleString("en") ?? "0",
    rate: () => 6,
    onstep: (at) => now() && host.set({ step: at === player.last ? null : now().steps[at] }),
  });
  const hold = () => host.act("pause", { paused: !host.status.paused });
  const pause = button("❚❚ Pause", hold, { class: "ex-button ex-primary ex-play", hidden: true });
  player.el.prepend(pause);
  player.keys.Space = () => (training() ? hold() : player.toggle());
  return { player, pause, training };
}

function keyOf(film, withCurves) {
  return legend([
    ...film.methods.map((method) => ({ label: method, ...LOOKS[method] })),
    film.scene.nHeldOut > 0 && { label: "held-out nodes", colour: "held", dash: true },
    withCurves && { label: `untrained${film.scene.nHeldOut ? ", held out" : ""}`, colour: "muted", dash: true },
    withCurves && film.earlier.length > 0 && { label: film.host.get("offline") ? "other runs" : "earlier runs", colour: "faint" },
  ].filter(Boolean));
}
