// Controls that the games with a clock share.

import { AT_ONCE, enter } from "../../lib/api.js";
import { ask } from "../../lib/dialogs.js";
import { button } from "../../lib/dom.js";
import { numberField, timeFields, timeFrom } from "../../lib/fields.js";
import { wholeSeconds } from "../../lib/times.js";
import { askScore, enterAll, goalButton, scoreFields, scoreLines } from "./teams.js";

export function clockButton({ board, state }) {
  if (board.over || !board.clock) return null;
  const going = board.clock.running || state.pause?.kind === "countdown";
  // The whistle must not be refused because somebody else entered a penalty meanwhile.
  const press = () => enter(going ? "stop" : board.detail.start, AT_ONCE);
  return button(going ? "Stop the clock" : "Start the clock", press, {
    class: ["huge", going ? "stop" : "go"],
  });
}

/** Between a horn and the next play, a goal can only be one from before the horn. */
export function goalOrLateGoal({ board }, side) {
  if (board.detail.late_goal) return goalButton(side, "Late goal", "late-goal");
  return !board.over && goalButton(side);
}

function askEverything(match) {
  const { board, settings } = match;
  const last = Number(settings.periods) + (settings["overtime-length"] !== "0:00");
  return ask({
    title: "Set the match",
    body: () => [
      numberField("Period", "period", board.period, 1, last),
      timeFields(board.clock.left),
      scoreFields(match),
    ],
    submit: "Set",
    run(values) {
      const period = Number(values.period);
      const time = timeFrom(values);
      // The scores go first: in overtime a lead would end the match part-way.
      const lines = [
        ...scoreLines(match, values),
        period !== board.period && `set period ${period}`,
        time !== wholeSeconds(board.clock.left) && `set clock ${time}`,
      ];
      return enterAll(lines.filter(Boolean));
    },
  });
}

export function correctButton(match) {
  const { clock, over } = match.board;
  if (over || !clock || clock.running) return button("Set the score", () => askScore(match));
  return button("Set clock, score", () => askEverything(match));
}

export const menuKeys = (digits) => [
  [["undo"], "Take back the last entry"],
  [[digits ? "6" : "roll"], digits ? "Menu: corrections, new match" : "Penalty, or the menu"],
];
