// What a job has found: odds, findings, charts, tables and files.

import { h } from "./dom.js";
import { changed, state } from "./state.js";
import { box, elsewhere, faultList, folded, labelled, menu } from "./widgets.js";

const address = (job, name, options = {}) =>
  `results/${job}/${name.split("/").map(encodeURIComponent).join("/")}?${new URLSearchParams(options)}`;

export function oddsBar(measures) {
  const parts = ["red_win", "draw", "timeout", "blue_win"].map((name) => [name, measures[name]]);
  const words = parts.map(([, own]) => `${own.label} ${own.text}`).join(", ");
  const part = ([name, own]) => h("span", { class: name, style: { flexGrow: own.ends[0] } });
  return h("div.bar", { role: "img", "aria-label": words, title: words }, parts.map(part));
}

function figure({ label, text, interval }, name) {
  return h(
    "div",
    { "data-measure": name },
    h("dt", null, label),
    h("dd", null, text),
    h("dd.interval", null, interval),
  );
}

/** One fight. It is dimmed while it is the answer to an earlier question. */
export function oddsPanel({ view, stage }) {
  if (!view?.measures) return null;
  const figures = (...names) => names.map((name) => figure(view.measures[name], name));
  const rest = ["draw", "timeout"].filter((name) => view.measures[name].ends[0] >= 0.0005);
  const method = view.report
    ? view.caption.method.replace("Exact.", "Worked out exactly.")
    : `A first estimate, from ${view.caption.method}`;
  const hasIntervals = view.measures.red_score.interval;
  return h(
    "div.odds",
    { key: "odds", "data-stage": stage },
    h(
      "dl.wins",
      { "aria-live": "polite", "aria-busy": stage !== "final" },
      figures("red_win", ...rest, "blue_win"),
    ),
    oddsBar(view.measures),
    h("dl.losses", null, figures("red_lost", "turns", "blue_lost")),
    h(
      "p.note.method",
      null,
      method,
      hasIntervals && " Ranges are 95% intervals.",
      stage === "estimate" && " Refining…",
    ),
  );
}

/** In a narrow window, this stays in sight while the sliders scroll. */
export function oddsStrip({ view, stage }) {
  return (
    view?.measures &&
    h(
      "div.strip",
      { "aria-hidden": true, "data-stage": stage },
      h("b.red", null, view.measures.red_win.text),
      oddsBar(view.measures),
      h("b.blue", null, view.measures.blue_win.text),
    )
  );
}

export function progressBar({ stage, progress }) {
  const isWaiting = stage === "stale" || stage === "estimate";
  return h("progress", {
    "aria-label": "Progress",
    value: progress || 0,
    class: !isWaiting && "idle",
  });
}

/** Faults, or else warnings. `own` is the file that the user has not seen the lines of. */
export function remarks({ faults, view, stage }, own) {
  const warnings = stage !== "faulty" && view?.warnings;
  const once = [...new Map(faults.map((fault) => [fault.message, fault])).values()];
  return [faultList(once, "fault", elsewhere(own)), faultList(warnings, "warning", elsewhere(own))];
}

export function table({ caption, rows, words, note }) {
  const cells = (tag, row) =>
    row.map((text, at) => h(tag, { class: at >= words && "figure" }, text));
  return h(
    "div.table",
    { tabindex: 0 },
    h(
      "table",
      null,
      caption && h("caption", null, caption),
      rows[0].some(Boolean) && h("thead", null, h("tr", null, cells("th", rows[0]))),
      h(
        "tbody",
        null,
        rows.slice(1).map((row) => h("tr", null, cells("td", row))),
      ),
    ),
    note && h("p.note", null, note),
  );
}

export const findings = (report) =>
  h(
    "ul.findings",
    null,
    report.findings.map((text) => h("li", null, text)),
  );

/** What the result rests on. The values are listed only when asked for: there may be hundreds. */
export function assumptions({ caption, report }) {
  const ontoggle = (event) => {
    state.showsAssumed = event.target.open;
    changed();
  };
  const lists = [
    ["Assumed values", report?.assumed],
    ["Readings", report?.readings],
  ];
  const filled = lists.filter(([, own]) => state.showsAssumed && own?.rows.length > 1);
  return folded(
    caption.assumptions,
    { key: "assumed", class: "note", open: state.showsAssumed ?? false, ontoggle },
    filled.map(([caption, own]) => table({ ...own, caption })),
  );
}

