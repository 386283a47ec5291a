// What the pages have in common: the links between them, and the box's warnings.

import { $, h, render } from "./dom.js";
import { face, feed, onChange } from "./feed.js";
import { sentence } from "./util.js";

const LONGEST_NAME = 24;

export const PAGES = [
  ["/display", "Display", "A full-screen scoreboard for a TV or a projector."],
  ["/remote", "Remote", "Run the match from a phone."],
  ["/boards", "Boards", "Dog Dice boards to play on, enter and print."],
  ["/history", "History", "Every match, with box scores and records."],
  ["/overlay", "Overlay", "A score bar for a stream, as an OBS browser source."],
];

export const logo = () => h("img.logo", { src: "/static/art/logo.svg", alt: "" });

export function showLinks() {
  const here = location.pathname.replace(/\/$/, "");
  const link = ([href, title]) =>
    h("a", { href, "aria-current": href === here ? "page" : null }, title);
  render(
    $("#links"),
    h("a.brand", { href: "/", "aria-label": "rinkside" }, logo(), h("span", "rinkside")),
    h("nav", { "aria-label": "Pages" }, PAGES.map(link)),
  );
}

/** `faults` are for whoever can mend the box, not for the room. */
export function showNotices({ faults = false } = {}) {
  onChange(() => {
    document.body.classList.toggle("lost", feed.lost);
    render(
      $("#notices"),
      feed.lost && h("p.notice.stale", "No contact with the box. Trying again…"),
      feed.warnings.map((text) => h("p.notice", sentence(text))),
      faults && feed.faults.map((text) => h("p.notice.fault", sentence(text))),
    );
  });
}

/** The box's words with long names cut short, so that what happened still fits beside them. */
export function brief({ board }, text) {
  const names = board.sides.map(({ name }) => [...name]).sort((a, b) => b.length - a.length);
  const cut = (said, letters) =>
    said.split(letters.join("")).join(
      `${letters
        .slice(0, LONGEST_NAME - 4)
        .join("")
        .trim()}…`,
    );
  return names.filter(({ length }) => length > LONGEST_NAME).reduce(cut, text);
}

export const inWords = (match, calls) => brief(match, calls.map(({ text }) => text).join(" "));

export const lastCall = (match) => inWords(match, match.last);

/** The line under the clock: a break or a time-out, or else the game's own. */
export function statusLine(match) {
  const { pause, status } = match.board;
  return brief(match, pause ? `${face(pause)} ${pause.label}` : status);
}
