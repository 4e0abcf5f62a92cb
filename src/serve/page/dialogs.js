// A question that must be answered first; above all, what to call a file.

import { post } from "./api.js";
import { house } from "./documents.js";
import { h } from "./dom.js";
import { changed, notify, passing, redraw, state } from "./state.js";
import { box, button, elsewhere, faultList, labelled } from "./widgets.js";

/** `fields` draws it, and `submit` returns any faults. Both are given its own passing state. */
export function ask({ title, action, fields, submit, ...own }) {
  passing.dialog = { title, action, fields, submit, own, faults: [] };
  redraw();
}

export function dialog() {
  if (!passing.dialog) return null;
  const { title, action, fields, submit, own, faults } = passing.dialog;
  const onclose = () => {
    passing.dialog = null;
    redraw();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    const [element, asked] = [event.target.closest("dialog"), passing.dialog];
    asked.faults = (await submit(own)) ?? [];
    if (asked.faults.length === 0) element.close();
    redraw();
  };
  const whenShown = (element) => queueMicrotask(() => element.showModal());
  return h(
    "dialog",
    { "aria-label": title, onclose, whenShown },
    h(
      "form",
      { onsubmit },
      h("h2", null, title),
      fields(own),
      faultList(faults, "fault", elsewhere(null)),
      h(
        "div.actions",
        null,
        button("Cancel", (event) => event.target.closest("dialog").close()),
        h("button.primary", null, action),
      ),
    ),
  );
}

/** Saves the first file under a name that the user gives, and the others that it needs. */
export function askToSave(title, [first, ...others], whenSaved = () => {}) {
  // Its folder stays, since the names inside it start from there.
  const [, folder, name, ending] = first.name.match(/^(.*\/|)(.*?(\.[^.]*|))$/);
  const fields = (own) => [
    labelled(
      `File name, in ${folder || "this folder"}`,
      box(own.name, (text) => (own.name = text), { autofocus: true }),
    ),
    others.length > 0 &&
      h(
        "p.note",
        null,
        `It needs these too, so they are saved with it: ${others.map((file) => file.name).join(", ")}.`,
      ),
  ];
  const submit = async (own) => {
    const given = own.name.trim();
    if (/[/\\]/.test(given) || !given) return [{ message: "give a name alone, with no folder" }];
    const name =
      folder + (given.toLowerCase().endsWith(ending.toLowerCase()) ? given : given + ending);
    const version = name === first.name ? first.version : null;
    const files = [{ ...first, name, version }, ...others];
    const reply = await post("save", { files });
    if (reply.faults) return reply.faults;
    const rules = files.findIndex((file, at) => (at ? file : first).name === house()?.[0].name);
    if (rules >= 0) {
      delete state.houses[state.game];
      state.game = reply.files[rules].name;
    }
    notify(`Saved ${name}.${(await whenSaved(reply.files[0])) ?? ""}`);
    changed();
  };
  ask({ title, action: "Save", fields, submit, name });
}

/** What to say once an experiment is saved. */
export const howToRepeat = ({ name }) =>
  ` To repeat it: \`sandtable run ${/^[\w./-]+$/.test(name) ? name : `"${name}"`}\``;
