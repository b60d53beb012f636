// The list of clusters, and a card on the one that holds the selection.

import { revealBeneath } from "../../kit/js/beneath.js";
import { crosstab } from "../../kit/js/crosstab.js";
import { button, count, h, number } from "../../kit/js/dom.js";
import { clusterStyle, nameOf, shorten } from "../../kit/js/graph.js";
import { givenName, renamed } from "./naming.js";

/** @type {Record<string, string>} */
const GLYPHS = { circle: "●", square: "■", up: "▲", diamond: "◆", down: "▼" };
const MEANINGS = {
  Central: "The members with the most edges, by weight, to the other members",
  Bridges: "The members with the most edges, by weight, to other clusters",
  "Set apart by": "The features whose mean here is most standard deviations from the rest's",
  conductance: "The share of its edges' ends that lead out of it. Lower is better",
  stability: "How much of it is found again when the data are shaken. 1 is all",
  modularity: "The share of edges inside clusters, less the share that chance would put there",
};

/**
 * @param {import("../../kit/js/host.js").Host} host
 * @param {any} view What main.js shares between the pictures.
 */
export function membersPicture(host, view) {
  const summary = h("span.ex-note", { title: MEANINGS.modularity });
  const chips = h("div.ex-chips", { role: "group", "aria-label": "Clusters" });
  const facts = h("span.ex-note");
  const portrait = h("div.ex-portrait");
  const hint = h("p.ex-note");
  const against = crosstab(host);
  /** @type {number | null} The cluster on the card. */
  let chosen = null;
  /** @type {number | null} The member that the name being typed will be pinned to. */
  let pin = null;

  const name = h("input.ex-button.ex-name", {
    type: "text",
    maxlength: 80,
    "aria-label": "Name of this cluster",
    title: "Type a name for this cluster",
    oninput: host.guard(() => {
      const { labels, details } = view.scene;
      if (chosen === null) return;
      if (pin === null || labels[pin] !== chosen) {
        pin = details?.clusters[chosen].central[0][0] ?? labels.indexOf(chosen);
      }
      host.set({ cluster_names: renamed(host.ui.cluster_names, labels, Number(pin), name.value) });
    }),
  });
  const open = host.kernelButton(
    "Open alone",
    () => {
      const nodes = membersOf(chosen);
      if (String(nodes) !== String(host.ui.alone?.nodes))
        host.set({ alone: { nodes, settings: {} } });
      revealBeneath(host);
    },
    { title: "Open this cluster in a panel of its own, beneath this one, to cut it further" },
  );
  const shut = host.kernelButton("Close the panel beneath", () => host.set({ alone: null }));
  const card = h("div.ex-card", {}, h("div.ex-row", {}, name, facts, open), portrait);
  const el = h(
    "figure.ex-picture.ex-members",
    { "data-picture": "members" },
    h("figcaption", {}, h("span.ex-title", {}, "Who is in them"), summary),
    chips,
    card,
    hint,
    against.el,
    shut,
  );

  /** @param {number | null} cluster */
  function membersOf(cluster) {
    return [...view.scene.labels.keys()].filter((node) => view.scene.labels[node] === cluster);
  }

  /** @param {number} cluster */
  function choose(cluster) {
    const isWhole = chosen === cluster && host.ui.selection.length === view.scene.sizes[cluster];
    host.set({ selection: isWhole ? [] : membersOf(cluster) });
  }

  /** The buttons are kept, so that the one with the focus keeps it. */
  function showChips() {
    const { sizes, labels } = view.scene;
    while (chips.children.length > sizes.length) chips.lastChild.remove();
    sizes.forEach((/** @type {number} */ size, /** @type {number} */ cluster) => {
      const chip = chips.children[cluster] ?? chips.appendChild(button("", () => choose(cluster)));
      const { colour, shape } = clusterStyle(cluster);
      const whole = givenName(host.ui.cluster_names, labels, cluster) || `${cluster}`;
      const words = shorten(whole, 20);
      chip.dataset.whole = words === whole ? "" : whole;
      const glyph = h("span", { style: `color: var(--ex-${colour})` }, GLYPHS[shape]);
      chip.replaceChildren(glyph, ` ${words} `, h("span.ex-note", {}, `(${number(size)})`));
      chip.setAttribute("aria-label", `${view.scene.nameOf(cluster)}, ${count(size, "node")}`);
      chip.setAttribute("aria-pressed", cluster === chosen);
    });
  }

  /** @param {any} about */
  function portraitRows({ central, bridges, features }) {
    /**
     * @param {number} node
     * @param {string} title
     */
    const member = (node, title, after = "") => {
      const whole = nameOf(view.scene.graph, node);
      const pick = () => {
        host.set({ selection: [node] });
        view.lens?.frame([node]);
      };
      return button(shorten(whole, 22) + after, pick, { "data-whole": `${whole}: ${title}` });
    };
    const weight = (/** @type {number} */ total) =>
      view.scene.tree.weighted ? `a weight of ${number(total)}` : count(total, "edge");
    const rows = {
      Central: central.map((/** @type {number[]} */ [node, total]) =>
        member(node, `${weight(total)} inside`),
      ),
      Bridges: bridges.map((/** @type {number[]} */ [node, total, other]) => {
        const to = givenName(host.ui.cluster_names, view.scene.labels, other) || `${other}`;
        const title = `${weight(total)} to other clusters, most to ${view.scene.nameOf(other)}`;
        return member(node, title, ` → ${shorten(to, 10)}`);
      }),
      "Set apart by": features.map((/** @type {[string, number, number]} */ [what, here, rest]) => {
        const words = ` ${here > rest ? "↑" : "↓"} ${number(here)} against ${number(rest)}`;
        return h(
          "span",
          { "data-whole": shorten(what, 22) !== what && what },
          shorten(what, 22),
          h("span.ex-note", {}, words),
        );
      }),
    };
    return Object.entries(rows).flatMap(([title, items]) => {
      const meaning = MEANINGS[/** @type {keyof typeof rows} */ (title)];
      return items.length ? [h("b", { title: meaning }, title), h("div", {}, items)] : [];
    });
  }

  /** @type {unknown[]} */
  let portrayed = [];
  /** @param {number} cluster */
  function showCard(cluster) {
    const { sizes, labels, details, checks } = view.scene;
    const about = details?.clusters[cluster];
    const given = givenName(host.ui.cluster_names, labels, cluster);
    if (name.value.trim() !== given) name.value = given;
    name.placeholder = `Name cluster ${cluster}`;
    /**
     * @param {"conductance" | "stability"} what
     * @param {number | null | undefined} value
     */
    const fact = (what, value) =>
      value == null ? "" : h("span", { title: MEANINGS[what] }, ` · ${what} ${value.toFixed(2)}`);
    facts.replaceChildren(
      count(sizes[cluster], "node"),
      fact("conductance", about?.conductance),
      fact("stability", checks?.clusters[cluster]),
    );
    const key = [about, host.ui.cluster_names, host.live];
    if (key.every((item, at) => item === portrayed[at])) return;
    portrayed = key;
    const missing = host.live ? "Working…" : "The members of these clusters need a kernel.";
    portrait.replaceChildren(...(about ? portraitRows(about) : [h("span.ex-note", {}, missing)]));
  }

  /** @type {unknown} */
  let shown = null;
  function redraw() {
    const { labels, details } = view.scene;
    if (view.scene === shown) return;
    shown = view.scene;
    shut.hidden = !host.ui.alone || Boolean(host.get("offline"));
    const held = new Set(
      labels ? host.ui.selection.map((/** @type {number} */ n) => labels[n]) : [],
    );
    chosen = held.size === 1 ? ([...held][0] ?? null) : null;
    card.hidden = chosen === null;
    hint.textContent =
      held.size > 1
        ? `The selected nodes lie in ${held.size} clusters.`
        : chosen === null && labels
          ? "Choose a cluster, or click a node, to see its central members and bridges, to name it, or to open it alone."
          : "";
    summary.textContent = details ? `modularity ${details.modularity.toFixed(2)}` : "";
    against.show(labels, view.scene.nameOf);
    if (!labels) return chips.replaceChildren();
    showChips();
    if (chosen !== null) showCard(chosen);
  }
  host.follow(["column", "columns"], () => against.show(view.scene.labels, view.scene.nameOf));
  return { el, redraw };
}
