// Settings from a form, sent as a match file.

import { AT_ONCE, mayLeave, send } from "./api.js";
import { confirmed, say } from "./dialogs.js";

/** The box drops these before it looks for comments, so they could hide a lone #. */
const INVISIBLE = /[\ufeff\u200b\u2060\u00ad]/g;

/** Whatever was typed or pasted, as part of a single line. */
export const oneLine = (text) =>
  text
    .replace(INVISIBLE, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();

function matchFile(game, settings) {
  const lines = Object.entries({ game, ...settings })
    .map(([name, value]) => [name, oneLine(value)])
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}: ${value}\n`);
  if (!lines.some((line) => /\s#\s/.test(line))) return lines.join("");
  say("A name cannot have a # on its own. Join it to what follows, as in #1");
  return null;
}

export async function startMatch(game, settings) {
  const file = matchFile(game, settings);
  return file && (await mayLeave()) && send("/api/match", file, AT_ONCE);
}

const presetPath = (title) => `/api/presets/${encodeURIComponent(oneLine(title))}`;

export async function savePreset(title, game, settings) {
  const file = matchFile(game, settings);
  return file && send(presetPath(title), file, { guard: "nothing" });
}

/** Titles are shared by all games, so saving could overwrite something out of sight. */
export async function mayOverwrite(games, title) {
  const taken = ({ presets }) => presets.some((p) => p.saved && p.title === oneLine(title));
  const owner = games.find(taken);
  if (!owner) return true;
  return confirmed("Replace it?", `${owner.title} already has a set-up of that name.`, "Replace");
}

export async function deletePreset(title) {
  if (!(await confirmed("Delete it?", `“${title}” will be gone for good.`, "Delete"))) return null;
  return send(presetPath(title), "", { guard: "nothing", method: "DELETE" });
}
