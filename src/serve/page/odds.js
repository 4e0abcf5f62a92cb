// The Odds screen: two units, their sliders, and what comes of them.

import { play, post } from "./api.js";
import { control, controlGroup } from "./controls.js";
import { askToSave, howToRepeat } from "./dialogs.js";
import {
  edit,
  folderFiles,
  freeName,
  openDocument,
  pathsOf,
  titleCase,
  underRules,
  withRules,
} from "./documents.js";
import { h } from "./dom.js";
import { axesOf, fightTitle, withoutSweep } from "./fight.js";
import { pinButton, pinnedList } from "./pins.js";
import * as results from "./results.js";
import { editHouseRules } from "./rules.js";
import { changed, kept, passing, state, withUndo } from "./state.js";
import { askStudy } from "./studies.js";
import { chart, chartDress, toggleAxis } from "./sweep.js";
import { box, button, heading, labelled, menu, sourceBadge, terms } from "./widgets.js";

export function oddsScreen(game, board) {
  const { fight } = board;
  const [paths, axes] = [pathsOf(fight), axesOf(fight)];
  const against = board.pins.map((pin) => pin.measures.red_score.ends);
  const files = withRules(fight, { title: fightTitle(fight), ...withoutSweep });
  const job = play(`odds ${game.name}`, { files, stamp: passing.stamp, against });
  const infos = [...game.fightControls, ...(job.view?.modifiers ?? []).map((own) => own.control)];
  const draw = (info, name, more) =>
    control(info, paths[info.path], (value) => setPath(fight, info.path, value), {
      name,
      axis: { isOn: info.path in axes, toggle: () => toggleAxis(board, info) },
      ...more,
    });
  const card = (side, title) => {
    const group = controlGroup(game.fightControls, side, draw);
    return (
      group.flat().some(Boolean) &&
      h("section.card", { key: title, class: side ?? "whole" }, h("h2", null, title), group)
    );
  };
  const dress = chartDress(fight, infos);
  return h(
    "main.split",
    { key: "odds" },
    results.oddsStrip(job),
    h(
      "div.inputs",
      null,
      toolbar(game, board),
      h("div.sides", null, card("red", "Red"), card("blue", "Blue")),
      card(undefined, "The fight"),
      modifiers(job, game, board, draw),
    ),
    h(
      "div.outputs",
      null,
      h(
        "section",
        null,
        heading(
          fightTitle(fight),
          pinButton(job, board, infos),
          button("Save…", () => save(board, dress)),
        ),
        results.oddsPanel(job),
        results.remarks(job, fight.name),
        job.view && !job.view.measures && roll(job, axes),
        job.view && results.assumptions(job.view),
      ),
      pinnedList(job, board),
      chart(fight, infos, dress),
      job.view?.measures && h("section", null, results.replay(job, board, "fight")),
    ),
  );
}

function setPath(fight, path, value) {
  const [side, field] = path.split(".");
  // What was chosen for one kind of troops may be illegal for another.
  const isStale = (own) =>
    field === "type" && own.startsWith(`${side}.`) && !/\.(cover|stance)$/.test(own);
  const stale = Object.keys(pathsOf(fight))
    .filter(isStale)
    .map((own) => [own, null]);
  edit(fight, { ...Object.fromEntries(stale), [path]: value });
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
    board.fight.types = Object.fromEntries(
      Object.entries(picked).filter(([path]) => path.endsWith(".type")),
    );
    const edits = Object.entries(picked).map(([path, value]) => [
      path,
      isKept(path) ? value : null,
    ]);
    // The gap at the start of a fight is out of range for most rolls.
    const gap = procedure && fightControls.find((own) => own.path === "range")?.slider.usual;
    const range = gap ? Math.ceil(gap / 6) : null;
    edit(board.fight, { ...Object.fromEntries(edits), ...withoutSweep, procedure, range });
  };
  const open = async (name) => {
    const fight = await openDocument(name);
    if (!fight) return;
    const rules = String(fight.paths?.rules ?? state.game);
    const other = await post("game", { rules, files: [] });
    state.game = rules;
    withUndo(`Opened ${name}.`, kept(state.boards, other.name ?? game.name), "fight", fight);
  };
  const rolls = game.rolls.map((own) => [own.name, `${titleCase(own.name)}: ${own.about}`]);
  const saved = folderFiles().filter((file) => file.isFight && !file.name.includes("/"));
  return h(
    "div.toolbar",
    null,
    labelled(
      "The odds of",
      menu(
        [...(game.hasFights ? [["", "The whole fight"]] : []), ["One roll", rolls]],
        paths.procedure,
        choose,
      ),
    ),
    saved.length > 0 &&
      labelled(
        "Saved fights",
        menu([["", "Open…"], ...saved.map((file) => [file.name, file.name])], "", open),
      ),
  );
}

