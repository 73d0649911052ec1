// Shows a figure that Python has drawn, with a handle on whatever can be dragged: by mouse, by
// finger, or with the arrow keys. A handle follows at once, and the figure as soon as it is redrawn.
import { button, clamp, element, on } from "../page.js";
import { addPoint, movePoint, moveQuery, ownPoints } from "./points.js";

const KEY_STEP = 0.015; // of the plane; Shift makes it several times as large
const SHIFTED = 4;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export const legend = element("p", { className: "legend" });
export const drawing = element("div", { className: "drawing", role: "img" });
const query = handle("The query", moveQuery);
const area = element("div", { className: "area", hidden: true, onpointerdown: press }, query);
export const plane = element("div", { className: "plane" }, drawing, area);

const pointHandles = [];
let dragged = null; // { pointer, handle }
let newest = null;

area.onpointermove = (event) => {
  if (event.pointerId === dragged?.pointer) dragged.handle.moveTo(placeOf(event));
};
area.onlostpointercapture = (event) => {
  if (event.pointerId !== dragged?.pointer) return;
  dragged = null;
  showQuery();
};

on("part", () => {
  [area.hidden, dragged, newest] = [true, null, null];
});

on("settings", () => {
  const points = ownPoints();
  while (pointHandles.length > points.length) pointHandles.pop().remove();
  points.forEach((point, number) => {
    pointHandles[number] ??= area.appendChild(
      handle(`Your point ${number + 1}`, (at) => movePoint(number, at)),
    );
    put(pointHandles[number], point);
  });
});

on("view", async ({ figure, outcome, isCurrent }) => {
  newest = figure;
  if (isCurrent && !dragged) showQuery();
  // Pictures are decoded before they go on the page, or each update would flicker.
  const next = element("div", { innerHTML: figure.svg });
  await Promise.allSettled([...next.querySelectorAll("image")].map((image) => image.decode()));
  if (figure !== newest) return;
  drawing.replaceChildren(...next.childNodes);
  drawing.ariaLabel = outcome;
  legend.replaceChildren(...figure.legend.map(legendEntry));
  area.hidden = !figure.handle;
  const [left, top, width, height] = (figure.box ?? []).map((share) => `${100 * share}%`);
  Object.assign(area.style, { left, top, width, height });
});

function legendEntry([meaning, mark]) {
  const entry = element("span", { innerHTML: mark });
  entry.append(meaning);
  return entry;
}

/** Where Python put it: in a regression, that is on the curve. */
function showQuery() {
  if (newest?.handle) put(query, newest.handle);
}

function handle(name, move) {
  const made = button("", null, { className: "handle", ariaLabel: `${name}: use the arrow keys` });
  made.moveTo = (at) => {
    put(made, at);
    move(made.at);
  };
  made.onkeydown = (event) => {
    if (!(event.key in ARROWS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const step = KEY_STEP * (event.shiftKey ? SHIFTED : 1);
    made.moveTo(made.at.map((share, axis) => share + step * ARROWS[event.key][axis]));
  };
  return made;
}

function put(one, [across, up]) {
  one.at = [clamp(across, 0, 1), clamp(up, 0, 1)];
  Object.assign(one.style, { left: `${100 * one.at[0]}%`, bottom: `${100 * one.at[1]}%` });
}

/** On a handle, it takes hold of that. Elsewhere it brings the query, or a new point, there. */
function press(event) {
  if (dragged || event.button !== 0) return;
  event.preventDefault();
  let taken = event.target;
  if (taken === area) {
    taken = pointHandles[addPoint(placeOf(event))] ?? query;
    taken.moveTo(placeOf(event));
  }
  dragged = { pointer: event.pointerId, handle: taken };
  area.setPointerCapture(event.pointerId);
  taken.focus({ preventScroll: true });
}

function placeOf({ clientX, clientY }) {
  const { left, bottom, width, height } = area.getBoundingClientRect();
  return [(clientX - left) / width, (bottom - clientY) / height];
}
