// The query and the visitor's own points, as settings. A place is [across, up], each from 0 to 1.
import { button, clamp, element } from "../page.js";
import { place, set } from "./place.js";

const POINT = /([\d.]+)_([\d.]+)_(\d)/g;
const DECIMALS = 3;

let adding = null; // the class that a press on the plane adds, or null to move the query
let removed = ""; // the points from before "Remove all"

const toWord = (numbers) => numbers.map((n) => Number(n.toFixed(DECIMALS))).join("_");
const inside = (at) => at.map((share) => clamp(share, 0, 1));
const control = () => place.part.controls.find(({ kind }) => kind === "points");
const save = (points) => set({ points: points.map(toWord).join("-") });

/** Each is a place, and then a class number. */
export function ownPoints() {
  const word = (control() && place.settings.points) ?? "";
  return [...word.matchAll(POINT)].map((found) => found.slice(1).map(Number));
}

export function moveQuery(at) {
  set({ query: toWord(inside(at)) });
}

export function movePoint(number, at) {
  const points = ownPoints();
  save(points.with(number, [...inside(at), points[number][2]]));
}

/** Gives the new point's number, or null if a press is to move the query. */
export function addPoint(at) {
  const points = ownPoints();
  if (!control() || adding === null || points.length >= control().most) return null;
  save([...points, [...inside(at), adding]]);
  return points.length;
}

export function pointsControl({ names, most }) {
  const tools = [null, ...names.keys()];
  const choices = tools.map((tool) =>
    button(names[tool] ?? "the query", () => {
      adding = tool;
      update();
    }),
  );
  const add = button("Add one", () => addPoint([1 / 2, 1 / 2]));
  const undo = button("Undo", undoPoint);
  const clear = button("Remove all", removeAll);
  const full = element("small", {}, `${most} is the most.`);
  const group = element("div", { role: "group", ariaLabel: "A press places" }, ...choices);
  group.append(element("div", {}, add, undo, clear, full));
  const root = element("div", { className: "control" }, element("span", {}, "Place"), group);

  function update() {
    const count = ownPoints().length;
    for (const [n, one] of choices.entries()) one.ariaPressed = String(tools[n] === adding);
    add.hidden = adding === null;
    undo.hidden = !count && !removed;
    clear.hidden = !count;
    full.hidden = count < most;
  }
  return { root, update };
}

function removeAll() {
  removed = place.settings.points;
  save([]);
}

function undoPoint() {
  const before = removed;
  removed = "";
  if (ownPoints().length) save(ownPoints().slice(0, -1));
  else set({ points: before });
}
