// The row of steps from the cuts to the clusters. Each can be looked at, or switched off.

import { button, count, h, number } from "../../kit/js/dom.js";

/** @type {Record<string, [name: string, meaning: string]>} */
const STEPS = {
  cut: ["Cut", "The paper's method only cuts. The later steps refine these blocks."],
  cut_further: ["Cut further", "This goes on cutting when no valley is left and k asks for more."],
  move_nodes: ["Move nodes", "This step moves nodes to the cluster that suits them."],
  merge_back: ["Merge back", "This step keeps small, loosely tied groups from using up clusters."],
  fit_gaussians: ["Fit Gaussians", "This step redraws the borders between clouds that overlap."],
  connect: ["Connect", "This step makes each cluster one piece."],
  refine: ["Refine", ""],
  weigh_sizes: ["Prefer large pieces", "The paper takes the lowest ratio, whatever it cuts off."],
  set_aside: ["Set small components aside", "Otherwise each gap uses up a cluster."],
  second_start: ["Try a second start", "A large block with no clear pinch is ordered twice."],
};
const BALANCED_CUT =
  " The balanced cut is the weight between clusters, set against their sizes. Lower is better.";
const RULES = ["weigh_sizes", "set_aside", "second_start", "cut_further"];

/**
 * The caption for the step on show.
 * @param {any} scene
 */
export function stepWords({ steps, until, sizes }) {
  const { name, nMoved, reason } = steps[until];
  const moved = nMoved ? `${count(nMoved, "node")} moved` : "nothing changed";
  const did = name.startsWith("cut") ? count(sizes.length, "cluster") : moved;
  const lead = `Step ${until + 1} of ${steps.length}, ${STEPS[name][0].toLowerCase()}: ${did}. `;
  const term = reason.includes("balanced cut") ? BALANCED_CUT : "";
  return [h("b", {}, lead), `${reason} ${STEPS[name][1]}${term}`];
}

/**
 * @param {import("../../kit/js/host.js").Host} host
 * @param {any} view What main.js shares between the pictures.
 */
export function stepsRow(host, view) {
  const chain = h("div.ex-row.ex-steps", { role: "group", "aria-label": "Steps" });
  const rules = h("div.ex-row.ex-steps", { role: "group", "aria-label": "Rules of cutting" });

  /** @returns {string[]} */
  function skipped() {
    const { skip, mend } = host.wanted;
    const all = view.scene.tree.switches.filter((/** @type {string} */ n) => !RULES.includes(n));
    return mend ? skip : [...new Set([...skip, ...all])];
  }

  /** @param {string} name */
  function box(name) {
    const onchange = () => {
      const others = skipped().filter((each) => each !== name);
      host.set({ skip: input.checked ? others : [...others, name], mend: true });
    };
    const label = RULES.includes(name) ? null : `Use the step “${STEPS[name][0]}”`;
    const input = h("input", { type: "checkbox", "aria-label": label, onchange });
    return input;
  }

  // Each is made once, so that the one with the focus keeps it.
  const parts = Object.keys(STEPS).map((name) => {
    const [words, title] = STEPS[name];
    const look = () => {
      view.hover = {};
      host.set({ until: host.ui.until === name ? null : name, valley: null, step: null });
    };
    const [input, chip] = [box(name), button(words, look, { title })];
    const isRule = RULES.includes(name);
    const rule = h("label.ex-check", { title }, isRule && input, words);
    const step = h("span.ex-step", {}, !isRule && input, chip);
    return { name, words, input, chip, rule, step };
  });
  chain.append(...parts.map(({ step }) => step));
  const inOrder = parts.toSorted((a, b) => RULES.indexOf(a.name) - RULES.indexOf(b.name));
  rules.append(h("span.ex-note", {}, "Beyond the paper:"), ...inOrder.map(({ rule }) => rule));

  function show() {
    const { tree, steps, until, isOwn, isKept } = view.scene;
    chain.hidden = !tree || isKept;
    rules.hidden = true;
    if (!tree) return;
    for (const { name, words, input, chip, rule, step } of parts) {
      const at = steps.findIndex((/** @type {{name: string}} */ each) => each.name === name);
      const canSwitch = tree.switches.includes(name);
      rule.hidden = !(canSwitch && RULES.includes(name));
      step.hidden = at < 0 && (!canSwitch || RULES.includes(name));
      input.hidden = !canSwitch;
      input.checked = !skipped().includes(name);
      input.disabled = !host.live;
      chip.disabled = at < 0 || !isOwn;
      chip.setAttribute("aria-pressed", at >= 0 && at === until);
      const hasCount = !chip.disabled && !name.startsWith("cut");
      chip.textContent = hasCount ? `${words} (${number(steps[at].nMoved)})` : words;
      rules.hidden &&= rule.hidden || until !== 0;
    }
  }
  return { chain, rules, show };
}