function modifiers(job, game, board, draw) {
  const paths = pathsOf(board.fight);
  const moved = Object.entries(paths).filter(([path]) => path.startsWith("rulebook."));
  const reset = () => edit(board.fight, Object.fromEntries(moved.map(([path]) => [path, null])));
  const keep = async () => {
    await editHouseRules(
      Object.fromEntries(moved.map(([path, value]) => [path.slice("rulebook.".length), value])),
    );
    reset();
    location.hash = "rules";
  };
  const all = job.view?.modifiers ?? [];
  const hasSearch = all.length > 6;
  const search = (hasSearch && passing.modifierSearch) || "";
  const find = (text) => {
    passing.modifierSearch = text;
    changed();
  };
  const isFound = (own) => own.control.label.toLowerCase().includes(search.trim().toLowerCase());
  const sections = Map.groupBy(all.filter(isFound), (own) => own.control.path.split(".")[1]);
  const row = ({ control: info, units, source, when, per }) => {
    const share = ({ unit, text, interval }) =>
      h(
        "span",
        {
          class: unit.toLowerCase().match(/^(red|blue)\b/)?.[0],
          title: interval && `95% interval: ${interval}`,
        },
        `${unit || "Applied"} ${interval ? "about " : ""}${text}`.replace(/about ([<>])/, "$1"),
      );
    const below = h(
      "p.terms",
      null,
      units.length ? units.map(share) : h("span", null, "Did not come up"),
      terms({ when, per }),
    );
    return draw(info, titleCase(info.path.split(".").at(-1)), {
      extra: sourceBadge(source),
      below,
    });
  };
  return (
    all.length > 0 &&
    h(
      "section.modifiers",
      { key: "modifiers" },
      heading(
        "Modifiers that applied",
        hasSearch &&
          box(search, find, {
            type: "search",
            placeholder: "Find one",
            "aria-label": "Find a modifier",
            size: 12,
          }),
        !paths.procedure && button("Rank them all", () => askStudy("effects", game, board)),
      ),
      h(
        "p.note",
        null,
        `With the share of ${paths.procedure ? "throws" : "200 sampled fights"} in which each counted. A modifier is the same for both sides. “Chart” tells what one is worth.`,
      ),
      [...sections].map(([name, rows]) =>
        h("div", { key: name }, h("h3", null, titleCase(name)), rows.map(row)),
      ),
      moved.length > 0 &&
        h(
          "div.actions.moved-modifiers",
          null,
          button("Put the modifiers back", reset),
          button("Keep as house rules", keep),
        ),
    )
  );
}

function roll(job, axes) {
  const { report } = job.view;
  return h(
    "div.roll",
    { "data-stage": job.stage },
    results.findings(report),
    Object.keys(axes).length === 0 && results.charts(job),
    report.tables.map(results.table),
    results.dataFiles(job),
  );
}

function save(board, dress) {
  const { fight } = board;
  const name = fight.version ? fight.name : freeName("fight", ".toml");
  const files = withRules({ ...fight, name }, { ...dress, ...results.lookEdits() });
  askToSave("Save this as an experiment", files, ({ name, version }) => {
    Object.assign(fight, { name, version });
    changed();
    return howToRepeat(fight);
  });
}
