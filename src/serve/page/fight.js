// What the screens need to know of the fight on the Odds screen.

import { pathsOf, titleCase } from "./documents.js";

/** Edits that leave one case. */
export const withoutSweep = { sweep: null, chart: null, labels: null };

/** Each swept path and its values. */
export function axesOf({ paths, edits }) {
  if ("sweep" in edits) return edits.sweep ?? {};
  const swept = Object.entries(paths ?? {}).filter(([path]) => path.startsWith("sweep."));
  return Object.fromEntries(swept.map(([path, values]) => [path.slice("sweep.".length), values]));
}

/** Those that are not as usual, the troop types aside. */
export function settingsInWords(fight, controls) {
  const paths = pathsOf(fight);
  const isUnusual = ({ path, usual }) =>
    path in paths && String(paths[path]) !== usual && !path.endsWith(".type");
  return controls
    .filter(isUnusual)
    .map(({ path, label }) => `${label} ${String(paths[path]).replace(/(?<=[a-z])-/g, " ")}`);
}

export function fightTitle(fight) {
  const paths = pathsOf(fight);
  const [red, blue] = ["red", "blue"].map((side) => paths[`${side}.name`] ?? paths[`${side}.type`]);
  const sides = blue
    ? `${red ?? "red"} against ${blue}`
    : (red ?? (!paths.procedure && "red against blue"));
  return titleCase([paths.procedure, sides].filter(Boolean).join(": "));
}
