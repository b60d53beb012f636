// What a view is given: its channels, the settings that it holds, and a line to the kernel.

import { button } from "./dom.js";

const ARRAYS = {
  float32: Float32Array, float64: Float64Array, int8: Int8Array, int16: Int16Array, int32: Int32Array,
  uint8: Uint8Array, uint16: Uint16Array, uint32: Uint32Array,
};
const SETTLE_MS = 120;
const CHUNK_BYTES = 2 * 2 ** 20;
const MAX_UPLOAD_BYTES = 250 * 2 ** 20;

/** Undo stage.py's encode. A typed array keeps its NumPy shape in `.shape`. */
function decode(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(decode);
  if (!value.$array) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, decode(item)]));
  const { data } = value;
  const buffer = typeof data === "string"
    ? Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0)).buffer
    : data.buffer.slice(data.byteOffset, data.byteOffset + data.byteLength);
  return Object.assign(new ARRAYS[value.$array](buffer), { shape: value.shape });
}

export class Host {
  #decoded = new Map();
  #listeners = { ui: [], live: [], close: [], error: [], placed: [], edit: [], restored: [], refused: [] };
  #unsent = {};
  #timer;
  #serial = 0;
  #requested = {};

  constructor(model, root) {
    this.model = model;
    this.root = root;
    this.id = Math.random().toString(36).slice(2);
    this.about = this.get("about");
    /** Whether a kernel is there to do new work. */
    this.live = !this.get("offline");
    /** The view's own settings. Change them with `set`. */
    this.ui = { ...this.get("ui").values };
    /** Its pictures, and the share of their usual heights that they have. See fit.js. */
    this.pictures = [];
    this.scale = 1;
    /** @type {(() => object | null) | undefined} Gives the results that a saved file keeps. */
    this.results = undefined;
    model.on("change:ex_ui", () => {
      const { values, moved, by, sent } = this.get("ui");
      const news = moved.filter((name) => name in values && !(by === this.id && sent.includes(name)));
      for (const name of news) {
        this.ui[name] = values[name];
        delete this.#unsent[name];
      }
      if (news.length) this.#emit("ui", news);
    });
    model.on("msg:custom", ({ kind }) => {
      if (kind === "restored") this.#emit("restored");
      if (kind === "refused") this.#emit("refused");
      if (kind !== "refused" || Object.keys(this.#unsent).length) return;
      Object.assign(this.ui, this.get("ui").values);
      this.#emit("ui", Object.keys(this.ui));
    });
  }

  /** The settings that start work, as the kernel last gave them. */
  get settings() {
    return this.get("settings");
  }

  /** What the worker is doing, which is nothing once the kernel has gone. */
  get status() {
    const status = this.get("status");
    return this.live ? status : { ...status, busy: false, paused: false };
  }

  /** Whether the kernel has answered all that this view has asked it to change. */
  get settled() {
    return !this.live || (this.get("answered")?.[this.id] ?? 0) >= this.#serial;
  }

  /** `settings`, with what is still on its way to the kernel, so that quick clicks build on each other. */
  get wanted() {
    return this.settled ? this.settings : { ...this.settings, ...this.#requested };
  }

  get(channel) {
    const raw = this.model.get(`ex_${channel}`) ?? null;
    if (this.#decoded.get(channel)?.raw !== raw) this.#decoded.set(channel, { raw, value: decode(raw) });
    return this.#decoded.get(channel).value;
  }

  /** Call `listener(...values)` once all these channels have data, and whenever any changes. */
  watch(channels, listener) {
    this.follow(channels, (...values) => values.every((value) => value !== null) && listener(...values));
  }

  /** As `watch`, but also for channels that are empty. */
  follow(channels, listener) {
    let queued = false;
    const schedule = () => {
      if (queued) return;
      queued = true;
      queueMicrotask(this.guard(() => {
        queued = false;
        listener(...channels.map((channel) => (channel === "status" ? this.status : this.get(channel))));
      }));
    };
    channels.forEach((channel) => this.model.on(`change:ex_${channel}`, schedule));
    if (channels.includes("status")) this.on("live", schedule);
    schedule();
  }

  /** Listen for "ui" (given the names that changed), "placed" (given the panel's element), "live", "close", "error", "edit" (before it is made), "restored" or "refused". */
  on(event, listener) {
    this.#listeners[event].push(event === "error" ? listener : this.guard(listener));
  }

  /** Change settings. The view's own change at once, and reach the kernel when they settle, or if they are a step for Undo. */
  set(values) {
    const own = Object.keys(values).filter((name) => name in this.ui);
    const edits = own.filter((name) => name in this.about.edits && JSON.stringify(values[name]) !== JSON.stringify(this.ui[name]));
    const isRun = own.some((name) => this.about.edits[name]);
    if (edits.length) this.#emit("edit", isRun && String(own));
    own.forEach((name) => (this.ui[name] = values[name]));
    Object.assign(this.#unsent, values);
    this.#requested = { ...(this.settled ? {} : this.#requested), ...values };
    clearTimeout(this.#timer);
    if (own.length < Object.keys(values).length || (edits.length && !isRun)) this.#flush();
    else this.#timer = setTimeout(() => this.#flush(), SETTLE_MS);
    if (own.length) this.#emit("ui", own);
    this.root.dispatchEvent(new Event("ex-touched", { bubbles: true }));
  }

  /** Call the panel's `_on_<action>(**args)`. */
  act(action, args = {}) {
    this.#flush();
    if (this.live) this.model.send({ action, arguments: args });
  }

  /** As `act`, for an action that changes settings. The view is not `settled` until it has. */
  request(action, args = {}) {
    this.#flush();
    if (this.live) this.model.send({ action, arguments: args, serial: [this.id, ++this.#serial] });
  }

  /** As `act`, with a File or Blob as the further argument `content`. */
  async upload(action, args, file) {
    if (file.size > MAX_UPLOAD_BYTES) {
      return this.fail("This file is over 250 MB. Put it on the server and open it from Python.");
    }
    const parts = Math.max(1, Math.ceil(file.size / CHUNK_BYTES));
    for (let part = 0; part < parts; part++) {
      const bytes = await file.slice(part * CHUNK_BYTES, (part + 1) * CHUNK_BYTES).arrayBuffer();
      this.model.send({ action, arguments: args, part, parts }, undefined, [bytes]);
    }
  }

  /** Whether the panel was asked to show this picture or control. */
  shows(name) {
    return this.about.pictures.includes(name) || this.about.controls.includes(name);
  }

  /** A button that starts work. With no kernel it is disabled, and says why. */
  kernelButton(label, onclick, attributes) {
    const el = button(label, onclick, attributes);
    const update = () => {
      el.disabled = !this.live;
      el.textContent = this.live ? label : `${label} (needs a kernel)`;
    };
    this.on("live", update);
    update();
    return el;
  }

  /** Say where in the page the view is, once it is there. */
  whenPlaced(el) {
    const attached = new ResizeObserver(() => {
      if (!el.isConnected) return;
      attached.disconnect();
      requestAnimationFrame(() => this.#emit("placed", el.closest(".ex-panel") ?? el));
    });
    attached.observe(el);
  }

  setLive(live) {
    if (live === this.live) return;
    this.live = live;
    this.#emit("live");
  }

  /** Wrap a callback so that what it throws shows in the panel as well as in the console. */
  guard(callback) {
    return (...args) => {
      try {
        return callback(...args);
      } catch (error) {
        console.error(error);
        this.fail(`The picture could not be drawn: ${error.message}`);
      }
    };
  }

  fail(message) {
    this.#emit("error", message);
  }

  close() {
    this.act("gone", { view: this.id });
    this.#emit("close");
  }

  #flush() {
    clearTimeout(this.#timer);
    const values = this.#unsent;
    if (!this.live || !Object.keys(values).length) return;
    this.#unsent = {};
    this[Object.keys(values).every((name) => name in this.ui) ? "act" : "request"]("set", { values, view: this.id });
  }

  #emit(event, ...args) {
    this.#listeners[event].forEach((listener) => listener(...args));
  }
}
