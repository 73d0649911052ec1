// Asks Python for the view of the current settings. One request is in flight at a time, so a drag
// never builds a queue; and it is repeated until it is answered, so any session can take over.
import { announce, on } from "../page.js";
import { place } from "./place.js";

const RETRY = 1500; // milliseconds without a reply

let send = null;
let awaited = null;
let isDue = false; // the settings have changed since the last request
let timer = null;

export default function ({ data, setStateValue }) {
  send = (request) => setStateValue("request", request);
  if (awaited && data.id === awaited.id) {
    const { part } = awaited;
    awaited = null;
    clearTimeout(timer);
    if (part === place.part.title) announce("view", { ...data, isCurrent: !isDue });
  }
  if (isDue && !awaited) ask();
}

function ask() {
  isDue = false;
  awaited = { id: String(Math.random()), part: place.part.title, settings: place.settings };
  transmit(0);
}

function transmit(attempt) {
  send({ ...awaited, attempt });
  if (attempt) announce("late");
  timer = setTimeout(() => transmit(attempt + 1), RETRY);
}

on("settings", () => {
  isDue = true;
  if (send && !awaited) ask();
});

on("left", () => {
  clearTimeout(timer);
  [send, awaited] = [null, null];
});

isDue = Boolean(place.part); // this script may have loaded after the course's
