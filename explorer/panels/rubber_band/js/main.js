// The rubber band's view: lays out the pictures, and keeps them on one order.

import { button, clamp, count, fold, h, slider, switcher } from "../../kit/js/dom.js";
import { drawingNote, isLarge } from "../../kit/js/graph.js";
import { Player } from "../../kit/js/player.js";
import { verdictBox } from "../../kit/js/verdict.js";
import { bandPicture } from "./band.js";
import { raceCaption, watchCaption } from "./caption.js";
import { challenge } from "./challenge.js";
import { graphEditor } from "./editor.js";
import { Lane } from "./lane.js";
import { linePicture } from "./line.js";
import { move } from "./orders.js";
import { profilePicture } from "./profile.js";
import { slopesPicture } from "./slopes.js";
import { sortedPicture } from "./sorted.js";

export default function mount(host) {
  const both = [new Lane(), new Lane()];
  const [main] = both;
  let lanes = [];
  let steps = null; // the steps that can be shown, if the run was thinned
  let total = 0; // the shifts in the longest run
  let carried = null; // {source, target} while a node is being dragged

  const player = new Player(host, {
    label: "Shift",
    format: (at) => `${(steps?.[at] ?? at).toLocaleString("en")} of ${total.toLocaleString("en")}`,
    onstep: (at) => host.set({ mode: "watch", step: steps?.[at] ?? at }),
    rate: (_, last) => Math.max(0.6, last / 14),
  });
  const view = {
    player,
    redraw: () => redraw(),
    isBeside: () => false,
    slide: (band) => host.set({ band: clamp(band, 1, Math.max(1, main.graph.n - 1)) }),
    point(lane, node, picture) {
      if (carried || (lane.focus === node && lane.focusIn === picture)) return;
      Object.assign(lane, { focus: node, focusIn: picture });
      redraw();
    },
    carry(source, target) {
      if (host.ui.mode === "edit") return false;
      player.pause();
      carried = { source: carried?.source ?? source, target };
      refresh();
      return true;
    },
    drop(keep) {
      if (!carried) return;
      const made = [carried.source, carried.target];
      carried = null;
      if (!keep || made[0] === made[1]) refresh();
      else if (host.ui.mode === "challenge") host.set({ moves: [...host.ui.moves, made] });
      else host.set({ mode: "challenge", from_step: main.replay.held(host.ui.step), from_order: [], moves: [made] });
    },
  };

  const game = challenge(host, main);
  const editor = graphEditor(host, main, refresh);
  const columns = both.map((lane) => ({
    graph: bandPicture(host, lane, view, editor),
    line: linePicture(host, lane, view, lane === main),
    profile: profilePicture(host, lane, view),
  }));
  const slopes = slopesPicture(host, main, () =>
    carried ? undefined : host.ui.mode === "challenge" ? game.adviceAt(host.ui.moves.length) : choiceAt(stepOf(main)));
  const sorted = sortedPicture(host, main, () =>
    lanes.length > 1 ? { label: lanes[1].run.title.toLowerCase(), measured: lanes[1].now }
    : host.ui.mode === "challenge" && !carried ? { label: "TILO's end", measured: main.final }
    : { label: "one move ago", measured: main.before });
  const pictures = [...columns.flatMap(Object.values), slopes, sorted];

  const modes = switcher("Mode", { watch: "Watch", challenge: "Challenge", edit: "Edit" }, (mode) => (player.pause(), host.set({ mode })));
  const band = slider("Band", { min: 1, format: (size) => count(size, "node"), oninput: view.slide });
  const toggle = button("Slopes", () => host.set({ slopes: !host.ui.slopes }));
  const row = (...children) => h("div.ex-row", {}, children);
  const tools = { watch: player.el, challenge: row(game.tools), edit: row(editor.tools) };
  const caption = h("p.ex-caption", { "aria-live": "polite" });
  const note = h("p.ex-note");
  const shown = (name, ...els) => (host.shows(name) ? els : []);
  const pair = (name) => shown(name, ...columns.map((column) => column[name].el));
  // With all three pictures, the graph stands beside the line and the widths, and the rest is folded.
  const isCrowded = ["graph", "line", "profile"].every((name) => host.shows(name));
  const top = row(...pair("graph"), ...(isCrowded ? [] : shown("sorted", sorted.el)));
  const slopesRow = row(slopes.el);
  const lines = row(...pair("line"));
  const board = h("div.ex-board", {}, top, h("div.ex-along", {}, lines, slopesRow, row(...pair("profile"))));
  const more = isCrowded ? fold("The widths, largest first", shown("sorted", sorted.el), game.tables) : game.tables;
  view.isBeside = () => isCrowded && lanes.length < 2;
  host.root.append(
    verdictBox(host),
    row(...shown("mode", modes), ...shown("band", band), ...shown("slopes", toggle)),
    board, ...Object.values(tools), caption, more, note,
  );

  function stepOf(lane) {
    return lane.replay.held({ watch: Math.min(host.ui.step, total), challenge: host.ui.from_step, edit: Infinity }[host.ui.mode]);
  }

  function choiceAt(step) {
    const choices = host.get("choices");
    const [at, { n }] = [step - choices?.first, main.graph];
    return choices?.rows[at] && { ...choices.rows[at], slopes: choices.slopes.subarray(at * n, (at + 1) * n) };
  }

  /** The order that a lane shows, and the move that led to it. */
  function frameOf(lane) {
    const { run, replay } = lane;
    const { mode, moves } = host.ui;
    let frame;
    if (lane === main && mode === "challenge") {
      const [source, target] = moves.at(-1) ?? [];
      frame = { order: game.orderAt(moves.length) };
      if (target < lane.graph.n) Object.assign(frame, { before: game.orderAt(moves.length - 1), shift: { source, target } });
    } else {
      const step = stepOf(lane);
      const at = step - 1;
      frame = { order: replay.at(step) };
      if (step && !run.steps && mode === "watch") {
        frame.before = replay.at(at);
        frame.shift = {
          source: run.source[at], target: run.target[at], gain: run.gain[at],
          peak: run.peak.subarray(2 * at, 2 * at + 2), refining: run.refining[at],
        };
      }
    }
    if (lane !== main || !carried) return frame;
    return { before: frame.order, order: move(frame.order.slice(), carried.source, carried.target), shift: carried };
  }

  function refresh() {
    if (!lanes.length) return;
    const { mode, step } = host.ui;
    const duration = carried ? 90 : player.playing && player.last > 60 ? 220 : 380;
    for (const lane of lanes) lane.show({ ...frameOf(lane), band: host.ui.band || main.run.band, duration });
    for (const lane of lanes) lane.glides.top.to([Math.max(...lanes.map((each) => each.ceiling))], duration);
    player.show(steps ? steps.findLastIndex((at) => at <= step) : step, steps ? steps.length - 1 : total);
    band.show(main.band, Math.max(1, main.graph.n - 1));
    modes.show(mode);
    toggle.setAttribute("aria-pressed", host.ui.slopes);
    slopesRow.hidden = !host.ui.slopes;
    for (const [name, el] of Object.entries(tools)) el.hidden = name !== mode || (name === "watch" && !host.shows("step"));
    game.tables.hidden = mode !== "challenge";
    if (isCrowded) {
      const foldsLines = lanes.length > 1 && mode !== "challenge"; // two runs leave no room for them
      if (foldsLines !== more.contains(lines)) (foldsLines ? game.tables : slopesRow).before(lines);
      const parts = [host.shows("sorted") && "The widths, largest first", foldsLines && "The two orders", mode === "challenge" && "Your moves, beside TILO's"];
      more.hidden = !(more.firstChild.textContent = parts.filter(Boolean).join(" · "));
    }
    if (mode === "challenge" && !carried) game.fillTables();
    if (mode !== "edit") editor.chosen = null;
    caption.setAttribute("aria-live", player.playing || carried ? "off" : "polite");
    caption.replaceChildren(...(
      mode === "edit" ? editor.caption()
      : mode === "challenge" || carried ? game.caption(carried)
      : lanes.length > 1 ? raceCaption(lanes, Math.min(step, total))
      : watchCaption(main, step, main.shift && !main.shift.refining && choiceAt(stepOf(main) - 1)?.slopes[main.shift.source], host.shows("step"))));
    redraw();
  }

  function redraw() {
    for (const picture of pictures) if (picture.el.offsetParent) picture.redraw();
  }

  host.watch(["scene"], (scene) => {
    player.pause();
    carried = editor.chosen = null;
    lanes = both.slice(0, scene.lanes.length);
    lanes.forEach((lane, at) => lane.load(scene, scene.lanes[at]));
    const longest = scene.lanes.reduce((a, b) => (b.nShifts > a.nShifts ? b : a));
    [steps, total] = [longest.steps ?? null, scene.stop ?? longest.nShifts];
    columns.forEach((column, at) => {
      for (const picture of Object.values(column)) picture.el.hidden = at >= lanes.length;
      column.graph.title.textContent = lanes.length > 1 ? lanes[at].run.title : "The band on the graph";
    });
    sorted.el.hidden = lanes.length > 1 && host.shows("graph") && !isCrowded;
    board.classList.toggle("ex-beside", view.isBeside());
    pictures.forEach((picture) => picture.useCanvas(isLarge(scene.graph)));
    note.textContent = [
      drawingNote(scene.graph),
      scene.graph.source.length > 700 && "The line shows a sample of the arcs.",
      steps && `The run is thinned to ${steps.length} snapshots of its ${count(longest.nShifts, "shift")}.`,
    ].filter(Boolean).join(" ");
    refresh();
  });
  host.follow(["choices", "advice"], refresh);
  host.on("ui", refresh);
  host.on("live", refresh);
}
