// The frame round the screens: which game, which screen, and word from the folder.

import { askAgain, asking, post, query } from "./api.js";
import { armiesScreen } from "./armies.js";
import { dialog } from "./dialogs.js";
import { catalogue, folderFiles, house, newDocument, pathsOf, underRules } from "./documents.js";
import { h, patch } from "./dom.js";
import { oddsScreen } from "./odds.js";
import { rulesScreen } from "./rules.js";
import { changed, kept, passing, redraw, start, state } from "./state.js";
import { studiesScreen, job as studyJob } from "./studies.js";
import { button, elsewhere, faultList, menu, sentence } from "./widgets.js";

const SCREENS = { odds: "Odds", rules: "Rules", armies: "Armies", studies: "Studies" };
const BETWEEN_LOOKS_MS = 1500;

/** By what the menu names: the game that it is, under any house rules. */
const gameNames = {};

function currentGame() {
  const fight = state.boards[gameNames[state.game]]?.fight;
  const paths = Object.entries(fight ? pathsOf(fight) : {});
  const picked = Object.fromEntries(
    paths.filter(([path, value]) => typeof value === "string" && /^[^.]*(\.type)?$/.test(path)),
  );
  const { data: game, faults } = query(
    `game ${state.game}`,
    "game",
    { ...underRules(), picked },
    house() ? 150 : 0,
  );
  if (!game) return { faults };
  if (gameNames[state.game] !== game.name) redraw();
  gameNames[state.game] = game.name;
  const board = kept(state.boards, game.name);
  board.pins ??= [];
  board.fight ??= newDocument("fight.toml", { ...game.firstFight });
  board.battle ??= newDocument("battle.toml", { ...game.firstBattle });
  return { game, board, faults };
}

function gameMenu() {
  const { builtIn, games } = catalogue();
  const isRules = (file) => file.kind === "game" || file.kind === "house-rules";
  const own = folderFiles()
    .filter(isRules)
    .map((file) => file.name.replace(/\/game\.toml$/, ""));
  const others = (all) =>
    all.filter(({ name }) => !own.includes(name)).map(({ name, title }) => [name, title]);
  const isListed = [...builtIn, ...games].some(({ name }) => name === state.game);
  const inFolder = [...new Set(isListed ? own : [...own, state.game])].map((name) => {
    const base = folderFiles().find((file) => file.name === name)?.extends;
    const title = builtIn.find((game) => game.name === base)?.title ?? base;
    return [name, title ? `${name} (${title})` : name];
  });
  const choose = (name) => {
    state.game = name;
    changed();
  };
  return h(
    "label.game",
    null,
    "Game",
    menu(
      [
        ["Published", others(builtIn)],
        ["In this folder", inFolder],
        ["Examples", others(games)],
      ],
      state.game,
      choose,
    ),
  );
}

function page() {
  if (!catalogue()) return [];
  const screen = Object.hasOwn(SCREENS, location.hash.slice(1)) ? location.hash.slice(1) : "odds";
  const { game, board, faults } = currentGame();
  const study = studyJob();
  const mark = {
    rules: house() && "unsaved",
    studies: study?.stage === "stale" && `${Math.floor(100 * (study.progress ?? 0))}%`,
  };
  const link = ([name, text]) =>
    h(
      "a",
      { href: `#${name}`, "aria-current": name === screen && "page" },
      text,
      mark[name] && h("span.badge.user", null, mark[name]),
    );
  const unread = () => h("main.plain", null, faultList(faults, "fault", elsewhere(null)));
  const screens = {
    odds: () => (game ? oddsScreen(game, board) : unread()),
    rules: () => rulesScreen(board),
    armies: () => (game ? armiesScreen(game, board) : unread()),
    studies: () => studiesScreen(game, board),
  };
  const { notice, isOffline, folder } = passing;
  document.title = `${SCREENS[screen]} · Sandtable`;
  return [
    h(
      "header",
      null,
      h("h1", null, h("img", { src: "icon.svg", alt: "" }), "Sandtable"),
      h("nav", { "aria-label": "Screens" }, Object.entries(SCREENS).map(link)),
      gameMenu(),
      h("span.note.folder", { title: `Files are opened from and saved to ${folder}` }, folder),
    ),
    isOffline &&
      h(
        "p.offline",
        { role: "alert" },
        sentence("Sandtable has stopped. Give `sandtable serve` again: your work is kept here."),
      ),
    screens[screen](),
    dialog(),
    h(
      "div.notices",
      { role: "status" },
      notice &&
        h(
          "p",
          null,
          h("span", null, sentence(notice.text)),
          notice.undo && button("Undo", notice.undo),
        ),
    ),
  ];
}

/** So that a file saved in an editor shows here at once. */
async function look() {
  const { stamp = passing.stamp, folder = passing.folder, isOffline = false } = await post("stamp");
  if (passing.folder && folder !== passing.folder) return location.reload();
  if (passing.isOffline && !isOffline) askAgain();
  if (stamp !== passing.stamp || isOffline !== passing.isOffline) redraw();
  Object.assign(passing, { stamp, folder, isOffline });
}

await look();
start(() => asking(() => patch(document.getElementById("page"), h("div", null, page()).children)));
addEventListener("hashchange", redraw);
addEventListener("focus", look);
setInterval(() => document.hidden || look(), BETWEEN_LOOKS_MS);
