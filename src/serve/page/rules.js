// The Rules screen: every value and procedure, to be changed as house rules.

import { play, post, query } from "./api.js";
import { askToSave } from "./dialogs.js";
import {
  edit,
  freeName,
  house,
  newDocument,
  pathsOf,
  rulesFiles,
  titleCase,
  typed,
  underRules,
  withRules,
} from "./documents.js";
import { h } from "./dom.js";
import { fightTitle, withoutSweep } from "./fight.js";
import { barWithFigures, gainInWords } from "./pins.js";
import { changed, kept, passing, state, withUndo } from "./state.js";
import {
  box,
  button,
  editor,
  elsewhere,
  faultList,
  folded,
  heading,
  labelled,
  menu,
  sourceBadge,
  terms,
  within,
} from "./widgets.js";

/** The house rules in use, made a draft; or new ones, over the game in use. */
function draft({ file }) {
  const fresh = () => newDocument(freeName("house-rules", ".toml"), { extends: state.game });
  state.houses[state.game] ??= [file ? { ...file, edits: {} } : fresh()];
  return house()[0];
}

export async function editHouseRules(edits) {
  edit(draft(await post("rulebook", underRules())), edits);
}

export function rulesScreen(board) {
  const asked = query(`rulebook ${state.game}`, "rulebook", underRules(), 250);
  const [book, view] = [asked.data, state.rulesView];
  if (!book) return h("main.plain", null, faultList(asked.faults));
  const set = (key) => (value) => {
    view[key] = value;
    changed();
  };
  const mistakes = [...asked.faults, ...book.mistakes];
  const parts = { values, procedures, file };
  const tab = ([part, text]) =>
    button(text, () => set("part")(part), { "aria-pressed": view.part === part });
  const discard = () => withUndo("Your changes are dropped.", state.houses, state.game, undefined);
  const save = () => askToSave("Save these house rules", rulesFiles());
  return h(
    "main.split.wide-inputs",
    { key: "rules" },
    h(
      "div.inputs",
      null,
      h(
        "div.heading",
        null,
        h(
          "div.tabs",
          null,
          [
            ["values", "Values"],
            ["procedures", "Procedures"],
            ["file", "The file"],
          ].map(tab),
        ),
        house() &&
          h(
            "div.actions",
            null,
            button("Drop my changes", discard),
            button("Save house rules…", save, { class: "primary" }),
          ),
      ),
      parts[view.part](book, mistakes, set),
    ),
    h(
      "div.outputs",
      null,
      faultList(book.warnings, "warning", elsewhere(null)),
      board && effects(book, board, mistakes.length > 0),
    ),
  );
}

function values(book, mistakes, set) {
  const { search, source } = state.rulesView;
  const words = search.toLowerCase().split(/[\s.-]+/);
  const isShown = (own) => {
    const text = `${own.path} ${own.about ?? ""} ${own.when ?? ""}`.toLowerCase();
    return words.every((word) => text.includes(word)) && (!source || own.source === source);
  };
  const shown = book.values.filter(isShown);
  const isAt = (own) => (fault) =>
    own.line && fault.line === own.line && fault.file === book.file?.name;
  const isFiltered = Boolean(search || source);
  const opened = kept(state.rulesView, "opened");
  const section = ([name, all]) => {
    const yours = all.filter((own) => own.source === "user").length;
    const ontoggle = (event) =>
      isFiltered || set("opened")({ ...opened, [name]: event.target.open });
    const open = isFiltered || Boolean(opened[name]) || all.some((own) => mistakes.some(isAt(own)));
    const summary = [
      h("b", null, titleCase(name)),
      h("span.note", null, ` ${all.length}`),
      yours > 0 && h("span.badge.user", null, `${yours} yours`),
    ];
    return folded(
      summary,
      { key: name, class: "section", open, ontoggle },
      open && all.map((own) => value(own, book, mistakes.filter(isAt(own)))),
    );
  };
  const count = (wanted) => book.values.filter((own) => own.source === wanted).length;
  const sources = [
    ["printed", "Printed by the authors"],
    ["reading", "Our readings"],
    ["assumed", "Our guesses"],
    ["user", "Yours"],
  ];
  return [
    h(
      "div.toolbar",
      null,
      labelled(
        "Find a value",
        box(search, set("search"), { type: "search", placeholder: "flank, musket, morale…" }),
      ),
      labelled(
        "Source",
        menu(
          [
            ["", `All ${book.values.length}`],
            ...sources.map(([own, text]) => [own, `${text} (${count(own)})`]),
          ],
          source,
          set("source"),
        ),
      ),
    ),
    faultList(
      mistakes.filter((fault) => !shown.some((own) => isAt(own)(fault))),
      "fault",
      elsewhere(null),
    ),
    [...Map.groupBy(shown, (own) => own.path.split(".")[0])].map(section),
    shown.length === 0 && h("p.hint", null, "No value matches."),
  ];
}

const written = (value) =>
  typeof value === "object" ? JSON.stringify(value).replaceAll(",", ", ") : String(value);

/** What is being typed, so that a half-written list is not reworded under the cursor. */
const typing = { path: null, text: "" };

