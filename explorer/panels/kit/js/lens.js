// Gives a picture of a graph its zoom, pan, search, selection and colour by column.
//
// The picture places its nodes as if there were no lens, and draws them at `lens.view(...)`, in
// the styles that `lens.styled(...)` gives.

import { Camera, enclosed, MOST_ZOOM } from "./camera.js";
import { chosenColumn, columnStyle, columnWords } from "./colouring.js";
import { button, h } from "./dom.js";
import { listenForGestures } from "./gestures.js";
import { nameOf, nodeAt } from "./graph.js";
import { drawLabels, drawRings, drawSelection, worthNaming } from "./marks.js";
import { listenForKeys } from "./picture.js";
import { Tools } from "./tools.js";

/** @typedef {import("./camera.js").Places} Places */
/** @typedef {import("./colouring.js").Style} Style */

const KEYS_HELP =
  "+ and − zoom, I J K L pan, and 0 shows all. X selects a node, and / finds one by name.";
const STEP = 1.6;
/** A canvas is drawn in full once the camera has been still for this long. */
const SETTLE_MS = 140;
const MOST_NAMED_FIRST = 12;
const UNSELECTED_OPACITY = 0.3;

export class Lens {
  /** @type {any} */
  graph = null;
  camera = new Camera(0, 0);
  /** @type {number[]} The selected nodes, as this picture numbers them. */
  selected = [];
  /** @type {import("./colouring.js").Column | null} */
  column = null;
  /** @type {Places | null} */
  #places = null;
  /** @type {{key: unknown[], at: import("./camera.js").Seen} | null} */
  #seen = null;
  /** @type {{image: HTMLCanvasElement, camera: Camera} | null} */
  #snapshot = null;
  /** @type {Camera | null} The camera of the last full drawing. */
  #drawn = null;
  /** @type {number[][] | null} */
  #loop = null;
  #isSelected = new Uint8Array();
  #timer = 0;
  #host;
  #options;
  #buttons;

