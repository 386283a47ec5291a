import { AT_ONCE, mayLeave, read, send } from "../lib/api.js";
import { say } from "../lib/dialogs.js";
import { $, button, h, render } from "../lib/dom.js";
import { connect, feed, onChange, redraw } from "../lib/feed.js";
import { loadGame } from "../lib/games.js";
import { showLinks, showNotices } from "../lib/page.js";
import { chart } from "./history/chart.js";
import { boxScore, date, plays, recordTables, result } from "./history/views.js";

/** However fast a match is played, the page asks the box no more often than this. */
const REFRESH_MS = 1500;

let shown = null;
let loadedFor;
let refreshing = false;

const place = () => location.hash.slice(1);

async function fetchView(name) {
  if (name === "records") {
    const found = await read("/api/records");
    return found && (() => [heading(), recordTables(found.records)]);
  }
  if (/^\d+$/.test(name)) {
    const record = await read(`/api/history/${name}`);
    const game = record && (await loadGame(record.module));
    return record && (() => matchView(record, game));
  }
  const page = await read("/api/history");
  return page && (() => listView(page));
}

async function load() {
  const name = place();
  const view = await fetchView(name);
  if (name !== place()) return;
  if (shown && shown.name !== name) scrollTo(0, 0);
  shown = { name, view: view ?? heading, keep: false };
  redraw();
}

async function importFile({ target }) {
  const [file] = target.files;
  const answer = file && (await send("/api/history", file, { guard: "nothing" }));
  target.value = "";
  if (answer) location.hash = answer.id;
}

async function resume(id) {
  if ((await mayLeave()) && (await send(`/api/history/${id}/resume`, "", AT_ONCE))) {
    say("This is now the match on the box", "good");
  }
}

const download = (href, label) => h("a.button", { href, download: true }, label);

function heading() {
  const tab = (name, label) =>
    h("a.button", { href: `#${name}`, "aria-current": place() === name ? "page" : null }, label);
  return h(
    ".heading",
    h("h1", "History"),
    h(".row", tab("", "Matches"), tab("records", "Records")),
    h(
      ".row",
      h(
        "label.button",
        "Import a match file",
        h("input.unseen", { type: "file", onchange: importFile }),
      ),
      download("/api/history.csv", "All as CSV"),
    ),
  );
}

function standing({ id, over, stage }) {
  if (over) return h("span.standing", "Finished");
  const current = id === feed.match?.id;
  return h(
    "span.standing",
    { class: current ? "now" : "open" },
    `${current ? "On the box" : "Unfinished"}: ${stage}`,
  );
}

function listView(page) {
  async function more() {
    const older = await read(`/api/history?before=${page.before}`);
    if (!older || older.before === page.before) return;
    Object.assign(page, { matches: [...page.matches, ...older.matches], before: older.before });
    // A refresh would throw the reader back to the first page.
    shown.keep = true;
    redraw();
  }
  const row = (match) =>
    h(
      "li",
      h(
        "a.card",
        { href: `#${match.id}` },
        h(".about", h("strong", match.title), h("span.quiet", date(match.started))),
        result(match),
        standing(match),
      ),
    );
  return [
    heading(),
    page.matches.length ? h("ul.matches", page.matches.map(row)) : h("p.card", "No matches yet."),
    page.before && button("Older matches", more),
  ];
}

function matchView(record, game) {
  const { id, over } = record;
  return [
    h(
      ".heading",
      h("h1", record.title),
      h("p.quiet", `Match ${id} · ${date(record.started)}`),
      h(
        ".row",
        h("a.button", { href: "#" }, "All matches"),
        download(`/api/history/${id}.match`, "Match file"),
        download(`/api/history/${id}.csv`, "CSV"),
        !over && id !== feed.match?.id && button("Resume", () => resume(id), { class: "primary" }),
      ),
    ),
    h(".card.outcome", result(record), standing(record)),
    record.plays.length > 0 && chart(record, game.points ?? "Goals"),
    record.tables.map(boxScore),
    record.plays.length > 0 && plays(record),
  ];
}

/** Follow the match on the box, where it is part of what the page shows. */
function refresh() {
  const { match, lost } = feed;
  const now = lost ? "lost" : `${match?.tag} ${match?.board.stage}`;
  const affected = !/^\d+$/.test(place()) || place() === String(match?.id) || loadedFor === "lost";
  if (lost) loadedFor = now;
  if (now === loadedFor || refreshing || shown?.keep || (shown && !affected)) return;
  loadedFor = now;
  refreshing = true;
  load();
  setTimeout(() => {
    refreshing = false;
    refresh();
  }, REFRESH_MS);
}

showLinks();
showNotices();
onChange(() => {
  refresh();
  render($("#view"), shown && h(".stack", { key: shown.name }, shown.view()));
});
addEventListener("hashchange", load);
connect();
