// One picture: a titled, described, focusable surface that redraws itself when asked or resized.

import { clamp, h } from "./dom.js";
import { CanvasPen, SvgPen } from "./pens.js";

export class Picture {
  #pen = new SvgPen();
  #frame = 0;

  /**
   * `draw(pen, width, height)` draws everything, in CSS pixels. `height` is a number or a
   * function of the width. `basis` is the least width before the picture takes a row of its own.
   * fit.js takes no height below `least`.
   */
  constructor(host, { name, title = "", height = 260, basis = 320, grow = 1, least = 130, draw }) {
    this.host = host;
    this.title = h("span.ex-title", {}, title);
    /** Put a legend or a small control in here. */
    this.head = h("figcaption", {}, this.title);
    this.surface = h("div.ex-surface", { role: "img", "aria-label": title }, this.#pen.el);
    this.tooltip = h("div.ex-tip", { hidden: true, "aria-hidden": "true" });
    this.voice = h("span.ex-unseen", { "aria-live": "polite" });
    this.el = h("figure.ex-picture", { "data-picture": name, style: `flex: ${grow} 1 ${basis}px` },
      this.head, h("div.ex-holder", {}, this.surface, this.tooltip), this.voice);
    this.heightFor = typeof height === "function" ? height : () => height;
    this.draw = host.guard(draw);
    this.width = this.height = 0;
    Object.assign(this, { basis, least });
    this.resize();
    host.pictures.push(this);

    const resized = new ResizeObserver(([{ contentRect }]) => {
      this.width = Math.floor(contentRect.width);
      this.redraw();
    });
    const themed = new MutationObserver(() => this.#pen instanceof CanvasPen && this.#use(new CanvasPen(this.el)));
    resized.observe(this.surface);
    themed.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
    host.on("close", () => {
      [resized, themed].forEach((observer) => observer.disconnect());
      cancelAnimationFrame(this.#frame);
    });
  }

  resize() {
    const usual = this.heightFor(this.width || this.basis);
    this.height = Math.round(Math.max(usual * this.host.scale, Math.min(usual, this.least)));
    this.surface.style.height = `${this.height}px`;
  }

  /** Draw in the next frame. Safe to call from `draw`, to keep an animation going. */
  redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (!this.width) return;
      this.resize();
      this.#pen.begin(this.width, this.height);
      this.draw(this.#pen, this.width, this.height);
      this.#pen.end();
    });
  }

  get canvas() {
    return this.#pen instanceof CanvasPen ? this.#pen.el : null;
  }

  useCanvas(wanted) {
    if (wanted !== this.#pen instanceof CanvasPen) this.#use(wanted ? new CanvasPen(this.el) : new SvgPen());
  }

  /** Say in words what the picture now shows, for those who cannot see it. */
  describe(text) {
    this.surface.setAttribute("aria-label", this.keysHelp ? `${text} ${this.keysHelp}` : text);
  }

  /** Show a note beside (x, y), or hide it if `text` is empty. */
  tip(text, x, y) {
    this.tooltip.hidden = !text;
    if (!text || (this.tooltip.textContent === text && this.tipAt === `${x} ${y}`)) return;
    this.tipAt = `${x} ${y}`;
    this.tooltip.textContent = text;
    if (this.surface.matches(":focus-visible")) this.voice.textContent = text;
    const [right, below] = [x > this.width / 2, y < 48];
    Object.assign(this.tooltip.style, {
      left: right ? "" : `${clamp(x + 10, 0, this.width)}px`,
      right: right ? `${clamp(this.width - x + 10, 0, this.width)}px` : "",
      top: `${y + (below ? 14 : -10)}px`,
      transform: below ? "" : "translateY(-100%)",
    });
  }

  /**
   * Mouse, pen and touch. Each handler gets (x, y, event). `down` returns true to start a drag,
   * which goes to `drag` and ends at `up`. A press that starts no drag ends at `click`.
   */
  onPointer({ move, leave, down, drag, up, click }) {
    let dragging = false;
    const listen = (type, handler) =>
      this.surface.addEventListener(type, this.host.guard((event) => {
        const box = this.surface.getBoundingClientRect();
        handler(event.clientX - box.left, event.clientY - box.top, event);
      }));
    if (down) this.surface.classList.add("ex-draggable");
    listen("pointerdown", (x, y, event) => {
      move?.(x, y, event);
      dragging = event.button === 0 && Boolean(down?.(x, y, event));
      if (dragging) this.surface.setPointerCapture(event.pointerId);
    });
    listen("pointermove", (...at) => (dragging ? drag : move)?.(...at));
    listen("pointerup", (x, y, event) => {
      if (event.button === 0) (dragging ? up : click)?.(x, y, event);
      dragging = false;
    });
    listen("pointercancel", (...at) => {
      if (dragging) up?.(...at);
      dragging = false;
    });
    listen("pointerleave", (x, y, event) => event.pointerType === "mouse" && leave?.());
    this.surface.addEventListener("blur", () => leave?.());
  }

  /** Make the picture focusable. `keys` maps names such as "Shift+ArrowLeft" to handlers. */
  onKeys(keys, help) {
    this.keysHelp = help;
    this.surface.tabIndex = 0;
    this.surface.setAttribute("role", "application");
    this.el.append(h("span.ex-keys", { "aria-hidden": "true" }, help));
    listenForKeys(this.host, this.surface, keys);
  }

  #use(pen) {
    this.#pen.el.replaceWith(pen.el);
    this.#pen = pen;
    this.redraw();
  }
}

export function listenForKeys(host, el, keys) {
  el.addEventListener("keydown", host.guard((event) => {
    const name = event.key === " " ? "Space" : event.key;
    const handler = keys[event.shiftKey && name.length > 1 ? `Shift+${name}` : name];
    if (!handler || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    handler(event);
  }));
}