  /**
   * Call it after the picture's `onKeys`.
   * @param {import("./host.js").Host} host
   * @param {import("./picture.js").Picture} picture
   * @param {object} options
   * @param {() => number | null | undefined} options.pointed The node under the pointer or keys.
   * @param {boolean} [options.ownsClick] Whether a plain click selects. One with Shift always does.
   * @param {(node: number) => number} [options.rowOf] A node's row in the panel's network, or −1.
   * @param {(node: number) => boolean} [options.isNamed] Whether the picture itself names a node.
   * @param {string} [options.ownColours] What the menu calls the picture's own colours.
   * @param {(pen: any) => void} [options.onTop] Draws what the selection's rings must not hide.
   * @param {Tools} [options.tools] Tools that several pictures share. The caller places them.
   */
  constructor(host, picture, options) {
    this.#host = host;
    this.#options = options;
    this.picture = picture;
    this.tools = options.tools ?? new Tools(host, options.ownColours ?? "As usual");
    this.tools.lenses.push(this);
    if (!options.tools) picture.el.append(this.tools.el);
    this.#buttons = this.#addButtons();
    this.#listen();
    this.#wrapPicture();
    for (const channel of ["columns", "column"]) host.watch([channel], () => picture.redraw());
    host.on("ui", () => picture.redraw());
    host.on("close", () => clearTimeout(this.#timer));
  }

  /**
   * Where to draw the nodes. It is the same object until they or their styles have to change.
   * @param {any} graph
   * @param {Places} places Where they would be with no lens.
   */
  view(graph, places) {
    const { width, height } = this.picture;
    const isOther = graph.n !== this.graph?.n || this.#host.get("columns") !== this.#seen?.key[0];
    this.camera = isOther ? new Camera(width, height) : this.camera.resized(width, height);
    this.column = chosenColumn(this.#host);
    const rows = this.#host.ui.selection;
    const key = [this.#host.get("columns"), graph, rows, places, this.camera, this.column];
    if (this.#seen?.key.every((item, at) => item === key[at])) return this.#seen.at;
    const isStale = graph !== this.graph || rows !== this.#seen?.key[2];
    [this.graph, this.#places] = [graph, places];
    this.#seen = { key, at: this.camera.see(places) };
    if (isStale) this.#findSelected(new Set(rows));
    this.#showZoom();
    return this.#seen.at;
  }

  /**
   * The picture's own styles, but for any column's colours, and faded outside any selection.
   * @param {(node: number) => Style | null} styleOf
   * @returns {(node: number) => Style | null}
   */
  styled(styleOf) {
    return (node) => {
      const own = styleOf(node);
      const style = own && this.column ? columnStyle(this.column, this.#rowOf(node)) : own;
      return style && this.isFaded(node) ? { ...style, opacity: UNSELECTED_OPACITY } : style;
    };
  }

  /**
   * Hide the buttons and the tools, or bring them back, for a picture that may have no graph.
   * @param {boolean} isShown
   */
  setShown(isShown) {
    this.tools.el.hidden = this.#buttons.closer.parentElement.hidden = !isShown;
    if (!isShown) [this.graph, this.#seen, this.#places] = [null, null, null];
  }

  /** @param {number} node */
  isFaded(node) {
    return this.selected.length > 1 && !this.#isSelected[node];
  }

  /** @param {number[]} nodes */
  select(nodes, adds = false) {
    const rows = nodes.map((node) => this.#rowOf(node)).filter((row) => row >= 0);
    this.#host.set({
      selection: [...new Set([...(adds ? this.#host.ui.selection : []), ...rows])],
    });
  }

  /**
   * Bring these nodes into the middle of the picture.
   * @param {number[]} nodes
   */
  frame(nodes) {
    if (this.#places && nodes.length) this.#move(this.camera.fitted(this.#places, nodes));
  }

  /**
   * A path that takes points placed with no lens. It has straight lines only.
   * @param {any} path
   */
  through(path) {
    const { zoom, left, top } = this.camera;
    /** @param {string} name */
    const moved = (name) => (/** @type {number} */ x, /** @type {number} */ y) =>
      path[name](zoom * x + left, zoom * y + top);
    return { moveTo: moved("moveTo"), lineTo: moved("lineTo"), closePath: () => path.closePath() };
  }

  /** @param {number} node */
  #rowOf(node) {
    return this.#options.rowOf?.(node) ?? node;
  }

  /** @param {Set<number>} rows */
  #findSelected(rows) {
    const isIn = (/** @type {unknown} */ _, /** @type {number} */ node) =>
      Number(rows.has(this.#rowOf(node)));
    this.#isSelected = Uint8Array.from({ length: this.graph.n }, isIn);
    this.selected = [...this.#isSelected.keys()].filter((node) => this.#isSelected[node]);
    this.tools.refresh();
  }

  /** @param {number | null | undefined} node */
  #toggle(node) {
    if (node == null || !this.graph) return;
    const [row, rows] = [this.#rowOf(node), this.#host.ui.selection];
    if (!rows.includes(row)) return this.select([node], true);
    this.#host.set({ selection: rows.filter((/** @type {number} */ other) => other !== row) });
  }

  /**
   * A large graph takes too long to draw at each move, so its last drawing is moved instead.
   * @param {Camera} camera
   */
  #move(camera) {
    const { picture } = this;
    const { zoom, left, top } = this.camera;
    if (camera.zoom === zoom && camera.left === left && camera.top === top) return;
    if (picture.canvas && this.#drawn && !this.#snapshot) {
      const { width, height } = picture.canvas;
      const image = Object.assign(document.createElement("canvas"), { width, height });
      image.getContext("2d")?.drawImage(picture.canvas, 0, 0);
      this.#snapshot = { image, camera: this.#drawn };
    }
    this.camera = camera;
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      if (this.#snapshot) picture.redraw();
      this.#snapshot = null;
    }, SETTLE_MS);
    picture.tooltip.hidden = true;
    this.#showZoom();
    picture.redraw();
  }

  /**
   * The last full drawing, moved, with a dot for each node that it did not reach.
   * @param {any} pen
   * @param {{image: HTMLCanvasElement, camera: Camera}} snapshot
   * @param {Places} places
   */
  #drawMoving(pen, { image, camera: then }, { x, y }) {
    const { zoom, left, top, width, height } = this.camera;
    const by = zoom / then.zoom;
    const box = [left - by * then.left, top - by * then.top, by * width, by * height];
    pen.path({ fill: "muted" }, (/** @type {any} */ path) => {
      for (let node = 0; node < x.length; node++) {
        const [u, v] = [zoom * x[node] + left, zoom * y[node] + top];
        const isCovered = u > box[0] && u < box[0] + box[2] && v > box[1] && v < box[1] + box[3];
        if (!isCovered && u > 0 && u < width && v > 0 && v < height) path.rect(u - 1, v - 1, 2, 2);
      }
    });
    pen.image(image, ...box);
  }

  /** @param {any} pen */
  #drawMarks(pen) {
    const [graph, at] = [this.graph, this.#seen?.at];
    if (!at) return;
    const { matches } = this.tools;
    drawSelection(pen, graph, at, this.selected);
    drawRings(pen, at, matches, "red");
    const first = [matches, this.selected].flatMap((some) =>
      some.length <= MOST_NAMED_FIRST ? some : [],
    );
    const isNamed = this.#options.isNamed ?? (() => namesFit(graph, at.r));
    const nodes = [...new Set([...first, ...worthNaming(graph, at)])];
    const unnamed = nodes.filter((node) => !isNamed(node));
    drawLabels(pen, graph, at, unnamed, new Set(first.filter((node) => !isNamed(node))).size);
    const loop = this.#loop;
    if (!loop) return;
    /** @param {any} path */
    const trace = (path) => {
      for (const [step, [x, y]] of loop.entries()) path[step ? "lineTo" : "moveTo"](x, y);
      path.closePath();
    };
    pen.path({ fill: "blue", opacity: 0.1 }, trace);
    pen.path({ stroke: "blue", width: 1.5, dash: [5, 4] }, trace);
  }

  #wrapPicture() {
    const { picture } = this;
    const [draw, tip] = [picture.draw, picture.tip.bind(picture)];
    picture.draw = this.#host.guard((/** @type {any} */ pen, /** @type {number[]} */ ...size) => {
      if (this.#snapshot && this.#places && picture.canvas) {
        return this.#drawMoving(pen, this.#snapshot, this.#places);
      }
      const key = this.#seen?.key;
      this.#drawn = null;
      draw(pen, ...size);
      if (!this.#seen || (key === this.#seen.key && key[0] !== this.#host.get("columns"))) return;
      this.#drawn = this.camera;
      this.#drawMarks(pen);
      this.#options.onTop?.(pen);
    });
    picture.tip = (
      /** @type {string} */ text,
      /** @type {number} */ x,
      /** @type {number} */ y,
    ) => {
      const node = this.#options.pointed();
      const { column } = this;
      const isNews = text && column && column.key !== "labels" && node != null;
      tip(isNews ? `${text}\n${columnWords(column, this.#rowOf(node))}` : text, x, y);
    };
  }

  #addButtons() {
    /**
     * @param {string} text
     * @param {string} label
     * @param {() => void} action
     */
    const make = (text, label, action, hint = "") =>
      button(text, action, { "aria-label": label, title: `${label}${hint}` });
    const zoomBy = (/** @type {number} */ factor) => () => this.#move(this.camera.zoomed(factor));
    const lasso = make(
      "◌",
      "Select by click or lasso",
      () => {
        lasso.setAttribute("aria-pressed", lasso.getAttribute("aria-pressed") !== "true");
        this.#showZoom();
      },
      ". Or hold Shift",
    );
    lasso.setAttribute("aria-pressed", false);
    lasso.hidden = !this.#host.shows("selection");
    const buttons = {
      closer: make("+", "Zoom in", zoomBy(STEP), ". Or scroll with Ctrl held. Drag to pan"),
      farther: make("−", "Zoom out", zoomBy(1 / STEP)),
      whole: make("⤢", "Show the whole graph", zoomBy(0)),
      lasso,
    };
    this.picture.surface.after(h("div.ex-zoom", {}, Object.values(buttons)));
    return buttons;
  }

  get #isSelecting() {
    return this.#buttons.lasso.getAttribute("aria-pressed") === "true";
  }

  #showZoom() {
    const [{ zoom }, { closer, farther, whole }] = [this.camera, this.#buttons];
    const { dataset } = this.picture.surface;
    const drag = this.#isSelecting ? "lasso" : zoom > 1 ? "pan" : "none";
    // This runs for each frame of an animation, and a write would restyle the whole picture.
    if (dataset.zoom === zoom.toFixed(2) && dataset.drag === drag) return;
    closer.setAttribute("aria-disabled", zoom === MOST_ZOOM);
    for (const el of [farther, whole]) el.setAttribute("aria-disabled", zoom === 1);
    Object.assign(dataset, { zoom: zoom.toFixed(2), drag });
  }

  #listen() {
    const { picture } = this;
    listenForGestures(picture, {
      isSelecting: () => this.#isSelecting,
      isZoomed: () => this.camera.zoom > 1,
      zoom: (factor, x, y) => this.#move(this.camera.zoomed(factor, x, y)),
      pan: (dx, dy) => this.#move(this.camera.panned(dx, dy)),
      trace: (loop) => {
        if (loop || this.#loop) picture.redraw();
        this.#loop = loop;
      },
      lasso: (loop, adds) => this.#seen && this.select(enclosed(loop, this.#seen.at), adds),
      click: (x, y, { adds, plain }) => {
        if (!this.#seen || (plain && !this.#options.ownsClick)) return;
        const node = nodeAt(this.#seen.at, x, y);
        if (adds) this.#toggle(node);
        else if (node !== null || this.selected.length) this.select(node === null ? [] : [node]);
      },
    });
    const zoomBy = (/** @type {number} */ factor) => () => {
      const [node, at] = [this.#options.pointed(), this.#seen?.at];
      const point = node == null || !at || at.outside?.[node] ? [] : [at.x[node], at.y[node]];
      this.#move(this.camera.zoomed(factor, ...point));
    };
    const panBy = (/** @type {number} */ dx, /** @type {number} */ dy) => () =>
      this.#move(this.camera.panned((dx * picture.width) / 5, (dy * picture.height) / 5));
    const letters = {
      i: panBy(0, 1),
      j: panBy(1, 0),
      k: panBy(0, -1),
      l: panBy(-1, 0),
      x: () => this.#toggle(this.#options.pointed()),
    };
    listenForKeys(this.#host, picture.surface, {
      ...letters,
      ...Object.fromEntries(Object.entries(letters).map(([key, act]) => [key.toUpperCase(), act])),
      "+": zoomBy(STEP),
      "=": zoomBy(STEP),
      "-": zoomBy(1 / STEP),
      0: zoomBy(0),
      "/": () => this.tools.input.focus(),
      Escape: () => this.selected.length && this.select([]),
    });
    // A key that goes to a node out of view brings the camera along.
    let before = this.#options.pointed();
    picture.surface.addEventListener("keydown", () => {
      const [node, at] = [this.#options.pointed(), this.#seen?.at];
      if (node != null && node !== before && at?.outside?.[node]) {
        const { width, height } = picture;
        this.#move(this.camera.panned(width / 2 - at.x[node], height / 2 - at.y[node]));
      }
      before = node;
    });
    picture.keysHelp = `${picture.keysHelp ?? ""} ${KEYS_HELP}`.trim();
    picture.el.querySelector(".ex-keys")?.append(` ${KEYS_HELP}`);
  }
}

/**
 * Whether graph.js's `drawNames` writes the names.
 * @param {any} graph
 * @param {number} r
 */
function namesFit(graph, r) {
  const isShort = (/** @type {number} */ node) => nameOf(graph, node).length <= 2;
  return r >= 7.5 && (graph.n <= 20 || [...Array(graph.n).keys()].every(isShort));
}
