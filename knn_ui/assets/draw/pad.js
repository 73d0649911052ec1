// The buttons under the pad. None of them waits for the server.

import { button, copy, element, mounted, on } from "../page.js";
import { listenForPen } from "../pen.js";
import { findCanvas } from "./canvas.js";
import { beginStroke, drawing, endStroke, extendStroke, replaceDrawing, undo } from "./drawing.js";
import { linkToDrawing, openLinkedDrawing } from "./link.js";

const CANVAS_CHECK = 50; // milliseconds; the canvas's script loads in its own time

let listeners = null;
const link = element("input", { readOnly: true, ariaLabel: "Link to this drawing" });
const linkNote = element("small", { role: "alert" });
const shared = element("div", { className: "shared", hidden: true }, link, linkNote);

export default function ({ parentElement, data }) {
  mounted(parentElement, () =>
    element(
      "div",
      { className: "pad-buttons" },
      button("Undo", undo),
      button("Clear", () => replaceDrawing([])),
      button("Example", () => showExample(data.examples), { ariaLabel: "Try an example" }),
      button("Share", share),
      shared,
    ),
  );
  listeners?.abort();
  listeners = new AbortController();
  const { signal } = listeners;
  listenForPen({ findCanvas, drawing, beginStroke, extendStroke, endStroke, undo }, signal);
  addEventListener("hashchange", openLinkedDrawing, { signal });
  const timer = setInterval(findCanvas, CANVAS_CHECK);
  signal.onabort = () => clearInterval(timer);
  openLinkedDrawing();
  return () => listeners.abort();
}

function showExample(examples) {
  const others = examples.filter((strokes) => String(strokes) !== String(drawing.strokes));
  replaceDrawing(others[Math.floor(Math.random() * others.length)], "example");
}

async function share() {
  link.value = linkToDrawing();
  shared.hidden = false;
  linkNote.textContent = (await copy(link))
    ? "Copied, with the drawing and the settings."
    : "Copy this link. It holds the drawing and the settings.";
}

for (const change of ["pen", "replaced", "reply"]) {
  on(change, () => {
    shared.hidden ||= link.value !== linkToDrawing();
  });
}
