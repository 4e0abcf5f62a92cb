// All that the user has chosen. The browser keeps it, for each tab and for each folder.

export const state = {
  game: "john-company",
  /** By game: its fight, its pins and its battle. */
  boards: {},
  /** By game: unsaved house rules, and then any file of procedures that they name. */
  houses: {},
  rulesView: { part: "values", search: "", source: "" },
  study: null,
  look: { width: "", theme: "colour" },
};

/** What a reload forgets. */
export const passing = { dialog: null, notice: null, stamp: "", folder: "", isOffline: false };

let draw = () => {};
let isDue = false;
const storageKey = () => `sandtable 1 ${passing.folder}`;

export function start(drawPage) {
  const stored = sessionStorage.getItem(storageKey()) ?? localStorage.getItem(storageKey());
  Object.assign(state, JSON.parse(stored));
  draw = drawPage;
  redraw();
}

/** What is kept under a key, starting from `fresh`. */
export function kept(holder, key, fresh = {}) {
  holder[key] ??= fresh;
  return holder[key];
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

/** Call it after any change to `state`. */
export function changed() {
  redraw();
  try {
    for (const storage of [sessionStorage, localStorage]) {
      storage.setItem(storageKey(), JSON.stringify(state));
    }
  } catch {
    notify("The browser has no room to keep this over a reload. Save it.");
  }
}

export function notify(text, undo) {
  const notice = { text, undo };
  passing.notice = notice;
  setTimeout(() => {
    if (passing.notice === notice) passing.notice = null;
    redraw();
  }, 12000);
  redraw();
}

/** Makes a change that loses something, and offers to take it back. */
export function withUndo(text, holder, key, value) {
  const before = holder[key];
  holder[key] = value;
  changed();
  notify(text, () => {
    holder[key] = before;
    passing.notice = null;
    changed();
  });
}
