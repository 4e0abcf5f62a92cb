// The files on screen. Each is its text as it was opened, and the edits to lay over that; the
// server writes the TOML.

import { post, query } from "./api.js";
import { changed, notify, passing, state } from "./state.js";

export const catalogue = () => query("catalogue", "catalogue", {}).data;
export const folderFiles = () =>
  query("folder", "folder", { stamp: passing.stamp }).data?.files ?? [];

export function newDocument(name, edits) {
  return { name, text: "format = 1\n", edits };
}

export async function openDocument(name) {
  const reply = await post("open", { name });
  if (!reply.faults) return { ...reply, edits: {} };
  notify(reply.faults[0].message);
}

/** A name that no file of the folder has. */
export function freeName(stem, ending) {
  const taken = new Set(folderFiles().map((file) => file.name.toLowerCase()));
  let name = stem + ending;
  for (let count = 2; taken.has(name); count++) name = `${stem}-${count}${ending}`;
  return name;
}

/** Its paths and their values, as edited. */
export function pathsOf({ paths, edits }) {
  const all = Object.entries({ ...paths, ...edits });
  return Object.fromEntries(all.filter(([, value]) => value !== null));
}

/** A null takes a path out. */
export function edit(document, edits) {
  Object.assign(document.edits, edits);
  changed();
}

/** What was typed, as a file would have it. */
export function typed(text) {
  if (text === "") return null;
  if (["true", "false"].includes(text)) return text === "true";
  const number = Number(text);
  return Number.isFinite(number) && String(number) === text ? number : text;
}

export const house = () => state.houses[state.game];

/** What an experiment's `rules` should name. */
export const rulesName = () => house()?.[0].name ?? state.game;

/** The unsaved files that those rules need. */
export function rulesFiles() {
  const example = catalogue()?.games.find((game) => game.name === state.game);
  const isSaved = folderFiles().some((file) => file.name === `${state.game}/game.toml`);
  const drafts = (house() ?? []).map((file) => {
    const text = file.edits?.procedures;
    if (typeof text !== "string") return file;
    // With no line ending, they would be taken for a file's name.
    const procedures = text.trim() ? text.replace(/\n?$/, "\n") : null;
    return { ...file, edits: { ...file.edits, procedures } };
  });
  return [...drafts, ...(example && !isSaved ? example.files : [])];
}

export const underRules = () => ({ rules: rulesName(), files: rulesFiles(), stamp: passing.stamp });

/** An experiment under the rules in use, and then the files that it needs. */
export function withRules(document, more = {}) {
  const edits = { ...document.edits, rules: rulesName(), ...more };
  return [{ ...document, edits }, ...rulesFiles()];
}

export const titleCase = (id) =>
  String(id)
    .replace(/[-_]/g, " ")
    .replace(/^./, (first) => first.toUpperCase());
