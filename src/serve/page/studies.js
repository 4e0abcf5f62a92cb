// The Studies screen: any experiment as its text, played with progress, and its report.

import { play, post } from "./api.js";
import { askToSave, howToRepeat } from "./dialogs.js";
import {
  catalogue,
  folderFiles,
  freeName,
  newDocument,
  openDocument,
  pathsOf,
  rulesFiles,
  titleCase,
  withRules,
} from "./documents.js";
import { h } from "./dom.js";
import { withoutSweep } from "./fight.js";
import * as results from "./results.js";
import { changed, notify, passing, state, withUndo } from "./state.js";
import { button, editor, faultList, folded, heading, within } from "./widgets.js";

/** Questions about what is on the other screens. Each gives its experiment, and its `[study]`. */
const QUESTIONS = {
  effects: ["What is each modifier worth?", ({ fight }) => [fight, { currency: "red.stands" }]],
  balance: [
    "How many stands would make it even?",
    ({ fight }) => [fight, { vary: "blue.stands", within: "1..40" }],
  ],
  matrix: [
    "Is one choice always best?",
    ({ fight }, game) => {
      const options = (side) => {
        const paths = ["formation", "stance"].map((field) =>
          game.fightControls.find((own) => own.path === `${side}.${field}`),
        );
        const chosen = paths.find((own) => own?.words.length > 1);
        return chosen ? { [chosen.path]: chosen.words } : { [`${side}.stands`]: [2, 4, 8] };
      };
      return [fight, { red: options("red"), blue: options("blue") }];
    },
  ],
  robustness: ["Does it hold if our guesses are wrong?", ({ fight }) => [fight, {}]],
  points: ["What should each unit cost?", () => [newDocument("", { kind: "battle" }), {}]],
  "self-play": [
    "How well does the commander play?",
    () => [newDocument("", { kind: "battle" }), {}],
  ],
};

const isEdited = () => state.study && state.study.file.text !== state.study.opened;

function show(file, others, usesRules = false) {
  const study = { file, others, usesRules, opened: file.text };
  if (isEdited() || job()?.stage === "stale")
    withUndo("The earlier experiment is put away.", state, "study", study);
  state.study = study;
  changed();
  // In a narrow window it is below the list.
  requestAnimationFrame(() => document.querySelector(".outputs").scrollIntoView());
}

/** What a question was asked of, so that a change in it can be told. */
const subject = (experiment) =>
  experiment.name ? JSON.stringify(withRules(experiment, withoutSweep)) : null;

const filesOf = ({ file, others, usesRules }) => [file, ...(usesRules ? rulesFiles() : others)];

function run() {
  state.study.asked = { files: structuredClone(filesOf(state.study)), stamp: passing.stamp };
  state.study.wasCancelled = false;
  changed();
}

/** It goes on while other screens are in use. */
export const job = () => state.study?.asked && play("study", state.study.asked);

export async function askStudy(kind, game, board) {
  const [title, make] = QUESTIONS[kind];
  const [experiment, keys] = make(board, game);
  const { text, faults } = await post(
    "compose",
    withRules(experiment, {
      title,
      ...(kind === "effects" && { precision: 0.005 }),
      ...withoutSweep,
      study: { kind, ...keys },
    })[0],
  );
  if (faults) return notify(faults[0].message);
  show({ name: freeName(kind, ".toml"), text }, [], true);
  state.study.about = subject(experiment);
  run();
  location.hash = "studies";
}

