// One army list: rows to edit, and its price and legality.

import { post, query } from "./api.js";
import { ask, askToSave } from "./dialogs.js";
import { edit, folderFiles, freeName, titleCase, typed, underRules } from "./documents.js";
import { h } from "./dom.js";
import { redraw, withUndo } from "./state.js";
import { box, button, elsewhere, faultList, labelled, menu } from "./widgets.js";

/** The server writes a row to a line, under `units = [`. */
const FIRST_LINE = 2;

function naming(list) {
  const rules = underRules();
  return {
    ...rules,
    files: [list, ...rules.files].filter((file) => typeof file === "object"),
    list: list.name ?? list,
  };
}

/** Gives its `card`, and whether it `isSound` enough to fight. */
export function armyList(side, game, battle, { points, budget }, settings) {
  const [path, name] = [`${side}.units`, titleCase(side)];
  const rows = battle.edits[path];
  const file = { name: `${side} list.toml`, edits: { units: rows } };
  const asked = query(`bill ${side} ${game.name}`, "bill", {
    ...naming(file),
    points: points || null,
    budget: budget.trim() || null,
  });
  const bill = asked.faults.length === 0 ? asked.data?.bill : null;
  const setRows = (rows) => edit(battle, { [path]: rows });
  const replace = (text, rows) => withUndo(text, battle.edits, path, rows);
  const used = [
    ...new Set([
      "name",
      "type",
      "stands",
      "count",
      ...rows.flatMap(Object.keys),
      ...(battle.columns?.[side] ?? []),
    ]),
  ];
  const isAt = (at) => (own) =>
    own.line === at + FIRST_LINE && (own.file ?? file.name) === file.name;
  const row = (unit, at) => {
    const cell = (column) => {
      const enter = (text) => {
        const { [column]: _, ...rest } = unit;
        setRows(rows.with(at, text === "" ? rest : { ...unit, [column]: typed(text) }));
      };
      const props = { "aria-label": `${name} row ${at + 1}, ${column}` };
      const types = [...new Set([...game.types, "officer", unit.type ?? ""])].map((own) => [
        own,
        titleCase(own),
      ]);
      return h(
        "td",
        { class: column, "data-column": titleCase(column) },
        column === "type"
          ? menu(types, unit.type, enter, props)
          : box(unit[column], enter, {
              ...props,
              placeholder: { stands: "usual", count: "1" }[column],
            }),
      );
    };
    const faults = asked.faults.filter(isAt(at));
    const remove = () => replace("The row is removed.", rows.toSpliced(at, 1));
    return [
      h(
        "tr",
        { key: at },
        used.map(cell),
        h("td.figure.points", { "data-column": "Points" }, bill?.lines.find(isAt(at))?.points),
        h(
          "td",
          null,
          button("×", remove, { class: "link", "aria-label": `Remove ${name} row ${at + 1}` }),
        ),
      ),
      faults.length > 0 &&
        h(
          "tr.remark",
          { key: `fault ${at}` },
          h("td", { colspan: used.length + 2 }, faultList(faults)),
        ),
    ];
  };
  const addColumn = (column) => {
    battle.columns = { ...battle.columns, [side]: [...(battle.columns?.[side] ?? []), column] };
    setRows(rows);
  };
  const spare = game.columns
    .filter((column) => !used.includes(column))
    .map((column) => [column, titleCase(column)]);
  const extras = bill ? bill.lines.filter((line) => !line.line && line.points) : [];
  const save = () =>
    askToSave(`Save ${name}'s list`, [
      { name: freeName(`${side}-army`, ".csv"), text: asked.data.csv },
    ]);
  const isSound = asked.faults.length === 0 && Boolean(asked.data);
  const card = h(
    "section.card",
    { key: side, class: side, "aria-label": `${name}'s army` },
    h(
      "div.heading",
      null,
      h("h2", null, name),
      bill &&
        h(
          "p.total",
          { "aria-live": "polite" },
          h("b", null, `${bill.total} points`),
          h(
            "span.badge",
            { class: bill.broken.length ? "illegal" : "legal" },
            bill.broken.length ? "not legal" : "legal",
          ),
        ),
    ),
    h(
      "div.table",
      null,
      h(
        "table.list",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            used.map((column) => h("th", null, titleCase(column))),
            h("th.figure", null, points && "Points"),
            h("td"),
          ),
        ),
        h("tbody", null, rows.map(row)),
      ),
    ),
    extras.map((line) =>
      h(
        "p.note.extra",
        null,
        `${titleCase(line.name)}, ${line.extras.join(", ")}: `,
        h("b", null, line.points),
      ),
    ),
    faultList(
      asked.faults.filter((fault) => !rows.some((_, at) => isAt(at)(fault))),
      "fault",
      elsewhere(file.name),
    ),
    faultList(
      [
        ...(bill ? bill.broken : []).map((own) => ({ message: own.replace(/\.$/, "") })),
        ...(isSound ? asked.data.warnings : []),
      ],
      "warning",
    ),
    h(
      "div.actions",
      null,
      button("Add a unit", () => setRows([...rows, { type: rows.at(-1)?.type ?? game.types[0] }])),
      menu([["", "Add a column"], ...spare], "", addColumn, {
        "aria-label": `Add a column to ${name}'s list`,
        class: "as-button",
      }),
      button("Paste or open…", () => askForList(name, game, replace)),
      button("Save list…", save, { disabled: !isSound || asked.isStale }),
    ),
    h("div.commanders", null, settings),
  );
  return { card, isSound };
}

/** A file's bytes as base 64. */
function encoded(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result?.split(",").at(-1) ?? "");
    reader.readAsDataURL(file);
  });
}

function askForList(name, game, replace) {
  const fields = (own) => {
    const choose = (change) => {
      Object.assign(own, { text: "", saved: "", upload: null }, change);
      redraw();
    };
    const saved = folderFiles()
      .filter((file) => file.kind === "list")
      .map((file) => [file.name, file.name]);
    const placeholder = `name, type, count\nFirst Foot, ${game.types[0]}, 2\n\n…or cells copied from a spreadsheet`;
    return [
      labelled(
        "Paste it, with its row of headings",
        h("textarea", {
          rows: 8,
          wrap: "off",
          autofocus: true,
          placeholder,
          value: own.text,
          oninput: (event) => choose({ text: event.target.value }),
        }),
      ),
      saved.length > 0 &&
        labelled(
          "or open one in this folder",
          menu([["", "Choose…"], ...saved], own.saved, (saved) => choose({ saved })),
        ),
      labelled(
        "or one from elsewhere: CSV, Excel, ODS or Markdown",
        h("input", {
          type: "file",
          onchange: (event) => choose({ upload: event.target.files[0] }),
        }),
      ),
    ];
  };
  const submit = async ({ text, saved, upload }) => {
    const list = upload
      ? { name: upload.name, upload: await encoded(upload) }
      : saved || { name: "pasted list.txt", text };
    const { rows, warnings, faults } = await post("list", naming(list));
    if (faults)
      return faults.map((own) =>
        own.file === "pasted list.txt" ? { ...own, file: "What you pasted" } : own,
      );
    const plain = (row) =>
      Object.entries(row).map(([key, value]) => [
        key,
        typeof value === "string" ? (typed(value) ?? "") : value,
      ]);
    const said = warnings.map((own) => ` Note: ${own.message}.`).join("");
    replace(
      `${name} has the new list.${said}`,
      rows.map((row) => Object.fromEntries(plain(row))),
    );
  };
  ask({ title: `${name}'s list`, action: "Use this list", fields, submit, text: "", saved: "" });
}
