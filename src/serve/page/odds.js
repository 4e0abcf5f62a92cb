// The Odds screen: two units, their sliders, and what comes of them.

import { play, post } from "./api.js";
import { control, controlGroup } from "./controls.js";
import { askToSave, howToRepeat } from "./dialogs.js";
import { h } from "./dom.js";
import { edit, folderFiles, freeName, openDocument, pathsOf, titleCase, typed, underRules, withRules } from "./documents.js";
import { axesOf, fightTitle, withoutSweep } from "./fight.js";
import { pinButton, pinnedList } from "./pins.js";
import * as results from "./results.js";
import { editHouseRules } from "./rules.js";
import { changed, passing, state, withUndo } from "./state.js";
import { askStudy } from "./studies.js";
import { box, button, folded, heading, labelled, menu, slowBox, sourceBadge, terms } from "./widgets.js";

const MOST_AXES = 3;

export function oddsScreen(game, board) {
  const { fight } = board;
  const [paths, axes] = [pathsOf(fight), axesOf(fight)];
  const against = board.pins.map((pin) => pin.measures.red_score.ends);
  const files = withRules(fight, { title: fightTitle(fight), ...withoutSweep });
  const job = play(`odds ${game.name}`, { files, stamp: passing.stamp, against });
  const infos = [...game.fightControls, ...(job.view?.modifiers ?? []).map((own) => own.control)];
  const draw = (info, name, more) =>
    control(info, paths[info.path], (value) => setPath(fight, info.path, value), {
      name, axis: { isOn: info.path in axes, toggle: () => toggleAxis(board, info) }, ...more,
    });
  const card = (side, title) => {
    const group = controlGroup(game.fightControls, side, draw);
    return group.flat().some(Boolean) && h("section.card", { key: title, class: side ?? "whole" }, h("h2", null, title), group);
  };
  const title = paths.title ?? chartTitle(fight, infos);
  return h("main.split", { key: "odds" },
    results.oddsStrip(job),
    h("div.inputs", null,
      toolbar(game, board),
      h("div.sides", null, card("red", "Red"), card("blue", "Blue")),
      card(undefined, "The fight"),
      modifiers(job, game, board, draw)),
    h("div.outputs", null,
      h("section", null,
        heading(fightTitle(fight), pinButton(job, board, infos), button("Save…", () => save(board, title))),
        results.oddsPanel(job),
        results.remarks(job, fight.name),
        job.view && !job.view.measures && roll(job, axes),
        job.view && results.assumptions(job.view)),
      pinnedList(job, board),
      chart(fight, infos, title),
      job.view?.measures && h("section", null, results.replay(job, board, "fight"))));
}

function setPath(fight, path, value) {
  const [side, field] = path.split(".");
  // What was chosen for one kind of troops may be illegal for another.
  const isStale = (own) => field === "type" && own.startsWith(`${side}.`) && !/\.(cover|stance)$/.test(own);
  const stale = Object.keys(pathsOf(fight)).filter(isStale).map((own) => [own, null]);
  edit(fight, { ...Object.fromEntries(stale), [path]: value });
}

function setAxes(fight, entries) {
  const sweep = entries.length ? Object.fromEntries(entries) : null;
  // An opened file's own charts and labels name its axes.
  const isSame = Object.keys(axesOf(fight)).join() === Object.keys(sweep ?? {}).join();
  edit(fight, { sweep, ...(!isSame && { chart: null, labels: null }) });
}

function toggleAxis(board, { path, words, slider }) {
  const axes = Object.entries(axesOf(board.fight));
  const others = axes.filter(([own]) => own !== path);
  const values = words.length ? words.map((word) => ({ true: true, false: false })[word] ?? word) : slider?.axis;
  setAxes(board.fight, others.length < axes.length ? others : [...others.slice(1 - MOST_AXES), [path, values]]);
  requestAnimationFrame(() => document.querySelector(".sweep")?.scrollIntoView({ block: "start", behavior: "smooth" }));
}

function toolbar(game, board) {
  const paths = pathsOf(board.fight);
  const choose = async (name) => {
    const procedure = name || null;
    const picked = { ...paths, ...board.fight.types, procedure };
    const { fightControls = [] } = await post("game", { ...underRules(), picked });
    const known = new Set(["title", "format", ...fightControls.map((own) => own.path)]);
    const isKept = (path) => known.has(path) || path.startsWith("rulebook.");
    // A roll may have no use for a unit, which the next one wants again.
    board.fight.types = Object.fromEntries(Object.entries(picked).filter(([path]) => path.endsWith(".type")));
    const edits = Object.entries(picked).map(([path, value]) => [path, isKept(path) ? value : null]);
    edit(board.fight, { ...Object.fromEntries(edits), ...withoutSweep, procedure });
  };
  const open = async (name) => {
    const fight = await openDocument(name);
    if (!fight) return;
    const rules = String(fight.paths?.rules ?? state.game);
    const other = await post("game", { rules, files: [] });
    state.game = rules;
    withUndo(`Opened ${name}.`, (state.boards[other.name ?? game.name] ??= {}), "fight", fight);
  };
  const rolls = game.rolls.map((own) => [own.name, `${titleCase(own.name)}: ${own.about}`]);
  const saved = folderFiles().filter((file) => file.isFight && !file.name.includes("/"));
  return h("div.toolbar", null,
    labelled("The odds of", menu([...(game.hasFights ? [["", "The whole fight"]] : []), ["One roll", rolls]], paths.procedure, choose)),
    saved.length > 0 && labelled("Saved fights", menu([["", "Open…"], ...saved.map((file) => [file.name, file.name])], "", open)));
}

