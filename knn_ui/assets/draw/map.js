// The map of the stored digits. Python says where everything lies; this draws it and takes input.

import { button, element, gap, mounted, on } from "../page.js";
import { BYTES, toHex } from "./bitmaps.js";
import { Camera } from "./camera.js";
import { paintOwn, paintStored } from "./paint.js";
import { choose } from "./requests.js";

const HEAD = 5; // bytes before a record's bitmap: x and y in 16 bits each, and a colour's number
const FULL = 0xffff;
const REACH = 24; // pixels from a tap to the digit that it chooses
const CLOSE_ZOOM = 8;
const GLIDE = 0.3; // the share of the way to its place that the drawing travels in a frame
const ARRIVED = 1e-4;
const TRAIL = 12; // places
const RETRY = 3000; // milliseconds
const HELP = "Map of the stored digits. Arrow keys pan, + and - zoom, Enter chooses the middle.";

const [stored, own] = [element("canvas"), element("canvas")];
const surface = element("div", { className: "surface", tabIndex: 0, role: "application" });
const card = element("div", { className: "card", hidden: true });
const camera = new Camera(surface, () => repaint(true), chooseAt);
const state = { address: null, digits: [], taught: [], drawn: null, chosen: null, trail: [] };
const targets = { stored: [], own: [] }; // what a tap can choose
let gliding = null; // where the drawing is shown, on its way to its place
let isPaintDue = false;
let isStoredStale = true;

const controls = element(
  "div",
  { className: "controls" },
  button("+", () => camera.zoomBy(2), { ariaLabel: "Zoom in", title: "Zoom in" }),
  button("−", () => camera.zoomBy(0.5), { ariaLabel: "Zoom out", title: "Zoom out" }),
  button("◎", toggleCloseUp, { ariaLabel: "Close-up", title: "Close-up, or the whole map" }),
);
const panel = element("div", { className: "map" }, surface, controls, card);
surface.ariaLabel = HELP;
surface.append(stored, own);
new ResizeObserver(() => repaint(true)).observe(surface);

export default function ({ parentElement, data }) {
  mounted(parentElement, () => panel);
  if (data.address !== state.address) {
    state.address = data.address;
    load(data);
  }
  repaint(true); // the theme may have changed
}

async function load(data) {
  try {
    const response = await fetch(new URL(`.${data.address}`, document.baseURI));
    const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
    state.digits = parse(await new Response(unpacked).arrayBuffer(), data.colours);
    repaint(true);
  } catch {
    setTimeout(() => data.address === state.address && load(data), RETRY);
  }
}

function parse(buffer, colours) {
  const view = new DataView(buffer);
  const digits = [];
  for (let start = 0; start < buffer.byteLength; start += HEAD + BYTES) {
    digits.push({
      place: [view.getUint16(start) / FULL, view.getUint16(start + 2) / FULL],
      colour: colours[view.getUint8(start + 4)],
      bytes: new Uint8Array(buffer, start + HEAD, BYTES),
    });
  }
  return digits;
}

function repaint(withStored = false) {
  isStoredStale ||= withStored;
  if (!isPaintDue) requestAnimationFrame(paint);
  isPaintDue = true;
}

function paint() {
  isPaintDue = false;
  if (!surface.clientWidth) return;
  const { digits, taught, drawn, chosen, trail } = state;
  if (isStoredStale) targets.stored = paintStored(stored, camera, digits, drawn || chosen);
  isStoredStale = false;
  gliding = drawn && glideTo(drawn.place);
  const focus = chosen ?? (drawn && { ...drawn, place: gliding });
  targets.own = paintOwn(own, camera, { taught, focus, trail: chosen ? [] : trail });
  Object.assign(panel.dataset, {
    shown: targets.stored.length,
    taught: taught.length,
    place: drawn?.place ?? "",
  });
}

function glideTo(place) {
  if (!gliding || matchMedia("(prefers-reduced-motion)").matches) return place;
  if (gap(place, gliding) < ARRIVED) return place;
  repaint();
  return gliding.map((at, axis) => at + GLIDE * (place[axis] - at));
}

function toggleCloseUp() {
  const centre = (state.chosen ?? state.drawn)?.place ?? camera.centre;
  camera.look(centre, camera.zoom > 1 ? 1 : CLOSE_ZOOM);
}

function chooseAt(tap) {
  const far = ({ pixel }) => gap(pixel, tap);
  const nearest = (list, reach) =>
    list.filter((target) => far(target) < reach).sort((one, other) => far(one) - far(other))[0];
  const digit = (nearest(targets.own, REACH / 2) ?? nearest(targets.stored, REACH))?.digit;
  choose({ chosen: digit ? (digit.bits ?? toHex(digit.bytes)) : null });
}

function showCard(chosen) {
  card.hidden = !chosen;
  if (!chosen) return;
  card.innerHTML = chosen.card; // Python has escaped it
  card.append(button("×", () => choose({ chosen: null }), { ariaLabel: "Close" }));
  card.classList.toggle("above", camera.projection()(chosen.place)[1] > camera.middle[1]);
}

function keepInView(place) {
  const pixel = camera.projection()(place);
  if (pixel.some((at, axis) => at < 0 || at > camera.size[axis])) camera.look(place, camera.zoom);
}

on("reply", ({ digit, chosen, taught }) => {
  const wasDimmed = Boolean(state.drawn || state.chosen);
  const hasMoved = digit && String(digit.place) !== String(state.drawn?.place);
  if (!digit) state.trail = [];
  else if (hasMoved && state.drawn) state.trail = [...state.trail, state.drawn.place].slice(-TRAIL);
  if (hasMoved) keepInView(digit.place);
  Object.assign(state, { drawn: digit, chosen, taught: taught ?? state.taught });
  showCard(chosen);
  repaint(wasDimmed !== Boolean(digit || chosen));
});

on("replaced", () => {
  Object.assign(state, { trail: [], drawn: null });
  repaint(true);
});
