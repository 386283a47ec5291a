// Each player's totals over a season of the rink timer.

import { h } from "../../lib/dom.js";
import { field } from "../../lib/fields.js";
import { readPatiently } from "./patient.js";
import { boxScore } from "./views.js";

const SKATER = {
  ...{ number: "No", name: "Name", games: "Games", goals: "Goals", assists: "Assists" },
  ...{ points: "Points", penalty_minutes: "Penalty min" },
};
const GOALKEEPER = {
  ...{ number: "No", name: "Name", minutes_in_goal: "Minutes" },
  ...{ shots_against: "Shots against", goals_against: "Goals against" },
};

const table = (title, columns, players) =>
  players.length > 0 &&
  boxScore({
    title,
    head: Object.values(columns),
    rows: players.map((player) => Object.keys(columns).map((column) => player[column])),
  });

function onchange({ target: { form } }) {
  const chosen = new URLSearchParams({ since: form.since.value, search: form.search.value });
  location.hash = `players?${chosen}`;
}

/**
 * A function that draws the totals, or null if the box did not give them.
 * @param {string} place The address after its #, such as `players?since=2026-09-01`.
 */
export async function fetchPlayers(place) {
  const query = new URLSearchParams(place.split("?")[1]);
  const found = await readPatiently(`/api/players?${query}`);
  if (!found) return null;
  const team = (name) => {
    const own = found.players.filter((player) => player.team === name);
    const keepers = own.filter((player) => player.minutes_in_goal);
    return [table(name, SKATER, own), table(`${name}: in goal`, GOALKEEPER, keepers)];
  };
  const leftOut = found.left_out.length ? ` Not readable: ${found.left_out.join(", ")}.` : "";
  return () => [
    h(
      "form.pair",
      { onchange, onsubmit: (event) => event.preventDefault() },
      field("Season since", { name: "since", type: "date", value: query.get("since") }),
      field("Matches of", { name: "search", placeholder: "A team", value: query.get("search") }),
    ),
    h(
      ".row",
      h("a.button", { href: `/api/players.csv?${query}`, download: true }, "Players as CSV"),
      h("a.button", { href: "/teams" }, "Teams and rosters"),
    ),
    h("p.quiet", `Finished rink matches: ${found.matches}.${leftOut}`),
    [...new Set(found.players.map((player) => player.team))].map(team),
  ];
}