function modifiers(job, game, board, draw) {
  const paths = pathsOf(board.fight);
  const moved = Object.entries(paths).filter(([path]) => path.startsWith("rulebook."));
  const reset = () => edit(board.fight, Object.fromEntries(moved.map(([path]) => [path, null])));
  const keep = async () => {
    await editHouseRules(Object.fromEntries(moved.map(([path, value]) => [path.slice("rulebook.".length), value])));
    reset();
    location.hash = "rules";
  };
  const sections = Map.groupBy(job.view?.modifiers ?? [], (own) => own.control.path.split(".")[1]);
  const row = ({ control: info, units, source, when, per }) => {
    const share = ({ unit, text, interval }) =>
      h("span", { class: unit.toLowerCase().match(/^(red|blue)\b/)?.[0], title: interval && `95% interval: ${interval}` },
        `${unit || "Applied"} ${interval ? "about " : ""}${text}`.replace(/about ([<>])/, "$1"));
        const below = h("p.terms", null, units.length ? units.map(share) : h("span", null, "Did not come up"), terms({ when, per }));
    return draw(info, titleCase(info.path.split(".").at(-1)), { extra: sourceBadge(source), below });
  };
  return sections.size > 0 && h("section.modifiers", { key: "modifiers" },
    heading("Modifiers that applied",
      !paths.procedure && button("What is each worth?", () => askStudy("effects", game, board))),
    h("p.note", null, `With the share of ${paths.procedure ? "throws" : "200 sampled fights"} in which each counted. A modifier is the same for both sides.`),
    [...sections].map(([name, rows]) => h("div", { key: name }, h("h3", null, titleCase(name)), rows.map(row))),
    moved.length > 0 && h("div.actions.moved-modifiers", null,
      button("Put the modifiers back", reset), button("Keep as house rules", keep)));
}

function roll(job, axes) {
  const { report } = job.view;
  return h("div.roll", { "data-stage": job.stage }, results.findings(report),
    Object.keys(axes).length === 0 && results.charts(job), report.tables.map(results.table), results.dataFiles(job));
}

function chartTitle(fight, infos) {
  const [first] = Object.keys(axesOf(fight));
  const label = infos.find((info) => info.path === first)?.label;
  const name = first?.match(/^rulebook\..*\.modifiers\.(.*)/)?.[1].replaceAll("-", " ");
  if (name) return `What is the “${name}” modifier worth?`;
  return label && !first.endsWith(".type") ? `${fightTitle(fight)}: ${label}` : fightTitle(fight);
}

function chart(fight, infos, title) {
  const axes = Object.entries(axesOf(fight));
  if (axes.length === 0) {
    return h("p.hint", null, "Press ", h("b", null, "Chart"), " beside any setting or modifier, to draw the odds at each of its values.");
  }
  const job = play("chart", { files: withRules(fight, { title }), stamp: passing.stamp }, 400);
  const axis = ([path, values], at) => {
    const label = infos.find((info) => info.path === path)?.label ?? path;
    const enter = (text) => setAxes(fight, axes.with(at, [path, text.includes("..") ? text : listed(text)]));
    const shown = Array.isArray(values) ? values.join(", ") : typeof values === "string" ? values : JSON.stringify(values);
    return h("div.toolbar", { key: path },
      labelled(label, slowBox(shown, enter)),
      button("Remove", () => setAxes(fight, axes.toSpliced(at, 1)), { "aria-label": `Remove ${label}` }));
  };
  const report = job.view?.report;
  return h("section.sweep", { key: "sweep" },
    heading("Chart"), results.progressBar(job),
    results.remarks(job, fight.name),
    report ? results.charts(job) : job.stage === "stale" && h("p.hint", null, "Playing every value…"),
    report && results.findings(report),
    h("div.toolbar", null, labelled("Title", box(pathsOf(fight).title, (text) => edit(fight, { title: text || null }), { placeholder: title }))),
    axes.map(axis),
    report && folded("The figures", null, report.tables.map(results.table)),
    results.dataFiles(job));
}

const listed = (text) => text.split(",").map((own) => typed(own.trim())).filter((own) => own !== null);

function save(board, title) {
  const { fight } = board;
  const name = fight.version ? fight.name : freeName("fight", ".toml");
  const files = withRules({ ...fight, name }, { title, ...results.lookEdits() });
  askToSave("Save this as an experiment", files, ({ name, version }) => {
    Object.assign(fight, { name, version });
    changed();
    return howToRepeat(fight);
  });
}
