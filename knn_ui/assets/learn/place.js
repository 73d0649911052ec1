// Where the visitor is in the course: a part, and its settings as words. The address holds both,
// with one entry in the history for each part. The tab remembers the settings of the other parts.
import { announce, recall, store } from "../page.js";

const KEY = "knn-digits.course";
const WRITE_DELAY = 150; // milliseconds; browsers limit how often the address may change

export const place = { part: null, settings: {} };
const remembered = { last: "", settings: {}, ...recall(KEY) };
let parts = [];
let path = "";
let timer = null;

export function start(allParts, signal) {
  [parts, path] = [allParts, location.pathname];
  addEventListener("popstate", () => location.pathname === path && readAddress(), { signal });
  readAddress();
}

export function goTo(part) {
  writeAddress();
  history.pushState(history.state, "");
  enter(part, remembered.settings[part.title] ?? {});
}

/** A setting that is empty, or at its start, is left out. */
export function set(changes) {
  const starts = Object.fromEntries(place.part.controls.map(({ key, start }) => [key, start]));
  const all = Object.entries({ ...place.settings, ...changes });
  place.settings = Object.fromEntries(all.filter(([key, word]) => word && word !== starts[key]));
  remembered.settings[place.part.title] = place.settings;
  remembered.last = place.part.title;
  store(KEY, remembered);
  clearTimeout(timer);
  timer = setTimeout(writeAddress, WRITE_DELAY);
  announce("settings");
}

export function wordOf({ key, options, start }) {
  return options.includes(place.settings[key]) ? place.settings[key] : start;
}

function readAddress() {
  const { part: title, lesson, ...settings } = Object.fromEntries(new URL(location).searchParams);
  const named = parts.find((p) => p.title === title) ?? parts.find((p) => p.lesson === lesson);
  const part = named ?? parts.find((p) => p.title === remembered.last) ?? parts[0];
  enter(part, named ? settings : (remembered.settings[part.title] ?? {}));
}

function enter(part, settings) {
  Object.assign(place, { part, settings });
  announce("part");
  set({});
  writeAddress();
}

function writeAddress() {
  clearTimeout(timer);
  if (location.pathname !== path) return;
  const query = new URLSearchParams({ part: place.part.title, ...place.settings });
  history.replaceState(history.state, "", `?${query}`);
}
