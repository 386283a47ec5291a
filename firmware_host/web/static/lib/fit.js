// Words that must be read in full, in a box of a fixed size. Fonts differ from one screen to the
// next, so only measuring tells how large they can be.

import { h } from "./dom.js";

const STEP = 0.93;
const SMALLEST = 0.4;
const measured = new WeakMap();

/** A box whose words are set smaller until they fit it. */
export const fitted = (selector, props, text) => h(`${selector}.fit`, props, h("span", text));

/** Call it after drawing. */
export function fitWords() {
  for (const box of document.querySelectorAll(".fit")) {
    const words = box.firstElementChild;
    const key = [box.clientWidth, box.clientHeight, words.textContent].join();
    if (measured.get(words) === key) continue;
    measured.set(words, key);
    const spills = () =>
      words.scrollWidth > words.clientWidth || words.offsetHeight > box.clientHeight * 0.95;
    Object.assign(words.style, { fontSize: "", overflowWrap: "normal" });
    for (let size = STEP; size > SMALLEST && spills(); size *= STEP) {
      words.style.fontSize = `${size}em`;
    }
    words.style.overflowWrap = "anywhere";
  }
}

addEventListener("resize", fitWords);
