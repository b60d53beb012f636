// The chosen node: its two rankings side by side, and one of its triplets with the hinge.

import { axes } from "../../kit/js/chart.js";
import { digitsToAgree } from "../../kit/js/digits.js";
import { h, number } from "../../kit/js/dom.js";
import { nameOf, shorten } from "../../kit/js/graph.js";
import { Picture } from "../../kit/js/picture.js";
import { brief, LOOKS } from "./film.js";

const ordinal = (n) => `${n.toLocaleString("en")}${{ one: "st", two: "nd", few: "rd" }[new Intl.PluralRules("en", { type: "ordinal" }).select(n)] ?? "th"}`;

/** "node 3" for a bare number, and otherwise the name. */
export const called = (graph, node, most = 16) => (graph.names ? shorten(nameOf(graph, node), most) : `node ${node}`);

function say(picture, pen, text) {
  pen.text(text, picture.width / 2, picture.height / 2, { anchor: "middle", fill: "muted" });
  picture.describe(text);
}

const waiting = (host) => (host.live ? "Working…" : "Choosing this node needs a kernel.");

export function rankingPicture(host, now, height, keys) {
  const top = 24;
  let lists, line;
  const picture = new Picture(host, { name: "rankings", height, basis: 210, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const { graph, scene, node, followed } = film;
    const card = film.card();
    picture.title.textContent = `Nearest to ${called(graph, node)}${card?.atEnd ? ", at the end" : ""}`;
    lists = card && [card.near, card.found];
    if (!card) return say(picture, pen, waiting(host));
    const linked = film.neighbours(node);
    const gap = Math.max(24, width * 0.12);
    const edge = [width / 2 - gap, width / 2 + gap];
    const { colour } = LOOKS[followed];
    line = Math.min(26, (height - top) / card.near.length);
    const y = (row) => top + (row + 0.5) * line;
    const heading = shorten(`by ${scene.label}`, Math.floor((edge[1] - 14) / 7));
    pen.text(heading, Math.max(edge[0] + 4, 7 * heading.length), 10, { fill: "muted", anchor: "end" });
    pen.text(`by ${followed}`, edge[1] - 4, 10, { fill: "muted" });
    pen.path({ stroke: colour, width: 1.8 }, (path) => card.near.forEach((member, row) => {
      if (!card.found.includes(member)) return;
      const to = y(card.found.indexOf(member));
      path.moveTo(edge[0], y(row));
      path.bezierCurveTo(width / 2, y(row), width / 2, to, edge[1], to);
    }));
    lists.forEach((list, side) => list.forEach((member, row) => {
      const [out, shared] = [side ? 1 : -1, lists[1 - side].includes(member)];
      const place = shared ? "" : ` (${ordinal([card.nearPlaces, card.foundPlaces][side][row])})`;
      const name = shorten(nameOf(graph, member), Math.max(4, Math.floor((edge[0] - 10) / 7) - place.length));
      const ink = shared ? colour : "muted";
      pen.dot(edge[side], y(row), 3.5, { stroke: ink, fill: linked.has(member) ? ink : "paper", width: 1.4 });
      pen.text(name + place, edge[side] + 9 * out, y(row), { anchor: side ? "start" : "end", fill: shared ? "ink" : "muted", whole: nameOf(graph, member) + place });
    }));
    const names = (list) => list.map((member) => nameOf(graph, member)).join(", ");
    picture.describe(`Nearest to ${called(graph, node)} by ${scene.label}: ${names(card.near)}. By ${followed}: ${names(card.found)}.`);
  } });
  picture.el.append(h("div.ex-note.ex-centred", {}, "● linked   ( ) place in the other list"));
  picture.onPointer({
    click(x, y) {
      const member = lists?.[Number(x > picture.width / 2)][Math.floor((y - top) / line)];
      if (member !== undefined) now().choose(member);
    },
  });
  picture.onKeys(...keys);
  return picture;
}

export function tripletPicture(host, now, height, keys) {
  const sum = h("div.ex-note.ex-centred");
  const picture = new Picture(host, { name: "triplet", height, basis: 210, draw(pen, width, height) {
    const film = now();
    if (!film) return;
    const { graph, node, followed, recipe: { margin } } = film;
    const card = film.card();
    picture.title.textContent = `One ${followed} triplet${card?.atEnd ? ", at the end" : ""}`;
    sum.textContent = " ";
    if (!card) return say(picture, pen, waiting(host));
    if (card.j === node) return say(picture, pen, `There is none for ${called(graph, node)}.`);
    const { toJ, toK, hinge } = card;
    const [low, knee] = [Math.min(0, toJ, toK), toJ + margin];
    const span = 1.2 * (Math.max(knee, toK, 0) - low);
    const box = axes(pen, width, height, {
      x: { low, high: low + span, label: `learned distance from ${called(graph, node)}`, format: brief },
      y: { low: 0, high: Math.max(1.5 * (knee - low), span / 10), label: "hinge", format: brief },
      left: 58,
    });
    const [j, k, bend] = [toJ, toK, knee].map(box.x);
    pen.rect(j, box.top, Math.max(bend - j, 1), box.bottom - box.top, { fill: "orange", opacity: 0.13 });
    if (bend - j > 14) pen.text("margin", (j + bend) / 2, box.top + 68, { anchor: "middle", fill: "muted", turn: bend - j < 46 });
    pen.path({ stroke: "muted", width: 2 }, (path) => {
      path.moveTo(box.left, box.y(knee - low));
      path.lineTo(bend, box.bottom);
      path.lineTo(box.right, box.bottom);
    });
    pen.line(k, box.bottom, k, box.y(hinge), { stroke: "red", width: 4 });
    const [nearer, farther] = [`${called(graph, card.j)} should be nearer`, `${called(graph, card.k)} should be farther`];
    const keyLeft = Math.max(box.left + 8, box.right - 6.6 * Math.max(nearer.length, farther.length) - 12);
    [[j, LOOKS[followed].colour, "circle", 8, nearer], [k, "red", "diamond", 5.5, farther]].forEach(([x, fill, shape, r, words], row) => {
      pen.dot(x, box.bottom, r, { fill, stroke: "paper" }, shape);
      pen.dot(keyLeft, box.top + 10 + 18 * row, 4.5, { fill }, shape);
      pen.text(words, keyLeft + 10, box.top + 10 + 18 * row, { halo: true });
    });
    const hingeOf = (j, k, gap) => number(Math.max(j - k + gap, 0));
    const [nearText, farText, gapText] = [toJ, toK, margin].map((term, _, terms) => number(term, digitsToAgree(terms, hingeOf)));
    sum.textContent = `hinge = max(${nearText} − ${toK < 0 ? `(${farText})` : farText} + ${gapText}, 0) = ${hingeOf(toJ, toK, margin)}`;
    picture.describe(`From ${called(graph, node)}, ${nearer} and ${farther}. The ${sum.textContent}.`);
  } });
  picture.el.append(sum);
  picture.onKeys(...keys);
  return picture;
}
