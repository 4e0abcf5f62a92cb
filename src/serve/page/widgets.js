// Small parts that every screen uses.

import { h } from "./dom.js";

export function button(text, onclick, props) {
  return h("button", { type: "button", onclick, ...props }, text);
}

/** Each option is `[value, text]`, or `[heading, options]`. */
export function menu(options, value, choose, props) {
  const option = ([own, text]) =>
    Array.isArray(text)
      ? text.length > 0 && h("optgroup", { label: own }, text.map(option))
      : h("option", { value: own }, text);
  const onchange = (event) => choose(event.target.value);
  return h("select", { value, onchange, ...props }, options.map(option));
}

export function box(value, enter, props) {
  const oninput = (event) => enter(event.target.value);
  return h("input", {
    type: "text",
    spellcheck: "false",
    autocomplete: "off",
    value,
    oninput,
    ...props,
  });
}

/** One that is read only once it is left, or at Enter. */
export function slowBox(start, enter, props) {
  const onchange = (event) => enter(event.target.value);
  return h("input", { type: "text", spellcheck: "false", start, onchange, ...props });
}

export function labelled(text, field) {
  return h("label.field", null, h("span", null, text), field);
}

export function heading(text, ...actions) {
  return h("div.heading", null, h("h2", null, text), h("div.actions", null, actions));
}

export function folded(summary, props, ...content) {
  return h("details", props, h("summary", null, summary), content);
}

/** Messages put what the user typed between backticks. */
export function sentence(text) {
  const parts = text.replace(/^./, (first) => first.toUpperCase()).split("`");
  return parts.map((part, at) => (at % 2 ? h("code", null, part) : part));
}

/** `where` gives a fault's place in words, or a button that goes there. */
export function faultList(faults, kind = "fault", where = () => null) {
  const item = (fault) =>
    h(
      "li",
      null,
      where(fault),
      sentence(fault.message),
      ".",
      fault.help && h("span.help", null, sentence(fault.help)),
    );
  const role = kind === "fault" ? "alert" : null;
  return faults?.length > 0 && h("ul", { key: kind, class: kind, role }, faults.map(item));
}

/** For a fault in any file but `own`. */
export const elsewhere =
  (own) =>
  ({ file, line, cell }) =>
    file && file !== own && h("b", null, `${file}, ${cell ? `cell ${cell}` : `line ${line}`}: `);

/** When a modifier counts, and how often. */
export function terms({ when, per }) {
  return [per && `× ${per}`, when && `when ${when}`].filter(Boolean).join(", ");
}

export function sourceBadge(source) {
  const meanings = {
    printed: "The authors' own",
    reading: "Sandtable's choice, where the text is unclear",
    assumed: "Sandtable's guess, where the text is silent or lost",
    user: "Yours",
  };
  return h(
    "span.badge",
    { class: source, title: meanings[source] },
    source === "user" ? "yours" : source,
  );
}

/** A text with numbered lines. Faults with a `line` are marked there. */
export function editor({ label, text, enter, faults = [], least = 6 }) {
  const lines = text.split("\n");
  const count = Math.max(lines.length, least);
  const marked = new Set(faults.map((fault) => fault.line));
  const goTo = (line) => (event) => {
    const area = event.target.closest(".editor").querySelector("textarea");
    const start = lines.slice(0, line - 1).reduce((sum, own) => sum + own.length + 1, 0);
    area.focus();
    area.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  };
  const number = (_, at) => h("div", { class: marked.has(at + 1) && "marked" }, at + 1);
  const where = ({ line, place }) =>
    line ? button(`Line ${line}`, goTo(line), { class: "link" }) : place;
  const oninput = (event) => enter(event.target.value);
  return h(
    "div.editor",
    { key: label },
    h(
      "div.sheet",
      null,
      h("div.lines", { "aria-hidden": true }, Array.from({ length: count }, number)),
      h("textarea", {
        "aria-label": label,
        value: text,
        rows: count + 1,
        wrap: "off",
        spellcheck: "false",
        oninput,
      }),
    ),
    faultList(faults, "fault", where),
  );
}

/** Faults for an editor that shows `file` from its line `first`. */
export function within(faults, file, first = 1) {
  const moved = (fault) =>
    fault.file === file && fault.line >= first
      ? { ...fault, line: fault.line - first + 1 }
      : { ...fault, line: null, place: elsewhere(null)(fault) };
  return faults.map(moved);
}
