// Writing numbers that are compared.

import { number } from "./dom.js";

/**
 * Two numbers as text, with as many figures as it takes to show that they differ.
 * @param {number} a
 * @param {number} b
 */
export function toldApart(a, b) {
  const digits = digitsToTell(a, b);
  return [number(a, digits), number(b, digits)];
}

/**
 * The significant figures, three at the least, that tell two numbers apart.
 * @param {number} a
 * @param {number} b
 */
export function digitsToTell(a, b) {
  for (let digits = 3; digits <= 12; digits++) {
    if (number(a, digits) !== number(b, digits)) return digits;
  }
  return 3;
}

/**
 * The significant figures, three at the least, with which a written sum comes out as it is written.
 * @param {number[]} terms
 * @param {(...terms: number[]) => string} write Works out the sum, and writes its result.
 */
export function digitsToAgree(terms, write) {
  for (let digits = 3; digits < 12; digits++) {
    const read = terms.map((term) =>
      Number(number(term, digits).replaceAll(",", "").replace("−", "-")),
    );
    if (write(...read) === write(...terms)) return digits;
  }
  return 12;
}

/**
 * A sum to four significant figures, and its two terms, rounded so that they add up to it.
 * @param {number} a
 * @param {number} b
 */
export function addingUp(a, b) {
  const place = Math.floor(Math.log10(a + b)) - 3;
  const unit = 10 ** Math.min(place, 0);
  const [total, first] = [a + b, a].map((value) => Math.round(value / unit));
  return [total, first, total - first].map((units) => number(units * unit, 12));
}
