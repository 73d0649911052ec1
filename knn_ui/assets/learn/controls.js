// A part's sliders and buttons, as knn_ui/lessons/controls.py describes them.
import { button, element } from "../page.js";
import { place, set, wordOf } from "./place.js";
import { pointsControl } from "./points.js";

const BUILDERS = { slider, choice, points: pointsControl };

/** Each has an element, and an `update` that makes it show the current settings. */
export function buildControls(controls) {
  return controls
    .filter((control) => control.kind in BUILDERS)
    .map((control) => {
      const { root, update } = BUILDERS[control.kind](control);
      root.dataset.key = control.key;
      const showIfWanted = () => {
        root.hidden = !isWanted(control);
        update();
      };
      return { root, update: showIfWanted };
    });
}

function isWanted({ onlyIf }) {
  if (!onlyIf) return true;
  const [key, word] = onlyIf;
  return wordOf(place.part.controls.find((other) => other.key === key)) === word;
}

function slider(control) {
  const { key, label, options } = control;
  const input = element("input", { type: "range", max: options.length - 1, ariaLabel: label });
  input.oninput = () => set({ [key]: options[input.value] });
  const value = element("b");
  const root = element("label", { className: "control" }, element("span", {}, label), input, value);
  const update = () => {
    input.value = options.indexOf(wordOf(control));
    input.ariaValueText = value.textContent = Number(wordOf(control)).toLocaleString("en");
  };
  return { root, update };
}

function choice(control) {
  const { key, label, options } = control;
  const buttons = options.map((option) => button(option, () => set({ [key]: option })));
  const group = element("div", { role: "group", ariaLabel: label }, ...buttons);
  const root = element("div", { className: "control" }, element("span", {}, label), group);
  const update = () => {
    for (const one of buttons) one.ariaPressed = String(one.textContent === wordOf(control));
  };
  return { root, update };
}
