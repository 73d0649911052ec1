// The strokes on the pad, and what Undo goes back to. The tab keeps them, so neither a reload nor
// a new server session loses any. A stroke is a list of [x, y] in the pad's pixels.
import { announce, recall, store } from "../page.js";

const KEY = "knn-digits.drawing";
const UNDO_STEPS = 30;

// `source` is "example" or "pictures" while one of those stands in for the visitor's own strokes.
export const drawing = { strokes: [], source: "", past: [], ...recall(KEY), isPenDown: false };

export function beginStroke(point) {
  // Pictures are no step of their own: one Undo leads back to the drawing from before them.
  if (drawing.source !== "pictures") remember();
  Object.assign(drawing, { strokes: [...drawing.strokes, [point]], source: "", isPenDown: true });
  announce("pen", point);
}

export function extendStroke(point) {
  drawing.strokes.at(-1).push(point);
  announce("pen", point);
}

export function endStroke() {
  drawing.isPenDown = false;
  store(KEY, drawing);
  announce("pen");
}

export function replaceDrawing(strokes, source = "") {
  const changesNothing = !strokes.length && !drawing.strokes.length && !source;
  if (drawing.source !== "pictures" && !changesNothing) remember();
  show({ strokes, source });
}

export function undo() {
  show(drawing.past.pop() ?? { strokes: drawing.strokes.slice(0, -1), source: "" });
}

function remember() {
  const { strokes, source, past } = drawing;
  drawing.past = [...past, { strokes, source }].slice(-UNDO_STEPS);
}

function show({ strokes, source }) {
  Object.assign(drawing, { strokes, source, isPenDown: false });
  store(KEY, drawing);
  announce("replaced");
}
