// The Armies screen: two lists, their prices, and the battle between them.

import { play } from "./api.js";
import { control, controlGroup } from "./controls.js";
import { askToSave, howToRepeat } from "./dialogs.js";
import { edit, folderFiles, freeName, pathsOf, withRules } from "./documents.js";
import { h } from "./dom.js";
import { armyList } from "./list.js";
import * as results from "./results.js";
import { changed, kept, passing } from "./state.js";
import { box, button, folded, heading, labelled, menu } from "./widgets.js";

const TITLE = "Red's army against Blue's";

export function armiesScreen(game, board) {
  if (!game.battleControls) {
    return h(
      "main.plain",
      null,
      h(
        "p.hint",
        null,
        `${game.title} has no table, and so no armies or battles. Pick another game above.`,
      ),
    );
  }
  const { battle } = board;
  const paths = pathsOf(battle);
  const pricing = kept(board, "pricing", { points: game.hasPrices ? game.name : "", budget: "" });
  const draw = (info, name) =>
    control(info, paths[info.path], (value) => edit(battle, { [info.path]: value }), { name });
  const lists = ["red", "blue"].map((side) =>
    armyList(side, game, battle, pricing, controlGroup(game.battleControls, side, draw)),
  );
  const isReady = lists.every((list) => list.isSound);
  const job =
    isReady &&
    play(
      `battle ${game.name}`,
      { files: withRules(battle, { title: TITLE }), stamp: passing.stamp },
      300,
    );
  const save = () => {
    const name = battle.version ? battle.name : freeName("battle", ".toml");
    askToSave(
      "Save this battle as an experiment",
      withRules({ ...battle, name }, { title: TITLE }),
      ({ name, version }) => {
        Object.assign(battle, { name, version });
        return howToRepeat(battle);
      },
    );
  };
  const report = job?.view?.report;
  return h(
    "main.plain.armies",
    { key: "armies" },
    job && results.oddsStrip(job),
    pricingFields(game, pricing),
    h(
      "div.sides",
      null,
      lists.map((list) => list.card),
    ),
    h(
      "div.sides.battle",
      null,
      h(
        "section.card.whole",
        null,
        h("h2", null, "The table"),
        controlGroup(game.battleControls, undefined, draw),
      ),
      h(
        "section",
        null,
        heading("The battle", button("Save…", save, { disabled: !isReady })),
        job
          ? [
              results.progressBar(job),
              results.oddsPanel(job),
              results.remarks(job, battle.name),
              job.view && results.assumptions(job.view),
            ]
          : h("p.hint", null, "It is fought as soon as both lists are sound."),
      ),
    ),
    job?.view?.measures &&
      h("section", null, results.replay(job, kept(board, "battleView"), "battle")),
    report &&
      h(
        "section",
        { key: "report", "data-stage": job.stage },
        results.findings(report),
        folded("What each unit did", null, report.tables.slice(1).map(results.table)),
        results.dataFiles(job),
      ),
  );
}

function pricingFields(game, pricing) {
  const set = (key) => (value) => {
    pricing[key] = value;
    changed();
  };
  const own = folderFiles()
    .filter((file) => file.kind === "points")
    .map((file) => [file.name, file.name]);
  const ours = game.hasPrices ? [[game.name, "Sandtable's, not the authors'"]] : [];
  return h(
    "div.toolbar",
    null,
    labelled(
      "Points values",
      menu([...ours, ["In this folder", own], ["", "None"]], pricing.points, set("points")),
    ),
    labelled(
      "Budget",
      box(pricing.budget, set("budget"), {
        placeholder: "No limit",
        inputmode: "numeric",
        disabled: !pricing.points,
      }),
    ),
  );
}
