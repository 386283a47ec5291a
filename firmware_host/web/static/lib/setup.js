// The form that starts a match of any game, built from the settings that the box offers.

import { read } from "./api.js";
import { ask, say } from "./dialogs.js";
import { button, h } from "./dom.js";
import { feed } from "./feed.js";
import { field, numberField, selectField } from "./fields.js";
import { loadGame } from "./games.js";
import { deletePreset, mayOverwrite, oneLine, savePreset, startMatch } from "./matchfile.js";
import { capital } from "./util.js";

/** The games with their settings, presets and views, or null if the box did not answer. */
export async function catalogue() {
  const found = await read("/api/page/games");
  const addViews = async (game) => (game.views = await loadGame(game.module));
  await Promise.all(found?.games.map(addViews) ?? []);
  return found;
}

/** A tile for each game. */
export const gameTiles = (games, choose) =>
  h(
    ".tiles",
    games.map(({ game, title, views }) =>
      button([h("strong", title), h("span", views.about)], () => choose(game), { class: "tile" }),
    ),
  );

function settingField({ name, label, kind, offers, default: usual }, value = usual) {
  if (kind === "number") return numberField(label, name, value, ...offers);
  if (kind === "time") {
    const format = { pattern: "\\d+(:\\d\\d([.,]\\d+)?)?", title: "Minutes, or minutes:seconds" };
    return field(label, { name, value, required: true, ...format });
  }
  if (kind === "text") {
    const placeholder = usual;
    return field(label, { name, placeholder, value: value === usual ? "" : value });
  }
  const options = [...new Set([...offers, value])].map((option) => [option, capital(option)]);
  return selectField(label, options, value, { name });
}

/** Who is playing comes first; the rest is house rules. */
const isPeople = (setting, at) => setting.kind === "colour" || (setting.kind === "text" && at < 2);

class Setup {
  constructor(found, name) {
    this.found = found;
    this.chooseGame(name ?? feed.match?.game ?? found.games[0].game);
  }

  chooseGame(name, title) {
    this.game = this.found.games.find(({ game }) => game === name);
    const last = feed.match?.game === name && feed.match.given;
    const again = last ? [{ title: "As in the last match", settings: last }] : [];
    this.presets = [...this.game.presets, ...again];
    this.preset = this.presets.find((preset) => preset.title === title) ?? this.presets[0];
  }

  async reload(title) {
    this.found = (await catalogue()) ?? this.found;
    this.chooseGame(this.game.game, title);
  }

  settings(values) {
    const settings = { ...this.preset.settings };
    for (const { name, kind, default: usual } of this.game.settings) {
      const minutesOnly = kind === "time" && !values[name].includes(":");
      settings[name] = values[name] + (minutesOnly ? ":00" : "");
      if (settings[name] === usual) delete settings[name];
    }
    return this.game.views.adjust?.(settings, this.preset.settings) ?? settings;
  }

  async save(form, refresh) {
    const values = Object.fromEntries(new FormData(form));
    const title = oneLine(values["preset-title"]);
    if (!title) return say("Give the set-up a name first");
    if (!form.reportValidity() || !(await mayOverwrite(this.found.games, title))) return;
    if (!(await savePreset(title, this.game.game, this.settings(values)))) return;
    await this.reload(title);
    refresh();
    say(`Saved as “${title}”, also in the box's own menu`, "good");
  }

  async remove(refresh) {
    if (await deletePreset(this.preset.title)) await this.reload();
    refresh();
  }

  view(refresh) {
    const { game, preset, presets } = this;
    const changed = (act) => (event) => {
      act(event.target.value);
      refresh();
    };
    // A field is rebuilt only if the preset changes it, so typed names outlast a change of preset.
    const fields = (wanted) =>
      game.settings
        .filter((setting, at) => isPeople(setting, at) === wanted)
        .map((setting) => {
          const value = preset.settings[setting.name];
          const key = [game.game, setting.name, value].join();
          return h("div", { key, class: setting.kind }, settingField(setting, value));
        });
    // Here, Enter means save the set-up and not start the match.
    const onkeydown = (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.save(event.target.form, refresh);
    };
    const games = this.found.games.map((each) => [each.game, each.title]);
    const titles = presets.map(({ title }, at) => [at, title]);
    return [
      selectField("Game", games, game.game, { onchange: changed((name) => this.chooseGame(name)) }),
      h("p.quiet", game.views.about),
      selectField("Set-up", titles, presets.indexOf(preset), {
        key: `${game.game} ${presets.length}`,
        onchange: changed((at) => (this.preset = presets[at])),
      }),
      h(".pair", fields(true)),
      h("details", h("summary", "Rules and lengths"), h(".pair", fields(false))),
      h(
        "details",
        h("summary", "Keep this set-up"),
        h(
          ".stack",
          field("Name of the set-up", { name: "preset-title", maxlength: 40, onkeydown }),
          button("Save the set-up", (event) => this.save(event.target.form, refresh)),
          preset.saved && button(`Delete “${preset.title}”`, () => this.remove(refresh)),
        ),
      ),
      this.found.problems.map((problem) => h("p.quiet", problem)),
    ];
  }
}

export async function openSetup(game) {
  const found = await catalogue();
  if (!found || document.querySelector("dialog[open]")) return;
  const setup = new Setup(found, game);
  await ask({
    title: "New match",
    body: (refresh) => setup.view(refresh),
    submit: "Start the match",
    run: (values) => startMatch(setup.game.game, setup.settings(values)),
  });
}
