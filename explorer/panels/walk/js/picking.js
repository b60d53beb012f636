// Choosing the two ends and editing edges. Each of these asks the kernel for new work.

import { h, switcher } from "../../kit/js/dom.js";
import { nameOf, shorten } from "../../kit/js/graph.js";

const TOOLS = { start: "sets the start", target: "sets the target", edits: "adds or removes an edge" };
const KEYS = { start: "s", target: "t", edits: "e" };

export function picking(host, view, onchange) {
  const tools = Object.keys(TOOLS).filter((name) => host.shows(name));
  let tool = tools.includes("target") ? "target" : tools[0];
  let listed = null;

  function ask(changes) {
    const { start, target, edits } = host.wanted;
    const asked = { start: start ?? view.scene.start, target: target ?? view.scene.target, edits };
    host.set({ ...asked, ...changes(asked) });
  }

  /** Moving one end onto the other swaps them. */
  function setEnd(name, node) {
    const other = name === "start" ? "target" : "start";
    ask((now) => ({ [name]: node, [other]: now[other] === node ? now[name] : now[other] }));
  }

  function toggle(u, v) {
    ask(({ edits }) => {
      const rest = edits.filter((pair) => !(pair.includes(u) && pair.includes(v)));
      return { edits: rest.length < edits.length ? rest : [...edits, [u, v]] };
    });
  }

  function use(name = tool) {
    const node = view.hover;
    if (!host.live || !view.scene || !name) return;
    if (name !== "edits") {
      if (node !== null) setEnd(name, node);
    } else if (picker.edge) toggle(...picker.edge);
    else if (picker.held === null) picker.held = node;
    else {
      if (node !== null && node !== picker.held) toggle(picker.held, node);
      picker.held = null;
    }
    onchange();
  }

  function choose(name) {
    [tool, picker.held, picker.edge] = [name, null, null];
    onchange();
  }

  const menus = tools.filter((name) => name !== "edits").map((name) => {
    const select = h("select.ex-button", { "aria-label": name === "start" ? "Start" : "Target", onchange: () => setEnd(name, Number(select.value)) });
    return { name, select, el: h("label", {}, name === "start" ? "Start " : "Target ", select) };
  });
  const toolbar = switcher("What a click does", Object.fromEntries(tools.map((name) => [name, TOOLS[name]])), choose);
  const clicks = h("span.ex-group", {}, "A click", toolbar);
  const hint = h("span.ex-note", { role: "status" });

  const picker = {
    /** The first node of an edge that is being drawn, and the edge under the pointer. */
    held: null,
    edge: null,
    use,
    el: h("div.ex-row.ex-picking", { hidden: !tools.length }, menus.map(({ el }) => el), clicks, hint),
    keys: {
      ...Object.fromEntries(tools.flatMap((name) => [KEYS[name], KEYS[name].toUpperCase()].map((key) => [key, () => use(name)]))),
      Enter: () => use(),
      Escape: () => choose(tool),
    },
    help: tools.map((name) => `${KEYS[name].toUpperCase()}${name === "edits" ? ", on two nodes," : ""} ${TOOLS[name]}.`).join(" "),
    get wantsEdge() {
      return host.live && tool === "edits" && picker.held === null;
    },
    refresh() {
      const { graph, scene } = view;
      for (const { name, select } of menus) {
        if (listed !== graph) {
          select.replaceChildren(...Array.from({ length: graph.n }, (_, node) => new Option(nameOf(graph, node), node)));
        }
        select.disabled = !host.live || !scene;
        if (scene && (listed !== graph || select.shown !== scene)) select.value = scene[name];
        select.shown = scene;
      }
      if (listed !== graph) picker.held = picker.edge = null;
      listed = graph;
      toolbar.show(tool);
      clicks.hidden = !host.live || !host.shows("graph");
      const words = !host.live ? "Picking nodes and editing edges need a kernel."
        : picker.held !== null ? `Now pick the other end of the edge from ${shorten(nameOf(graph, picker.held))}.`
        : tool === "edits" && !clicks.hidden ? "Click an edge, or two nodes in turn." : "";
      if (hint.textContent !== words) hint.textContent = words;
    },
  };
  return picker;
}
