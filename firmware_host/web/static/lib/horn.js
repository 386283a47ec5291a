// The display's sounds, for a room and real loudspeakers.

import { audio, voice } from "./audio.js";

const HORN = [233, 294, 349];
const GOAL = [139, 175, 208, 277];
const repeated = (times, chord, seconds) => Array(times).fill([chord, seconds]);

/** For each kind of call, its blasts as [pitches, seconds]. The first kind listed wins. */
const SOUNDS = {
  horn: [[HORN, 2]],
  goal: [[GOAL, 1.6]],
  final: [...repeated(2, HORN, 0.2), [HORN, 1]],
  "period-end": [[HORN, 1]],
  "line-change": repeated(2, HORN, 0.45),
  "break-over": [[HORN, 0.6]],
  warning: repeated(2, [660, 880], 0.3),
  "interval-call": repeated(3, [660], 0.15),
  countdown: repeated(2, [523], 0.12),
  released: [[[880, 1320], 0.15]],
  count: [[[523], 0.15]],
  start: [[[1047], 0.35]],
  tick: [[[880], 0.06]],
};
const GAP = 0.12;

export function sound(calls) {
  const kind = Object.keys(SOUNDS).find((name) => calls.some((call) => call.kind === name));
  let at = audio().currentTime;
  for (const [pitches, seconds] of SOUNDS[kind] ?? []) {
    for (const hz of pitches) {
      const { oscillator, gain } = voice("sawtooth");
      oscillator.frequency.value = hz;
      gain.setTargetAtTime(0.6 / pitches.length, at, 0.01);
      gain.setTargetAtTime(0, at + seconds, 0.02);
      oscillator.stop(at + seconds + GAP);
    }
    at += seconds + GAP;
  }
}
