// Taught examples, kept in this browser. docs/data.md gives the format, which is a promise.
// Each change starts from what is stored at that moment, so one tab cannot overwrite another's.
import { announce } from "./page.js";

const KEY = "knn-digits.taught.v1";
const ENTRY = /^[0-9]:[0-9a-f]{256}$/;

export const taught = { entries: [], version: "", isStored: true };

export const labelOf = (entry) => entry[0];
export const bitsOf = (entry) => entry.slice(2);

export function changeTaught({ added, removed }) {
  const kept = lines().filter((line) => !removed.includes(line));
  const changed = [...new Set([...kept, ...added])];
  try {
    localStorage.setItem(KEY, changed.join("\n"));
    navigator.storage?.persist?.(); // else a browser may clear them when it is short of space
  } catch {
    taught.isStored = false;
  }
  adopt(changed);
}

/** Lines of another form are kept, and ignored. */
function lines() {
  try {
    if (taught.isStored) return (localStorage.getItem(KEY) ?? "").split("\n").filter(Boolean);
  } catch {
    taught.isStored = false;
  }
  return taught.entries;
}

function adopt(stored) {
  taught.entries = stored.filter((line) => ENTRY.test(line));
  taught.version = String(Math.random());
  announce("taught");
}

addEventListener("storage", (event) => {
  if (event.key === KEY || event.key === null) adopt(lines());
});
adopt(lines());
