// The simulated parts, and the fingers and magnets that work them.

import { request } from "../../lib/api.js";
import { say } from "../../lib/dialogs.js";
import { wait } from "../../lib/util.js";

/** The box takes a shorter gap between two presses of a key for contact bounce. */
const RELEASE_MS = 30;

export const bench = { keys: [], tracks: {}, reeds: {}, auto_pegs: true, serial: {} };

// One at a time: requests sent together may overtake each other, and dice have an order.
let queue = Promise.resolve();
const inTurn = (act) => (queue = queue.then(act));
const releasedAt = {};

async function post(part, body) {
  const answer = await request(`/api/sim/${part}`, { method: "POST", body, keepalive: true });
  if (answer.status && !answer.ok) say(answer.data.error);
  return answer;
}

export const operate = (part, body) => inTurn(() => post(part, body));

export const setKey = (key, down) =>
  inTurn(async () => {
    const early = down ? (releasedAt[key] ?? -Infinity) + RELEASE_MS - performance.now() : 0;
    if (early > 0) await wait(early);
    await post(`keys/${key}`, down ? "down" : "up");
    if (!down) releasedAt[key] = performance.now();
  });
