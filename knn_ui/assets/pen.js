// Turns a mouse, a finger or a stylus on a pad into strokes. One pointer draws at a time.
import { clamp, gap } from "./page.js";

const LEAST_STEP = 2; // pixels between the points that are kept
const RESTING = 12; // a touch that has strayed less than this may be a thumb or a palm

let pad = null;
let pointer = null;

/** A pad has `findCanvas`, a `drawing` with `strokes` and `isPenDown`, and ways to change that:
 * `beginStroke`, `extendStroke`, `endStroke` and `undo`. A page has one pad at most. */
export function listenForPen(ownPad, signal) {
  pad = ownPad;
  const options = { capture: true, passive: false, signal };
  addEventListener("pointerdown", down, options);
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", up, options);
  addEventListener("pointercancel", up, options);
  for (const type of ["touchstart", "touchmove", "mousedown", "mousemove", "mouseup"]) {
    addEventListener(type, keepFromCanvas, options);
  }
}

function down(event) {
  if (!isOnPad(event) || event.button !== 0) return;
  event.preventDefault();
  if (pad.drawing.isPenDown) {
    if (!isResting(pad.drawing.strokes.at(-1))) return;
    pad.undo();
  }
  pointer = event.pointerId;
  pad.findCanvas().setPointerCapture(pointer);
  pad.beginStroke(pointOf(event));
}

function move(event) {
  if (!isThePen(event)) return;
  const point = pointOf(event);
  if (gap(point, pad.drawing.strokes.at(-1).at(-1)) >= LEAST_STEP) pad.extendStroke(point);
}

function up(event) {
  if (isThePen(event)) pad.endStroke();
}

function keepFromCanvas(event) {
  if (!event.isTrusted || !isOnPad(event)) return;
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}

function isThePen(event) {
  return pad.drawing.isPenDown && event.pointerId === pointer && pad.findCanvas();
}

function isOnPad(event) {
  return event.composedPath()[0] === pad.findCanvas();
}

function isResting(stroke) {
  return stroke.every((point) => gap(point, stroke[0]) < RESTING);
}

function pointOf(event) {
  const { left, top, width } = pad.findCanvas().getBoundingClientRect();
  const place = [event.clientX - left, event.clientY - top];
  return place.map((value) => Math.round(clamp(value, -width, 2 * width)));
}
