// Turns a mouse, a finger or a stylus on the pad into strokes. One pointer draws at a time.
import { findCanvas } from "./canvas.js";
import { beginStroke, drawing, endStroke, extendStroke, undo } from "./drawing.js";
import { clamp } from "./page.js";

const LEAST_STEP = 2; // pixels between the points that are kept
const RESTING = 12; // a touch that has strayed less than this may be a thumb or a palm

let pointer = null;

export function listenForPen(signal) {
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
  if (drawing.isPenDown) {
    if (!isResting(drawing.strokes.at(-1))) return;
    undo();
  }
  pointer = event.pointerId;
  findCanvas().setPointerCapture(pointer);
  beginStroke(pointOf(event));
}

function move(event) {
  if (!isThePen(event)) return;
  const point = pointOf(event);
  if (gap(point, drawing.strokes.at(-1).at(-1)) >= LEAST_STEP) extendStroke(point);
}

function up(event) {
  if (isThePen(event)) endStroke();
}

function keepFromCanvas(event) {
  if (!event.isTrusted || !isOnPad(event)) return;
  event.stopPropagation();
  if (event.cancelable) event.preventDefault();
}

function isThePen(event) {
  return drawing.isPenDown && event.pointerId === pointer && findCanvas();
}

function isOnPad(event) {
  return event.composedPath()[0] === findCanvas();
}

function isResting(stroke) {
  return stroke.every((point) => gap(point, stroke[0]) < RESTING);
}

function pointOf(event) {
  const { left, top, width } = findCanvas().getBoundingClientRect();
  const place = [event.clientX - left, event.clientY - top];
  return place.map((value) => Math.round(clamp(value, -width, 2 * width)));
}

function gap([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}
