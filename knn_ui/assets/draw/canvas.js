// Has streamlit-drawable-canvas draw the strokes. Left to itself, it would follow every finger, and
// could be cleared only by the server. So it gets no real input: it is sent the mouse events of one
// pen, and to redraw, its own reset button is pressed and the strokes are played again.

import { on } from "../page.js";
import { drawing } from "./drawing.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(".dc-toolbar { display: none !important; } .dc-canvas { outline: none; }");

let canvas = null;
let redraw = null; // the timer of a redraw that is under way
let lastPoint = null; // of the stroke that the canvas is drawing

/** The canvas's element. A new one, as after a visit to another page, is given the strokes. */
export function findCanvas() {
  if (canvas?.isConnected) return canvas;
  const host = document.querySelector(".st-key-pad [data-testid=stBidiComponentIsolated]");
  canvas = host?.shadowRoot?.querySelector(".upper-canvas") ?? null;
  if (canvas) {
    host.shadowRoot.adoptedStyleSheets.push(sheet);
    host.dataset.ready = ""; // it is hidden until now, as earlier strokes would not be heard
    lastPoint = null;
    playSoon();
  }
  return canvas;
}

on("pen", (point) => {
  if (!canvas || redraw) return;
  if (point) penTo(point);
  else penUp();
});

on("replaced", () => {
  if (!canvas?.isConnected) return;
  penUp();
  playSoon();
});

/** The canvas finishes a stroke, and a reset, only after the current task. */
function playSoon() {
  clearTimeout(redraw);
  redraw = setTimeout(() => {
    canvas?.getRootNode().querySelector(".dc-toolbar [title^=Reset]")?.click();
    redraw = setTimeout(play);
  });
}

function play() {
  redraw = null;
  if (!canvas?.isConnected) return;
  for (const stroke of drawing.strokes) {
    penUp();
    stroke.forEach(penTo);
  }
  if (!drawing.isPenDown) penUp();
}

function penTo(point) {
  send(lastPoint ? "mousemove" : "mousedown", point);
  lastPoint = point;
}

function penUp() {
  if (lastPoint) send("mouseup", lastPoint);
  lastPoint = null;
}

function send(type, [x, y]) {
  const { left, top } = canvas.getBoundingClientRect();
  const place = { clientX: Math.round(left + x), clientY: Math.round(top + y) };
  canvas.dispatchEvent(new MouseEvent(type, { ...place, bubbles: true, composed: true }));
}
