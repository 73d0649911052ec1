// Taught examples, kept in this browser. docs/data.md gives the format, which is a promise.
import { StoredLines } from "../lines.js";
import { announce } from "../page.js";

const ENTRY = /^[0-9]:[0-9a-f]{256}$/;

const stored = new StoredLines("knn-digits.taught.v1", adopt);
export const taught = { entries: [], version: "", isStored: true };

export const labelOf = (entry) => entry[0];
export const bitsOf = (entry) => entry.slice(2);

export function changeTaught({ added, removed }) {
  stored.change((lines) => {
    const kept = lines.filter((line) => !removed.includes(line));
    return [...new Set([...kept, ...added])];
  });
}

/** Lines of another form are kept, and ignored. */
function adopt(lines) {
  taught.entries = lines.filter((line) => ENTRY.test(line));
  taught.version = String(Math.random());
  taught.isStored = stored.isStored;
  announce("taught");
}

adopt(stored.read());
