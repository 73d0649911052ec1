// The Learn page: the way through the course, and the part on screen. knn_ui/lessons/course.py
// describes the parts.
import { announce, button, element, mounted, on } from "../page.js";
import { buildControls } from "./controls.js";
import { goTo, place, set, start } from "./place.js";
import { drawing, legend, plane } from "./plane.js";
import { saveSlide } from "./slide.js";

const box = (className, ...children) => element("div", { className }, ...children);

const contents = element("select", { ariaLabel: "Part", onchange: () => step(0) });
const previous = button("Previous", () => step(-1));
const next = button("Next", () => step(1));
const route = element("small");
const words = element("p", { className: "words" });
const question = element("div", { className: "question-box", ariaLive: "polite" });
const mainControl = box("main-control");
const otherControls = box("other-controls");
const outcome = element("div", { className: "outcome", role: "status" });
const toTry = element("p");
const more = box("more");
const waiting = element("p", { className: "waiting" }, "Waiting for the server. Nothing is lost.");
const actions = box(
  "actions",
  button("Save the figure", () => saveSlide(place.part.title, drawing, legend)),
  button("Start over", () => reset({})),
);
const course = box(
  "course",
  element("nav", {}, previous, contents, next, route),
  actions,
  box("picture", legend, plane, waiting),
  box("panel", question, mainControl, outcome, words, otherControls, toTry, more),
);

let parts = [];
let controls = [];
let listeners = null;

export default function ({ parentElement, data }) {
  mounted(parentElement, () => {
    parts = Object.values(data.contents).flat();
    contents.replaceChildren(...Object.entries(data.contents).map(routeOptions));
    listeners?.abort();
    listeners = new AbortController();
    start(parts, listeners.signal);
    return course;
  });
  return () => {
    listeners.abort();
    announce("left");
  };
}

function routeOptions([label, own]) {
  const name = (part) => `${parts.indexOf(part) + 1}. ${part.title}`;
  return element("optgroup", { label }, ...own.map((part) => new Option(name(part))));
}

function step(by) {
  goTo(parts[contents.selectedIndex + by]);
}

on("part", () => {
  const { part } = place;
  contents.selectedIndex = parts.indexOf(part);
  previous.disabled = part === parts[0];
  next.disabled = part === parts.at(-1);
  route.textContent = `${part.lesson} · ${contents.selectedOptions[0].parentElement.label}`;
  toTry.replaceChildren(element("b", {}, "Try this: "), part.toTry);
  controls = buildControls(part.controls);
  mainControl.replaceChildren(controls[0].root);
  otherControls.replaceChildren(...controls.slice(1).map(({ root }) => root));
  course.dataset.state = "entering";
});

on("settings", () => {
  for (const control of controls) control.update();
  showQuestion(place.part.question);
});

on("late", () => {
  course.dataset.state = "late";
});

on("view", (view) => {
  course.dataset.state = view.isCurrent ? "shown" : "following";
  outcome.textContent = view.outcome;
  more.innerHTML = view.more; // Python has escaped it
});

function showQuestion(asked) {
  const guess = asked?.options.find((option) => option === place.settings.guess);
  const shown = `${place.part.title}:${guess}`;
  if (question.dataset.shown === shown) return; // a screen reader would read it again
  question.dataset.shown = shown;
  question.hidden = !asked;
  words.textContent = guess ? `${place.part.words} ${asked.afterwards}` : place.part.words;
  if (guess) {
    const miss = `You said “${guess}”. It is “${asked.answer}”. `;
    const lead = element("b", {}, guess === asked.answer ? `“${guess}” is right. ` : miss);
    question.replaceChildren(element("p", {}, lead, asked.because));
  } else if (asked) {
    const choose = (option) => button(option, () => reset({ ...asked.then, guess: option }));
    const lead = element("b", {}, "Predict: ");
    const options = box("actions", ...asked.options.map(choose));
    question.replaceChildren(element("p", {}, lead, asked.words), options);
  }
}

/** Back to the opening view, but for these settings and the visitor's own points. */
function reset(settings) {
  const { points, ...others } = place.settings;
  const cleared = Object.fromEntries(Object.keys(others).map((key) => [key, ""]));
  set({ ...cleared, ...settings });
}
