// The chart of the Odds screen: settings turned into axes.

import { play } from "./api.js";
import { edit, pathsOf, typed, withRules } from "./documents.js";
import { h } from "./dom.js";
import { axesOf, fightTitle, settingsInWords } from "./fight.js";
import * as results from "./results.js";
import { passing } from "./state.js";
import { button, folded, heading, labelled, menu, slowBox } from "./widgets.js";

const MOST_AXES = 3;

function setAxes(fight, entries) {
  const sweep = entries.length ? Object.fromEntries(entries) : null;
  // An opened file's own charts and labels name its axes.
  const isSame = Object.keys(axesOf(fight)).join() === Object.keys(sweep ?? {}).join();
  edit(fight, { sweep, ...(!isSame && { chart: null, labels: null }) });
}

function axisFor({ path, words, slider }) {
  return [path, words.length ? words.map(typed) : slider.axis];
}

export function toggleAxis(board, info) {
  const axes = Object.entries(axesOf(board.fight));
  const others = axes.filter(([own]) => own !== info.path);
  setAxes(board.fight, others.length < axes.length ? others : [axisFor(info)]);
  requestAnimationFrame(() =>
    document.querySelector(".sweep")?.scrollIntoView({ block: "start", behavior: "smooth" }),
  );
}

function chartTitle(fight, infos) {
  const [first] = Object.keys(axesOf(fight));
  const label = infos.find((info) => info.path === first)?.label;
  const [, section, name] = first?.match(/^rulebook\.(.*)\.modifiers\.(.*)/) ?? [];
  if (name) return `What is the ${section} modifier “${name.replaceAll("-", " ")}” worth?`;
  return label && !first.endsWith(".type") ? `${fightTitle(fight)}: ${label}` : fightTitle(fight);
}

/** The title; and over a chart of the page's own, the rest of the fight in words. */
export function chartDress(fight, infos) {
  const [paths, axes] = [pathsOf(fight), Object.keys(axesOf(fight))];
  const title = paths.title ?? chartTitle(fight, infos);
  if (paths.procedure || axes.length === 0 || !("sweep" in fight.edits)) return { title };
  const held = infos.filter((info) => !axes.includes(info.path));
  const sides = axes.some((path) => path.endsWith(".type")) ? [] : [fightTitle(fight)];
  const subtitle = [...sides, ...settingsInWords(fight, held)].join(" · ");
  return {
    title,
    chart: [{ subtitle }, ...(axes.length === 1 ? [{ kind: "outcomes", subtitle }] : [])],
  };
}

export function chart(fight, infos, dress) {
  const axes = Object.entries(axesOf(fight));
  if (axes.length === 0) {
    return h(
      "p.hint",
      null,
      "Press ",
      h("b", null, "Chart"),
      " beside any setting or modifier, to draw the odds at each of its values.",
    );
  }
  const job = play("chart", { files: withRules(fight, dress), stamp: passing.stamp }, 400);
  const axis = ([path, values], at) => {
    const label = infos.find((info) => info.path === path)?.label ?? path;
    const enter = (text) =>
      setAxes(fight, axes.with(at, [path, text.includes("..") ? text : listed(text)]));
    const shown = Array.isArray(values)
      ? values.join(", ")
      : typeof values === "string"
        ? values
        : JSON.stringify(values);
    return h(
      "div.toolbar",
      { key: path },
      labelled(label, slowBox(shown, enter)),
      button("Remove", () => setAxes(fight, axes.toSpliced(at, 1)), {
        "aria-label": `Remove ${label}`,
      }),
    );
  };
  const report = job.view?.report;
  const spare = infos.filter(
    (own) => (own.slider || own.words.length > 1) && !(own.path in axesOf(fight)),
  );
  const add = (path) => setAxes(fight, [...axes, axisFor(spare.find((own) => own.path === path))]);
  const text = (label, path, placeholder) =>
    labelled(
      label,
      slowBox(pathsOf(fight)[path] ?? "", (own) => edit(fight, { [path]: own || null }), {
        placeholder,
      }),
    );
  return h(
    "section.sweep",
    { key: "sweep" },
    heading(
      "Chart",
      axes.length < MOST_AXES &&
        menu([["", "Compare across…"], ...spare.map((own) => [own.path, own.label])], "", add, {
          "aria-label": "Compare across another setting",
          class: "as-button",
        }),
    ),
    axes.map(axis),
    results.progressBar(job),
    results.remarks(job, fight.name),
    report && h("div", { "data-stage": job.stage }, results.findings(report)),
    h(
      "div.toolbar",
      null,
      text("Title", "title", dress.title),
      text("Call Red", "look.words.Red", "Red"),
      text("Call Blue", "look.words.Blue", "Blue"),
    ),
    report
      ? results.charts(job)
      : job.stage === "stale" && h("p.hint", null, "Playing every value…"),
    report && folded("The figures", null, report.tables.map(results.table)),
    results.dataFiles(job),
  );
}

const listed = (text) =>
  text
    .split(",")
    .map((own) => typed(own.trim()))
    .filter((own) => own !== null);
