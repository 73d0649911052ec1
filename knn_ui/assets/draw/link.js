// A link that carries the drawing: "#drawing=", then the strokes with "-" between them. Each
// coordinate is two base-36 digits. The part after "#" is never sent to a server.
import { drawing, replaceDrawing } from "./drawing.js";

const BASE = 36;
const OFFSET = 300; // a stroke may start on the pad and run off it, to negative coordinates
const LINK = /^#drawing=((?:[0-9a-z]{4})+(?:-(?:[0-9a-z]{4})+)*)$/;

export function linkToDrawing() {
  const encode = (value) => (value + OFFSET).toString(BASE).padStart(2, "0");
  const code = drawing.strokes.map((stroke) => stroke.flat().map(encode).join("")).join("-");
  const address = new URL(location.href);
  address.hash = code && `drawing=${code}`;
  return address.href;
}

/** Then the address forgets the drawing, so that a reload does not undo later strokes. */
export function openLinkedDrawing() {
  const code = LINK.exec(location.hash)?.[1];
  if (!code) return;
  const decode = (digits) => Number.parseInt(digits, BASE) - OFFSET;
  const toPoint = (digits) => [decode(digits.slice(0, 2)), decode(digits.slice(2))];
  replaceDrawing(code.split("-").map((stroke) => stroke.match(/..../g).map(toPoint)));
  history.replaceState(history.state, "", location.pathname + location.search);
}