function value(own, book, mistakes) {
  const { path, about, cite, plausible, source, was } = own;
  const set = (value) => edit(draft(book), { [path]: value });
  const enter = (text) => {
    Object.assign(typing, { path, text });
    try {
      set(text.startsWith("[") ? JSON.parse(text) : (typed(text.trim()) ?? ""));
    } catch {
      set(text);
    }
  };
  const edited = house()?.[0].edits[path];
  const now = edited === null ? was : (edited ?? own.value);
  const [id, label] = [
    `value-${path}`,
    path.split(".").slice(1).map(titleCase).join(" › ") || titleCase(path),
  ];
  const field =
    typeof own.value === "boolean"
      ? menu(
          [
            ["true", "Yes"],
            ["false", "No"],
          ],
          now,
          (text) => set(typed(text)),
          { id },
        )
      : box(typing.path === path ? typing.text : written(now), enter, {
          id,
          onblur: () => (typing.path = null),
          "aria-invalid": mistakes.length > 0,
        });
  const isOwn = was != null && (edited != null || (own.line && edited !== null));
  const notes = [about, terms(own), plausible && `plausibly ${plausible}`, cite && `see ${cite}`];
  return h(
    "div.value",
    { key: path },
    h(
      "div",
      null,
      h("label", { for: id, title: `rulebook.${path}` }, label),
      h("p.terms", null, notes.filter(Boolean).join("; ")),
    ),
    h(
      "div",
      null,
      field,
      isOwn && button(`Back to ${written(was)}`, () => set(null), { class: "link" }),
    ),
    sourceBadge(source),
    faultList(mistakes),
  );
}

function procedures(book, mistakes) {
  const own = book.ownProcedures;
  const text = house()?.[1]?.text ?? house()?.[0].edits.procedures ?? own?.text ?? "";
  const enter = (text) => {
    const rules = draft(book);
    if (own?.name) house()[1] = { ...(house()[1] ?? own), text };
    edit(rules, own?.name ? {} : { procedures: text });
  };
  const isYours = (name) =>
    text
      .split("\n")
      .some((line) => [name, `procedure ${name}`].includes(line.split(/[(:]| gives /)[0]));
  const change = (added) => () => {
    enter([text.trimEnd(), added].filter(Boolean).join("\n\n"));
    queueMicrotask(() => document.querySelector(".editor textarea").focus());
  };
  const shipped = ({ name, text }) =>
    h(
      "div.procedure",
      { key: name },
      h(
        "div.heading",
        null,
        h("h3", null, titleCase(name)),
        isYours(name)
          ? h("span.note", null, "Yours, above, takes its place")
          : button("Change this", change(text), { "aria-label": `Change ${name}` }),
      ),
      h("pre", { tabindex: 0, class: isYours(name) && "replaced" }, text),
    );
  const faults = within(mistakes, own?.name ?? book.file?.name, own?.line);
  return [
    h("h3", null, "Your procedures"),
    h(
      "p.note",
      null,
      "One that has the name of one below takes its place. “Change this” copies it here.",
    ),
    editor({ label: "Your procedures", text, enter, faults, least: 4 }),
    book.procedures.map(shipped),
  ];
}

function file(book, mistakes) {
  const rules = house()?.[0];
  const isTyped = rules && Object.keys(rules.edits).length === 0;
  const text = isTyped
    ? rules.text
    : (book.file?.text ?? `format = 1\nextends = ${JSON.stringify(state.game)}\n`);
  const enter = (text) => {
    Object.assign(draft(book), { text, edits: {} });
    changed();
  };
  return [
    h(
      "p.note",
      null,
      `${book.file?.name ?? "A house-rules file"} holds only what differs. New troop types, weapons and modifiers are typed here.`,
    ),
    editor({
      label: "The house-rules file",
      text,
      enter,
      faults: within(mistakes, book.file?.name),
      least: 12,
    }),
  ];
}

function effects(book, board, isFaulty) {
  const one = ({ key, fight, title, about }) => {
    const fought = (more) => withRules(fight, { title: null, ...withoutSweep, ...more });
    // Without the draft, so that it is not played again at every edit.
    const plain = fought({ rules: book.base }).filter(
      (file) => !house()?.some((own) => own.name === file.name),
    );
    const before = play(`before ${key}`, { files: plain, stamp: passing.stamp });
    const against = before.view?.measures ? [before.view.measures.red_score.ends] : [];
    const after =
      book.file &&
      !isFaulty &&
      play(`after ${key}`, { files: fought(), stamp: passing.stamp, against }, 250);
    const bar = (job, name) =>
      job.stage === "faulty"
        ? faultList(job.faults.slice(0, 1), "warning")
        : job.view?.measures &&
          h("div", { "data-stage": job.stage }, barWithFigures(job.view.measures, name));
    return h(
      "li",
      { key },
      h("h3", null, title),
      h("p.note", null, about),
      bar(before, "Before"),
      after && bar(after, "After"),
      after?.gains?.[0] &&
        h("p.gain", { "data-stage": after.stage }, "Red's score: ", gainInWords(after.gains[0])),
    );
  };
  const present = {
    key: "present",
    fight: board.fight,
    title: fightTitle(board.fight),
    about: "The fight on the Odds screen",
  };
  const fights = [...board.pins, present].filter((own) => !pathsOf(own.fight).procedure);
  return h(
    "section",
    null,
    heading("What your changes do"),
    isFaulty && h("p.hint", null, "Mend the mistake, and the fights are played again."),
    book.base && h("ul.pins", null, fights.map(one)),
    board.pins.length === 0 &&
      h(
        "p.hint",
        null,
        "Pin fights on the ",
        h("a", { href: "#odds" }, "Odds"),
        " screen, and they are all tried here.",
      ),
  );
}
