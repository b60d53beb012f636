// The curve that the number of clusters is chosen by. See details.py's choice_payload.

import { axes, curve, extent } from "../../kit/js/chart.js";
import { clamp, count, h, number } from "../../kit/js/dom.js";
import { Picture } from "../../kit/js/picture.js";

/**
 * @param {import("../../kit/js/host.js").Host} host
 * @param {any} view What main.js shares between the pictures.
 * @param {number} height
 */
export function countPicture(host, view, height) {
  /** @type {any} */
  let box = null;
  /** @type {number | null} */
  let pointed = null;
  let isAsked = false;
  const why = h("p.ex-note");

  /**
   * @param {any} pen
   * @param {number} width
   * @param {number} tall
   */
  function draw(pen, width, tall) {
    const [choice, shown] = [host.get("choice"), view.scene.sizes?.length];
    why.textContent = choice?.reason ?? "";
    box = null;
    if (!isAsked) host.act("want", { name: "count" });
    isAsked = true;
    if (!choice?.counts.length) {
      const waiting = host.live ? "Working…" : "Choosing k needs a kernel.";
      const words = choice ? "There is no cut to choose." : waiting;
      pen.text(words, width / 2, tall / 2, { anchor: "middle", fill: "muted" });
      picture.tip("");
      return picture.describe(`The curve that chooses the number of clusters. ${words}`);
    }
    const { k, counts, scores, runnersUp, measure } = choice;
    const [low, high] = extent(scores, [0]);
    box = axes(pen, width, tall, {
      x: { low: 0.5, high: Math.max(counts.at(-1), 3) + 0.5, whole: true, label: "clusters, k" },
      y: { low, high: high + 0.2 * (high - low || 1), label: measure },
    });
    const at = (/** @type {number} */ n) => [box.x(n), box.y(scores[counts.indexOf(n)] ?? low)];
    if (shown <= counts.at(-1)) {
      pen.rect(box.x(shown) - 3, box.top, 6, box.bottom - box.top, { fill: "blue", opacity: 0.25 });
    }
    curve(pen, box, counts, scores, { stroke: "ink", width: 1.3 });
    for (const n of counts) pen.dot(...at(n), n === pointed ? 4 : 1.8, { fill: "ink" });
    for (const n of runnersUp) pen.dot(...at(n), 4, { fill: "paper", stroke: "red", width: 1.6 });
    const [x, y] = at(k);
    pen.dot(x, y, 5.5, { fill: "red", stroke: "paper" });
    const middle = clamp(x, box.left + 32, width - 34);
    pen.text(`chosen: ${k}`, middle, y - 14, { anchor: "middle", bold: true, halo: true });
    const score = pointed && scores[counts.indexOf(pointed)];
    const tip = pointed ? `k = ${pointed}${score == null ? "" : `: ${number(score)}`}` : "";
    picture.tip(tip, ...at(pointed ?? k));
    const others = runnersUp.length ? ` The runners-up are ${runnersUp.join(", ")}.` : "";
    picture.describe(`The ${measure} against k. The choice is ${count(k, "cluster")}.${others}`);
  }

  const options = { name: "count", title: "How many clusters?", height, basis: 260, draw };
  const picture = new Picture(host, options);
  picture.head.append(h("span.ex-note", {}, "○ runners-up. Click a k"));
  const within = (/** @type {number} */ k) => clamp(k, 1, host.get("choice").counts.at(-1));
  const point = (/** @type {number | null} */ k) => {
    pointed = k;
    picture.redraw();
  };
  const under = (/** @type {number} */ x) => box && within(Math.round(box.x.invert(x)));
  picture.onPointer(
    /** @type {any} */ ({
      move: (/** @type {number} */ x) => point(under(x)),
      leave: () => point(null),
      click: (/** @type {number} */ x) => box && view.setK(under(x)),
    }),
  );
  const go = (/** @type {number} */ by) => () => {
    if (!box) return;
    point(within((pointed ?? view.scene.sizes?.length ?? 1) + by));
    view.setK(pointed);
  };
  picture.onKeys({ ArrowLeft: go(-1), ArrowRight: go(1) }, "Left and right arrows change k.");
  picture.el.append(why);
  return picture;
}