/** The `[look]` that draws charts as they are shown. */
export function lookEdits() {
  const { width, theme } = look();
  return { ...(width && { "look.width": width }), ...(theme && { "look.theme": theme }) };
}

function look() {
  const [width, theme] = [Number(state.look.width), state.look.theme];
  return { ...(width >= 60 && width <= 420 && { width }), ...(theme === "print" && { theme }) };
}

function lookFields() {
  const set = (key) => (value) => {
    state.look[key] = value;
    changed();
  };
  const widths = [
    ["", "Screen"],
    ["85", "One column, 85 mm"],
    ["120", "A5 page, 120 mm"],
    ["175", "Full page, 175 mm"],
  ];
  const { width, theme } = state.look;
  const isOther = !widths.some(([own]) => own === width);
  return h(
    "div.toolbar",
    null,
    labelled(
      "Print width",
      menu([...widths, [isOther ? width : "150", "Another width"]], width, set("width")),
    ),
    isOther &&
      labelled(
        "60 to 420 mm",
        box(width, (text) => set("width")(text || " "), { class: "number", inputmode: "decimal" }),
      ),
    labelled(
      "Ink",
      menu(
        [
          ["colour", "Colour"],
          ["print", "Black and white"],
        ],
        theme,
        set("theme"),
      ),
    ),
  );
}

function download({ job, view }, name, text, options) {
  const stem =
    view.caption.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.slice(0, 10) ?? [];
  const saveAs = [...stem, name.split("/").at(-1)].join("-");
  return h("a.button", { href: address(job, name, options), download: saveAs }, text);
}

export function charts({ job, view, stage }) {
  const one = ({ name, description }) => {
    const file = (ending) => `charts/${name}.${ending}`;
    // Its words would be too small to read if it only shrank.
    const narrow = address(job, file("svg"), { width: 95, ...look() });
    return h(
      "figure",
      { key: name, "data-stage": stage },
      h(
        "picture",
        null,
        h("source", { media: "(max-width: 560px)", srcset: narrow }),
        h("img", {
          src: address(job, file("svg"), look()),
          alt: description,
          class: look().width && "sized",
        }),
      ),
      h(
        "figcaption.actions",
        { inert: stage !== "final" },
        "Download this chart",
        ["pdf", "png", "svg"].map((ending) =>
          download({ job, view }, file(ending), ending.toUpperCase(), look()),
        ),
      ),
    );
  };
  return (
    view?.report?.charts.length > 0 &&
    h("div", { key: "charts" }, lookFields(), view.report.charts.map(one))
  );
}

export function dataFiles({ job, view, stage }) {
  return (
    view?.report &&
    h(
      "div.actions.files",
      { key: "files", inert: stage !== "final" },
      "Download the data",
      view.report.files.map((name) => download({ job, view }, name, name)),
    )
  );
}

/** One trial of a single fight, turn by turn. `holder.watching` is the outcome to look for. */
export function replay({ job, view, stage }, holder, noun) {
  const watch = (find) => {
    holder.watching = find;
    changed();
  };
  const wins = ["red_win", "blue_win"].filter((name) => view.measures[name].ends[0] >= 0.005);
  const choices = [
    ["typical", `Watch a typical ${noun}`],
    ...wins.map((name) => [name, `Watch ${name === "red_win" ? "Red" : "Blue"} win`]),
  ];
  const find = choices.some(([own]) => own === holder.watching) && holder.watching;
  const choice = ([own, text]) =>
    h(
      "button",
      {
        type: "button",
        "aria-pressed": own === find,
        onclick: () => watch(own === find ? null : own),
      },
      text,
    );
  const src = address(job, "replay.html", { find });
  const whenShown = (frame) =>
    document.activeElement.closest(".watch") && frame.scrollIntoView({ block: "nearest" });
  return h(
    "div.watch",
    { key: "watch" },
    h(
      "div.actions",
      null,
      choices.map(choice),
      find && download({ job, view }, "replay.html", "Download", { find }),
    ),
    find &&
      (stage === "final"
        ? h("iframe.replay", { key: src, title: `The ${noun}, turn by turn`, src, whenShown })
        : h("div.replay")),
  );
}
