// One path as a slider, a menu or a box.

import { titleCase, typed } from "./documents.js";
import { h } from "./dom.js";
import { box, button, folded, menu } from "./widgets.js";

const WORDS = { true: "Yes", false: "No" };

/** `given` is undefined if the path is left as usual. `extra` goes beside the name. */
export function control(info, given, set, { name = info.label, axis, extra, below } = {}) {
  const { path, label, about, words, usual, slider } = info;
  const id = `path-${path}`;
  const shown = typeof given === "object" ? JSON.stringify(given) : given;
  const enter = (text) => set(typed(text));
  const options = [...new Set([...(usual ? [] : [""]), ...words, String(shown ?? usual)])];
  const option = (word) => [word, word ? (WORDS[word] ?? titleCase(word)) : "As usual"];
  const field = words.length
    ? menu(options.map(option), shown ?? usual, enter, { id, "aria-label": label })
    : box(shown, enter, { id, "aria-label": label, placeholder: usual, class: slider && "number" });
  const range =
    slider &&
    h("input", {
      type: "range",
      min: Math.min(slider.least, Number(given) || Infinity),
      step: slider.step,
      max: Math.max(slider.most, Number(given) || -Infinity),
      "aria-label": `${label} slider`,
      value: typeof given === "number" ? given : slider.usual,
      oninput: (event) => set(Number(event.target.value)),
    });
  const canSweep = axis && (words.length > 1 || slider);
  const isMoved = given !== undefined && String(given) !== usual && !path.endsWith(".type");
  return h(
    "div.control",
    { key: path, class: path.endsWith(".type") ? "troops" : isMoved && "moved" },
    h("div.name", null, h("label", { for: id, title: about }, name), extra),
    range,
    field,
    canSweep &&
      button("Chart", axis.toggle, {
        class: "axis",
        "aria-pressed": axis.isOn,
        "aria-label": `Chart ${label}`,
        title: "Draw the odds at each value of this",
      }),
    below,
  );
}

/** The controls of one side, or with no `side` those of the whole fight. The rarer are folded. */
export function controlGroup(all, side, draw) {
  const sideOf = (path) => ["red", "blue"].find((own) => path.startsWith(`${own}.`));
  const own = all.filter((info) => sideOf(info.path) === side);
  const one = (info) => draw(info, side ? titleCase(info.path.split(".").at(-1)) : info.label);
  const rare = own.filter((info) => !info.is_main);
  return [
    own.filter((info) => info.is_main).map(one),
    rare.length > 0 && folded("More", { class: "more" }, rare.map(one)),
  ];
}
