// Asks Python about whatever the browser holds; knn_ui/draw/request.py describes a request.
// A request is repeated until it is answered, so a lost connection or a new session loses nothing.

import { announce, on } from "../page.js";
import { drawing, replaceDrawing, undo } from "./drawing.js";
import { taught } from "./taught.js";

const RETRY = 1200; // milliseconds without a reply
const REST = 1000; // after the pen lifts, before the drawing is taken to be finished

const choices = { pick: null, newest: 0, chosen: null, why: false, export: [], sheet: "" };
let send = null;
let latest = null; // the last request
let isAnswered = true;
let isDue = false; // the pen has moved since the last request
let earliest = 0; // the time before which the server wants no live request
let serverHas = ""; // the version of the taught examples
let pictures = "";
const timers = {};

/** Gives a way to send requests, or null on leaving the page. */
export function connect(sender) {
  send = sender;
}

export function receive(reply) {
  if (reply.pictures !== pictures || (!pictures && drawing.source === "pictures")) {
    const isNew = (id) => !pictures.includes(id);
    choices.newest = Math.max(0, reply.pictures.split(" ").findIndex(isNew));
    pictures = reply.pictures;
    if (pictures) replaceDrawing([], "pictures");
    else if (drawing.source === "pictures") undo();
  }
  if (reply.id !== latest?.id) {
    if (isAnswered || !reply.id) ask(); // a session that has not heard from us
    return;
  }
  serverHas = reply.taught_version;
  if (serverHas !== latest.taught_version) {
    ask(latest.pen);
    return;
  }
  isAnswered = true;
  clearTimeout(timers.retry);
  earliest = performance.now() + reply.pause;
  announce("reply", reply);
  if (isDue) askSoon();
  else if (reply.is_doubted && latest.pen === "up") later("next", REST, ask);
}

/** Changes some of the `choices`. */
export function choose(changes) {
  Object.assign(choices, changes);
  ask();
}

/** Tells later requests which sheet need not be sent again. */
export function holdSheet(id) {
  choices.sheet = id;
}

function ask(pen = drawing.isPenDown ? "down" : "resting") {
  clearTimeout(timers.next);
  [isAnswered, isDue] = [false, false];
  latest = {
    id: String(Math.random()),
    strokes: drawing.strokes,
    source: drawing.source,
    pen,
    ...choices,
    taught_version: taught.version,
    taught: serverHas === taught.version ? null : taught.entries,
  };
  transmit(0);
}

function transmit(attempt) {
  if (!send) return;
  send({ ...latest, attempt });
  if (attempt) announce("waiting");
  later("retry", RETRY, () => transmit(attempt + 1));
}

/** While the pen is down, only one request is in flight, so updates thin out but never queue. */
function askSoon() {
  isDue = true;
  if (isAnswered) later("next", earliest - performance.now(), ask);
}

function later(name, delay, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(() => action(), delay);
}

on("pen", (point) => {
  Object.assign(choices, { pick: null, chosen: null });
  if (point) askSoon();
  else ask("up");
});
on("replaced", () => choose({ pick: null, chosen: null }));
on("taught", () => ask());
