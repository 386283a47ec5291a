// Asking the box to change something, so that each tap counts once or not at all.

import { ask, confirmed, hush, say } from "./dialogs.js";
import { feed, redraw } from "./feed.js";
import { field } from "./fields.js";
import { remembered, wait } from "./util.js";

const TRIES = 4;
const PATIENCE_MS = 3000;
const RETRY_MS = 400;
const NO_ANSWER = "No answer from the box. Check the last call before you enter this again";

// crypto.randomUUID is missing over plain http.
const unique = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const client = unique();
const pin = remembered("pin");
let ownTag = "";
let waiting = 0;
let unlocking = null;

/** Whether a tap is still on its way to the box. */
export const isSending = () => waiting > 0;

/** One request. `status` is 0 if no answer came. */
export async function request(path, init = {}, patience = PATIENCE_MS) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), patience);
  try {
    const response = await fetch(path, { ...init, signal: abort.signal });
    const tag = response.headers.get("ETag")?.replaceAll('"', "");
    return { ok: response.ok, status: response.status, tag, data: await response.json() };
  } catch {
    return { ok: false, status: 0, data: { error: NO_ANSWER } };
  } finally {
    clearTimeout(timer);
  }
}

/** What the box has at `path`, or null once the person has been told why not. */
export async function read(path) {
  const { ok, status, data } = await request(path, {}, 10 * PATIENCE_MS);
  if (!ok) say(status ? data.error : "No answer from the box");
  return ok ? data : null;
}

const pinHeader = (digits = pin.get()) => (digits ? { "X-Rinkside-Pin": digits } : {});

const tryPin = (digits) => request("/api/pin", { method: "POST", headers: pinHeader(digits) });

function askForPin(refusal) {
  // A PIN that has stopped working must not go on using up guesses.
  if (refusal === 403) pin.set("");
  const digits = { inputmode: "numeric", pattern: "\\s*[!-~]+\\s*", required: true };
  unlocking ??= ask({
    title: "The box's PIN",
    body: () => [
      field("PIN", { name: "pin", type: "password", ...digits }),
      "Anyone may watch; changing the match needs the PIN. The box shows it in its menu.",
    ],
    submit: "Unlock",
    async run(values) {
      const { ok, status, data } = await tryPin(values.pin.trim());
      if (ok) pin.set(values.pin.trim());
      else say(status ? data.error : "No answer from the box");
      return ok;
    },
  }).finally(() => (unlocking = null));
  return unlocking;
}

/** Ask for the PIN now, if it is needed, so that it does not hold up the first whistle. */
export async function unlock() {
  const { status, data } = await tryPin();
  if (data.pin) await askForPin(status);
}

/** The answer to our own last entry can outrun the stream, and is then the newer of the two. */
function tagFor(guard) {
  const { match } = feed;
  if (!match) return "none";
  if (guard === "match") return match.match_tag;
  const revision = (tag) => Number(tag.split(".").pop());
  const newer = ownTag.startsWith(`${match.match_tag}.`) && revision(ownTag) > revision(match.tag);
  return newer ? ownTag : match.tag;
}

async function deliver(path, method, body, headers) {
  // A long file takes a small box a while to read.
  const patience = body instanceof Blob ? 40 * PATIENCE_MS : PATIENCE_MS;
  for (let tries = 1; ; tries++) {
    const init = { method, body, headers: { ...headers, ...pinHeader() } };
    const answer = await request(path, init, patience);
    const { pin: needsPin, repeat, error } = answer.data;
    if (!answer.status && tries < TRIES) await wait(RETRY_MS);
    else if (needsPin) {
      if (!(await askForPin(answer.status)))
        return { data: { error: "Nothing was changed: it needs the PIN" } };
    } else if (repeat) {
      const text = `The box says: ${error}. Is yours another one?`;
      if (!(await confirmed("Entered already?", text, "Yes, another", "No, the same"))) return null;
      headers["X-Rinkside-Repeat"] = "yes";
    } else return answer;
  }
}

/**
 * Send a change. Resolves to the box's answer, or to null if it was not confirmed.
 * `guard` is what must still be as this page shows it: the `"state"`, only the `"match"` (where
 * several people rightly enter at once), or `"nothing"`.
 */
export async function send(path, body = "", { guard = "state", method = "POST" } = {}) {
  if (feed.lost || !feed.ready) {
    say("The box is out of reach, so nothing was entered");
    return null;
  }
  // A second tap before the first is answered was made without seeing its result.
  if (guard === "state" && waiting) return null;
  const headers = { "Idempotency-Key": unique(), "X-Rinkside-Client": client };
  if (guard !== "nothing") headers["If-Match"] = tagFor(guard);
  hush();
  waiting++;
  redraw();
  const answer = await deliver(path, method, body, headers);
  waiting--;
  ownTag = answer?.tag ?? ownTag;
  if (answer && !answer.ok) say(answer.data.error);
  redraw();
  return answer?.ok ? answer.data : null;
}

export const AT_ONCE = { guard: "match" };

export const enter = (line, options) => send("/api/events", line, options);

export const rollDice = (words, options) => send("/api/dice", words, options);

export const playAgain = () => send("/api/again");

/** Whether the current match may be put aside. It asks only if one is under way. */
export async function mayLeave() {
  const { match } = feed;
  if (!match?.undo || match.board.over) return true;
  const text = "It is not over. It will stay in the history, where you can resume it.";
  return confirmed("Leave the current match?", text, "Leave it");
}
