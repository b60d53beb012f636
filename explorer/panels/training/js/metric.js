// M itself: as a heat map, and as the weights of named features.

import { extent, scale } from "../../kit/js/chart.js";
import { clamp, h, legend, number } from "../../kit/js/dom.js";
import { shorten } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { LOOKS, unpack } from "./film.js";

const SHADES = 24;
const roomFor = (names) => 10 + 6.3 * Math.max(...names.map((name) => shorten(name, 13).length));
const percent = (share) => `${(100 * share).toFixed(Math.abs(share) < 0.0995 ? 1 : 0).replace("-", "−")}%`;

/** Negative entries are discs and positive ones squares, so that the sign is not colour alone. */
function heatMap(pen, values, d, x, y, cell) {
  const size = Math.max(...extent(values).map(Math.abs)) || 1;
  const groups = new Map();
  values.forEach((value, at) => {
    const shade = Math.round((SHADES * value) / size);
    (groups.get(shade) ?? groups.set(shade, []).get(shade)).push(at);
  });
  for (const [shade, entries] of groups) {
    if (!shade) continue;
    pen.path({ fill: shade > 0 ? "red" : "blue", opacity: (d <= 4 ? 0.6 : 1) * Math.abs(shade) / SHADES }, (path) => {
      for (const at of entries) {
        const [left, top] = [x + (at % d) * cell, y + Math.floor(at / d) * cell];
        if (shade > 0) path.rect(left, top, cell, cell);
        else {
          path.moveTo(left + cell, top + cell / 2);
          path.arc(left + cell / 2, top + cell / 2, cell / 2, 0, 2 * Math.PI);
        }
      }
    });
  }
  pen.rect(x, y, d * cell, d * cell, { stroke: "faint" });
  if (d <= 4 && cell > 36) {
    values.forEach((value, at) => pen.text(number(value, 2), x + ((at % d) + 0.5) * cell, y + (Math.floor(at / d) + 0.5) * cell, { anchor: "middle" }));
  }
  return size;
}

export function matrixPicture(host, now, height) {
  let maps = [], cell, d, cursor = null;
  const top = 22;
  const picture = new Picture(host, { name: "matrix", title: "The entries of M", height, basis: 420, grow: 3, draw(pen, width, height) {
    const film = now();
    maps = [];
    if (!film) return;
    const { features, nFeatures, optimum } = film.scene;
    if (!film.pictures(film.methods[0]).matrix) {
      const why = `M is too large to draw, with ${nFeatures.toLocaleString("en")} features.`;
      pen.text(why, width / 2, height / 2, { anchor: "middle", fill: "muted" });
      return picture.describe(why);
    }
    d = nFeatures;
    maps = film.methods.map((method) => ({ title: method, values: unpack(film.pictures(method).matrix) }));
    if (optimum) maps.push({ title: "True optimum", values: unpack(optimum) });
    const left = roomFor(features);
    cell = Math.min((width - left - 14 * (maps.length - 1) - 2) / maps.length, height - top - 24) / d;
    const every = Math.ceil(12 / cell);
    features.forEach((name, row) => row % every || pen.text(shorten(name, 13), left - 6, top + (row + 0.5) * cell, { anchor: "end", fill: "muted", size: 11, whole: name }));
    maps.forEach((map, index) => {
      map.x = left + index * (d * cell + 14);
      pen.text(map.title, map.x, 10, { bold: true });
      map.size = heatMap(pen, map.values, d, map.x, top, cell);
      pen.text(`strongest: ±${number(map.size, 2)}`, map.x, top + d * cell + 12, { fill: "muted", size: 11 });
      if (cursor) pen.rect(map.x + cursor[1] * cell, top + cursor[0] * cell, cell, cell, { stroke: "ink", width: 1.5 });
    });
    picture.describe(`M as a heat map of ${d} by ${d} features. ${maps.map((map) => `${map.title}: entries up to ${number(map.size)}`).join(". ")}.`);
  } });
  picture.head.append(legend([{ label: "positive", colour: "red", shape: "square" }, { label: "negative", colour: "blue", shape: "circle" }]));

  picture.refresh = ({ methods, scene }) => {
    const maps = methods.length + Boolean(scene.optimum);
    picture.el.style.flex = `${maps} 1 ${Math.max(230, 60 + 125 * maps)}px`;
  };

  const point = (at, map = maps[0]) => {
    cursor = map && at?.every((index) => index >= 0 && index < d) ? at : null;
    picture.redraw();
    if (!cursor) return picture.tip("");
    const { features } = now().scene;
    const lines = maps.map(({ title, values }) => `${title} ${number(values[at[0] * d + at[1]], 2)}`);
    picture.tip([`${features[at[0]]} × ${features[at[1]]}`, ...lines].join("\n"), map.x + (at[1] + 1) * cell, top + at[0] * cell);
  };
  const nudge = (...by) => () => point(cursor?.map((index, side) => clamp(index + by[side], 0, d - 1)) ?? [0, 0]);
  picture.onPointer({
    move(x, y) {
      const map = maps.findLast((each) => each.x <= x);
      point(map && [Math.floor((y - top) / cell), Math.floor((x - map.x) / cell)], map);
    },
    leave: () => point(null),
  });
  picture.onKeys({ ArrowUp: nudge(-1, 0), ArrowDown: nudge(1, 0), ArrowLeft: nudge(0, -1), ArrowRight: nudge(0, 1) }, "The arrows read out the entries.");
  return picture;
}

export function weightPicture(host, now, height) {
  const key = h("span.ex-legend", {}, "❙ true optimum");
  const picture = new Picture(host, { name: "weights", title: "Each feature's share of the weight", height, basis: 320, grow: 2, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const lists = film.methods.map((method) => ({ method, ...film.pictures(method).weights }));
    const [low, high] = extent([0], ...lists.flatMap(({ shares, optimum }) => [shares, optimum ?? []]));
    const span = width / lists.length;
    key.hidden = !lists[0].optimum;
    lists.forEach(({ method, names, shares, optimum }, column) => {
      const left = column * span + roomFor(names);
      const x = scale(low, high, left + 40, (column + 1) * span - 12);
      const line = Math.min(28, (height - 26) / names.length);
      pen.text(method, left + 40, 10, { bold: true });
      names.forEach((name, row) => {
        const y = 22 + (row + 0.5) * line;
        pen.text(shorten(name, 13), left - 6, y, { anchor: "end", fill: "muted", size: 11, whole: name });
        pen.rect(x(0), y - 0.34 * line, x(shares[row]) - x(0), 0.68 * line, { fill: LOOKS[method].colour });
        if (optimum) pen.line(x(optimum[row]), y - 0.4 * line, x(optimum[row]), y + 0.4 * line, { stroke: "ink", width: 2 });
        pen.text(percent(shares[row]), left + 35, y, { anchor: "end", size: 11 });
      });
    });
    picture.describe(`Feature weights. ${lists.map(({ method, names, shares }) =>
      `${method}: ${names.map((name, row) => `${name} ${percent(shares[row])}`).join(", ")}`).join(". ")}.`);
  } });
  picture.head.append(key);
  return picture;
}
