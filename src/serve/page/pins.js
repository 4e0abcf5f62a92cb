// Results that are kept on screen, to compare with.

import { house } from "./documents.js";
import { h } from "./dom.js";
import { fightTitle, settingsInWords } from "./fight.js";
import { oddsBar } from "./results.js";
import { changed, withUndo } from "./state.js";
import { button, heading } from "./widgets.js";

const MOST_PINS = 8;
/** A press that comes while the odds are being refined waits for them. */
let isWanted = false;

export function pinButton(job, board, infos) {
  const pin = () => {
    const settings = settingsInWords(board.fight, infos);
    const rules =
      house() || job.view.caption.rules.includes("house rules") ? ["under house rules"] : [];
    board.pins.push({
      key: Date.now(),
      fight: structuredClone(board.fight),
      measures: job.view.measures,
      title: fightTitle(board.fight),
      about: [...settings, ...rules].join(" · "),
    });
    changed();
  };
  if (isWanted && job.stage !== "stale" && job.stage !== "estimate") {
    isWanted = false;
    if (job.stage === "final" && job.view.measures) pin();
  }
  const press = () => {
    if (job.stage === "final") pin();
    else isWanted = true;
  };
  const disabled = job.stage === "faulty" || board.pins.length >= MOST_PINS;
  return (
    job.view?.measures &&
    button("Pin", press, { key: "pin", disabled, title: "Keep this result, to compare with" })
  );
}

/** "+3.2 points (2.9 to 3.5)" */
export function gainInWords(gain) {
  return gain && [h("b", null, `${gain.text} points`), gain.interval && ` (${gain.interval})`];
}

export function barWithFigures(measures, name) {
  const end = (side) =>
    h("b", { class: side, title: measures[`${side}_win`].interval }, measures[`${side}_win`].text);
  return h(
    "div.figured",
    null,
    name && h("span", null, name),
    end("red"),
    oddsBar(measures),
    end("blue"),
  );
}

export function pinnedList(job, board) {
  const row = (pin, at) => {
    const { name, version } = board.fight;
    const isSameFile = pin.fight.name === name;
    const restore = () =>
      withUndo("The pinned fight is back.", board, "fight", {
        ...structuredClone(pin.fight),
        ...(isSameFile && { version }),
      });
    const unpin = () => withUndo("Unpinned.", board, "pins", board.pins.toSpliced(at, 1));
    const { text, interval } = pin.measures.red_score;
    return h(
      "li",
      { key: pin.key },
      h(
        "div.heading",
        null,
        h("h3", null, pin.title),
        h(
          "div.actions",
          null,
          button("Go back to it", restore, { class: "link" }),
          button("Unpin", unpin, { class: "link" }),
        ),
      ),
      h("p.note", null, pin.about),
      barWithFigures(pin.measures),
      h(
        "p.gain",
        { "data-stage": job.stage },
        `Red scored ${text}${interval && ` (${interval})`}. `,
        job.gains?.[at] && ["Now: ", gainInWords(job.gains[at])],
      ),
    );
  };
  return (
    board.pins.length > 0 &&
    h("section", { key: "pins" }, heading("Pinned"), h("ul.pins", null, board.pins.map(row)))
  );
}
