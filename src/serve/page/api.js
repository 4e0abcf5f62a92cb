// Asking the server. A screen says what it wants each time that it is drawn, and gets the latest
// answer; only one request for each is ever on its way.

import { redraw } from "./state.js";

/** Never throws: a failure comes back as `faults`. */
export async function post(call, body = {}) {
  try {
    const headers = { "Content-Type": "application/json" };
    const reply = await fetch(`api/${call}`, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    if (reply.headers.get("Content-Type") === "application/json") return await reply.json();
    return { faults: [{ message: await reply.text() }] };
  } catch {
    return { isOffline: true, faults: [{ message: "Sandtable is not answering" }] };
  }
}

const entries = new Map();
let wanted = new Set();

/** Forgets whatever `draw` does not ask for, and stops its work. */
export function asking(draw) {
  wanted = new Set();
  draw();
  [...entries.keys()].filter((key) => !wanted.has(key)).forEach(forget);
}

export function forget(key) {
  const entry = entries.get(key);
  entries.delete(key);
  if (!entry) return;
  entry.isForgotten = true;
  entry.wake?.();
}

export function askAgain() {
  for (const entry of entries.values()) entry.signature = null;
  redraw();
}

function want(key, body, delay, follow) {
  wanted.add(key);
  if (!entries.has(key)) entries.set(key, { faults: [] });
  const entry = entries.get(key);
  const signature = JSON.stringify(body);
  if (signature !== entry.signature) {
    entry.due = entry.signature ? performance.now() + delay : 0;
    Object.assign(entry, { signature, isStale: true });
    entry.wake?.();
    entry.following ??= follow(entry).finally(() => (entry.following = null));
  }
  return entry;
}

/** The request, once it has stopped changing. */
async function settled(entry) {
  while (performance.now() < entry.due) {
    await new Promise((resolve) => setTimeout(resolve, entry.due - performance.now()));
  }
  return entry.signature;
}

/** Gives `{ data, asked, faults, isStale }`. `data` is the last sound answer, to what was `asked`. */
export function query(key, call, body, delay = 0) {
  return want(key, body, delay, async (entry) => {
    while (entry.isStale && !entry.isForgotten) {
      const signature = await settled(entry);
      const reply = await post(call, JSON.parse(signature));
      if (!reply.faults) Object.assign(entry, { data: reply, asked: JSON.parse(signature) });
      Object.assign(entry, { faults: reply.faults ?? [], isStale: signature !== entry.signature });
      redraw();
    }
  });
}

/** Plays an experiment. Gives `{ view, job, gains, progress, interim, faults, stage }`. */
export function play(key, body, delay = 0) {
  const entry = want(key, body, delay, follow);
  if (entry.isStale) entry.stage = "stale";
  return entry;
}

async function follow(entry) {
  let [signature, reply, running] = [null, {}, null];
  while (!entry.isForgotten) {
    if (signature !== entry.signature || reply.isGone) {
      signature = await settled(entry);
      reply = await post("play", { ...JSON.parse(signature), replaces: running });
    } else if (reply.isDone || !reply.job) {
      return;
    } else {
      const { against } = JSON.parse(signature);
      const news = post("watch", { job: running, seen: reply.edition, against });
      const next = await Promise.race([news, new Promise((wake) => (entry.wake = wake))]);
      if (!next) continue;
      reply = next;
    }
    running = reply.job ?? running;
    if (!reply.isGone) take(entry, reply, signature === entry.signature);
  }
  if (running) post("cancel", { job: running });
}

function take(entry, { view, job, gains, isDone, faults, progress, interim }, isLatest) {
  Object.assign(entry, { progress, interim });
  if (view || faults.length) {
    const stage = faults.length ? "faulty" : isDone ? "final" : "estimate";
    Object.assign(entry, { faults, stage, isStale: !isLatest }, view && { view, job, gains });
  }
  redraw();
}