function chooser(game, board) {
  const entry = (text, about, choose, name) =>
    h(
      "li",
      null,
      button([text, h("span.note", null, about)], choose, {
        "aria-current": name === state.study?.file.name,
      }),
    );
  const question = (kind) =>
    entry(QUESTIONS[kind][0], kind, () => askStudy(kind, game, board), null);
  const saved = ({ name, title }) =>
    entry(
      title ?? name,
      name,
      async () => {
        const file = await openDocument(name);
        if (file) show(file, []);
      },
      name,
    );
  const example = ({ name, title, files: [file, ...others] }) =>
    entry(title, name, () => show({ ...file }, others), name);
  const group = (title, entries, open = true) =>
    entries.length > 0 && folded(title, { key: title, open }, h("ul", null, entries));
  const isFight = game?.hasFights && !pathsOf(board.fight).procedure;
  const examples = Map.groupBy(
    catalogue()?.experiments ?? [],
    (own) => own.study ?? "sweeps and battles",
  );
  return h(
    "nav.chooser",
    { "aria-label": "Experiments" },
    group(
      "Of the fight on the Odds screen",
      isFight ? ["effects", "balance", "matrix", "robustness"].map(question) : [],
    ),
    group(`Of ${game?.title}`, game?.battleControls ? ["points", "self-play"].map(question) : []),
    group(
      "In this folder",
      folderFiles()
        .filter((own) => own.kind === "experiment" || !own.kind)
        .map(saved),
    ),
    [...examples].map(([kind, all]) => group(`Examples: ${kind}`, all.map(example), false)),
  );
}

export function studiesScreen(game, board) {
  const hint = h(
    "p.hint",
    null,
    "Pick a question, an experiment of your own or an example. You can change it before you run it.",
  );
  return h(
    "main.split.narrow-inputs",
    { key: "studies" },
    h("div.inputs", null, chooser(game, board)),
    h(
      "div.outputs",
      null,
      state.study?.about &&
        board &&
        state.study.about !== subject(board.fight) &&
        h(
          "p.hint",
          null,
          "The fight or its rules have changed since this was asked. Pick the question again for the new answer.",
        ),
      state.study ? experiment(state.study) : hint,
    ),
  );
}

function experiment(study) {
  const playing = job();
  const isRunning = playing?.stage === "stale" || playing?.stage === "estimate";
  const enter = (text) => {
    study.file.text = text;
    changed();
  };
  const cancel = () => {
    Object.assign(study, { asked: null, wasCancelled: true });
    changed();
  };
  const save = () => {
    const [file, ...others] = filesOf(study);
    askToSave(
      "Save this experiment",
      [{ ...file, edits: results.lookEdits() }, ...others],
      (saved) => {
        Object.assign(study, { file: saved, others: [], usesRules: false, opened: saved.text });
        return howToRepeat(saved);
      },
    );
  };
  const isAsShown = study.asked?.files[0].text === study.file.text;
  const faults =
    playing?.stage === "faulty" ? within(playing.faults, study.asked.files[0].name) : [];
  const title =
    study.file.text.match(/^title *= *["'](.*)["']/m)?.[1] ?? titleCase(study.file.name);
  const view = playing?.stage === "final" && playing.view;
  return [
    h(
      "section",
      null,
      heading(
        title,
        button("Save…", save),
        button(isRunning ? "Cancel" : "Run", isRunning ? cancel : run, { class: "primary" }),
      ),
      isRunning && [
        results.progressBar(playing),
        h(
          "p.note",
          { role: "status" },
          `${Math.floor(100 * (playing.progress ?? 0))}% done. The other screens work meanwhile.`,
        ),
        h("p.interim", null, playing.interim),
      ],
      study.wasCancelled && h("p.note", { role: "status" }, "Cancelled."),
      folded(
        `The experiment: ${study.file.name}`,
        { key: "text", open: !study.asked || faults.length > 0 || !isAsShown },
        editor({ label: "The experiment", text: study.file.text, enter, faults }),
      ),
    ),
    view &&
      h(
        "section.report",
        { key: "report" },
        !isAsShown && h("p.hint", null, "These results are from before your last change."),
        h(
          "p.note",
          null,
          [
            `${view.caption.rules}.`,
            view.caption.sides,
            view.caption.method,
            view.caption.score,
          ].join(" "),
        ),
        results.findings(view.report),
        faultList(view.warnings, "warning"),
        results.charts(playing),
        view.report.tables.map(results.table),
        results.assumptions(view),
        results.dataFiles(playing),
        view.measures && results.replay(playing, study, "game"),
      ),
  ];
}
