// Two pens with the same strokes, so that a picture is written once for SVG and for canvas.
//
// A style is {stroke, fill, width, opacity, dash}. A colour is a name from panel.css, such as
// "ink" or "orange", or any "#..." or "rgb..." colour.

import { printable } from "./printable.js";

const SVG = "http://www.w3.org/2000/svg";
const FONT_SIZE = 12;
const literal = (colour) => /^(#|rgb)/.test(colour);

const CORNERS = {
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  up: [[-0.35, -1.15], [0.35, -1.15], [1.3, 0.8], [-1.3, 0.8]], // blunt, so that a name fits
  diamond: [[0, -1.25], [1.25, 0], [0, 1.25], [-1.25, 0]],
  down: [[0.35, 1.15], [-0.35, 1.15], [-1.3, -0.8], [1.3, -0.8]],
};

/** Add a node's mark to a path: "circle", "square", "up", "diamond" or "down". */
export function mark(path, x, y, r, shape = "circle") {
  if (shape === "circle") {
    path.moveTo(x + r, y);
    path.arc(x, y, r, 0, 2 * Math.PI);
    return;
  }
  CORNERS[shape].forEach(([dx, dy], at) => path[at ? "lineTo" : "moveTo"](x + r * dx, y + r * dy));
  path.closePath();
}

class Pen {
  line(x1, y1, x2, y2, style) {
    this.path(style, (path) => {
      path.moveTo(x1, y1);
      path.lineTo(x2, y2);
    });
  }

  dot(x, y, r, style, shape) {
    this.path(style, (path) => mark(path, x, y, r, shape));
  }

  rect(x, y, width, height, style) {
    this.path(style, (path) => path.rect(x, y, width, height));
  }
}

/** The part of the canvas path interface that pictures use, writing SVG path data. */
class PathText {
  d = "";
  #add(letter, ...numbers) {
    this.d += letter + numbers.map((value) => Math.round(value * 10) / 10).join(" ");
  }
  moveTo(x, y) { this.#add("M", x, y); }
  lineTo(x, y) { this.#add("L", x, y); }
  quadraticCurveTo(cx, cy, x, y) { this.#add("Q", cx, cy, x, y); }
  bezierCurveTo(...points) { this.#add("C", ...points); }
  closePath() { this.d += "Z"; }
  rect(x, y, w, h) { this.#add("M", x, y, x + w, y, x + w, y + h, x, y + h); this.closePath(); }
  /** Whole circles only, from the point that `mark` moved to. SVG grows a radius until it fits. */
  arc(x, y, r) { this.#add("A", 0.1, 0.1, 0, 1, 1, x - r, y, 0.1, 0.1, 0, 1, 1, x + r, y); }
}

export class SvgPen extends Pen {
  el = document.createElementNS(SVG, "svg");
  #next = 0;

  begin(width, height) {
    this.el.setAttribute("width", width);
    this.el.setAttribute("height", height);
    this.size = [width, height];
    this.#next = 0;
  }

  end() {
    while (this.el.children.length > this.#next) this.el.lastChild.remove();
  }

  /** Stroke and fill whatever `trace(path)` adds. Put many shapes in one path: it is far faster. */
  path({ stroke, fill, width = 1, opacity = 1, dash }, trace) {
    const path = new PathText();
    trace(path);
    const style = `stroke:${this.#colour(stroke)};fill:${this.#colour(fill)};stroke-width:${width};` +
      `opacity:${opacity};stroke-dasharray:${dash?.join(" ") ?? "none"}`;
    this.#element("path", { d: path.d, style });
  }

  /** Text centred on y. `halo` keeps it legible over lines, and `turn` writes it upwards. `whole` is for names.js. */
  text(text, x, y, { fill = "ink", size = FONT_SIZE, anchor = "start", bold, halo, turn, opacity = 1, whole = text } = {}) {
    const style = `fill:${this.#colour(fill)};font-size:${size}px;text-anchor:${anchor};opacity:${opacity};` +
      `font-weight:${bold ? 600 : 400};stroke:${this.#colour(halo && "paper")}`;
    const el = this.#element("text", { transform: `translate(${x} ${y})${turn ? " rotate(-90)" : ""}`, style, "data-whole": whole === text ? "" : printable(whole) });
    if (el.textContent !== printable(text)) el.textContent = printable(text);
  }

  /** Only a canvas gains by keeping a layer. */
  layer(key, draw) {
    draw(this);
  }

  #colour(colour) {
    return !colour ? "none" : literal(colour) ? colour : `var(--ex-${colour})`;
  }

  #element(tag, attributes) {
    let el = this.el.children[this.#next++];
    if (el?.tagName !== tag) {
      const made = document.createElementNS(SVG, tag);
      el ? el.replaceWith(made) : this.el.append(made);
      el = Object.assign(made, { drawn: {} });
    }
    for (const name in attributes) {
      if (el.drawn[name] !== attributes[name]) el.setAttribute(name, (el.drawn[name] = attributes[name]));
    }
    return el;
  }
}

export class CanvasPen extends Pen {
  el = document.createElement("canvas");
  #context = this.el.getContext("2d");
  #colours = {};
  #layer = null;

  /** `themed` is an element in the page, whose computed style gives the colours. */
  constructor(themed) {
    super();
    this.themed = themed;
  }

  begin(width, height) {
    const ratio = Math.min(devicePixelRatio, 2);
    const [across, down] = [Math.round(width * ratio), Math.round(height * ratio)];
    if (this.el.width !== across || this.el.height !== down) {
      Object.assign(this.el, { width: across, height: down });
      Object.assign(this.el.style, { width: `${width}px`, height: `${height}px` });
      this.#layer = null;
    }
    this.size = [width, height];
    this.#context.setTransform(ratio, 0, 0, ratio, 0, 0);
    this.#context.clearRect(0, 0, width, height);
  }

  end() {}

  path({ stroke, fill, width = 1, opacity = 1, dash = [] }, trace) {
    const context = this.#context;
    context.globalAlpha = opacity;
    context.beginPath();
    trace(context);
    if (fill) Object.assign(context, { fillStyle: this.colour(fill) }).fill();
    if (stroke) {
      context.setLineDash(dash);
      const ends = width > 2 ? "round" : "butt"; // round ends are slow, and unseen on thin lines
      Object.assign(context, { strokeStyle: this.colour(stroke), lineWidth: width, lineCap: ends });
      Object.assign(context, { lineJoin: width > 2 ? "round" : "bevel" }).stroke();
    }
  }

  text(text, x, y, { fill = "ink", size = FONT_SIZE, anchor = "start", bold, halo, turn, opacity = 1 } = {}) {
    const context = this.#context;
    context.save();
    context.translate(x, y);
    if (turn) context.rotate(-Math.PI / 2);
    context.setLineDash([]);
    Object.assign(context, {
      font: `${bold ? 600 : 400} ${size}px system-ui, sans-serif`, textBaseline: "middle", lineWidth: 3,
      textAlign: anchor === "middle" ? "center" : anchor, globalAlpha: opacity, lineJoin: "round",
      fillStyle: this.colour(fill), strokeStyle: this.colour("paper"),
    });
    if (halo) context.strokeText(printable(text), 0, 0);
    context.fillText(printable(text), 0, 0);
    context.restore();
  }

  /** Copy another canvas, one block for each of its pixels. */
  image(source, x, y, width, height) {
    Object.assign(this.#context, { globalAlpha: 1, imageSmoothingEnabled: source.width > width });
    this.#context.drawImage(source, x, y, width, height);
  }

  /** One layer, which `draw(pen)` makes again only when the list `key` changes. */
  layer(key, draw) {
    if (!this.#layer?.key.every((item, at) => item === key[at])) {
      const pen = this.#layer?.pen ?? new CanvasPen(this.themed);
      pen.begin(...this.size);
      draw(pen);
      this.#layer = { key, pen };
    }
    this.image(this.#layer.pen.el, 0, 0, ...this.size);
  }

  colour(name) {
    if (literal(name)) return name;
    return (this.#colours[name] ??= getComputedStyle(this.themed).getPropertyValue(`--ex-${name}`));
  }
}
