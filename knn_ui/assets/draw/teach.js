// The panel for teaching: name the digit, and remove, undo, import or export examples.

import { button, element, mounted, on } from "../page.js";
import { picture } from "./bitmaps.js";
import { exportZip } from "./export.js";
import { bitsOf, changeTaught, labelOf, taught } from "./taught.js";

export const LABELS = [..."0123456789"];
const KEEP =
  "They are kept in this browser, which may clear them, as Safari does after a week away. " +
  "Export them to keep them for good.";
const NOT_STORED = "This browser is not letting the page store anything. Export before you leave.";

const question = element("div", { className: "question" });
const news = element("p", { className: "news", role: "alert" });
const gallery = element("div", { className: "examples" });
const panel = element("div", { className: "teach" }, question, news, gallery);

let settings = null; // from Python: the colours, and the most examples
let bits = null; // of the digit that can be taught
let isCurrent = false; // whether that is still the one on the pad
let shown = []; // a removed example keeps its place, so that a second click hits nothing else
let imported = null;
const changes = [];

export default function ({ parentElement, data }) {
  mounted(parentElement, () => panel);
  settings = data;
  if (data.upload && data.upload.id !== imported) {
    imported = data.upload.id;
    addExamples(data.upload.entries, describeImport);
  }
  showQuestion();
  showGallery();
}

/** A new label for the same bitmap replaces the old one. Gives what to tell the visitor. */
export function addExamples(entries, describe) {
  const byBits = new Map(entries.map((entry) => [bitsOf(entry), entry]));
  const added = [...byBits.values()].filter((entry) => !taught.entries.includes(entry));
  const removed = taught.entries.filter((entry) => (byBits.get(bitsOf(entry)) ?? entry) !== entry);
  if (taught.entries.length + added.length - removed.length > settings.most) {
    return report(`The limit is ${settings.most} taught examples; remove some first.`);
  }
  const relabelled = removed.map((old) => `${labelOf(old)} → ${labelOf(byBits.get(bitsOf(old)))}`);
  shown = shown.filter((entry) => !removed.includes(entry));
  const words = describe(entries.length, added.length - removed.length, relabelled);
  return apply({ added, removed }, words);
}

function describeImport(count, fresh, relabelled) {
  const known = count - fresh - relabelled.length;
  const list = relabelled.length ? ` (${relabelled.join(", ")})` : "";
  return `Imported: ${fresh} new, ${relabelled.length} relabelled${list}, ${known} already here.`;
}

function teach(label) {
  if (isCurrent) addExamples([`${label}:${bits}`], () => `Taught as ${label}.`);
  else report("The drawing has not been read yet. Try again in a moment.");
}

function remove(entry) {
  apply({ added: [], removed: [entry] }, `Removed one ${labelOf(entry)}.`);
}

function apply(change, words) {
  if (change.added.length || change.removed.length) changes.push(change);
  changeTaught(change);
  return report(words);
}

function undoChange() {
  const { added, removed } = changes.pop();
  shown = shown.filter((entry) => !added.includes(entry));
  changeTaught({ added: removed, removed: added });
  report("Undone.");
}

function report(words) {
  news.replaceChildren(words, changes.length ? button("Undo that", undoChange) : "");
  return words;
}

function showQuestion() {
  if (!bits) {
    question.replaceChildren(note("Draw a digit, then say here what it was."));
    return;
  }
  const buttons = LABELS.map((label) => button(label, () => teach(label)));
  const choices = element("div", {}, note("That was a…"), element("div", {}, ...buttons));
  question.replaceChildren(picture(bits, "var(--ink)"), choices);
}

function showGallery() {
  shown = [...new Set([...shown, ...taught.entries])];
  const count = taught.entries.length;
  gallery.replaceChildren(element("div", { className: "tiles small" }, ...shown.map(example)));
  if (count) {
    const words = `${count} taught. Click one to remove it. ${taught.isStored ? KEEP : ""}`;
    gallery.append(
      note(words),
      button("Export as a zip", () => exportZip(taught.entries, "taught-digits.zip")),
    );
  }
  if (!taught.isStored) gallery.append(element("p", { className: "problem" }, NOT_STORED));
}

function example(entry) {
  const label = labelOf(entry);
  const disabled = !taught.entries.includes(entry);
  const ariaLabel = disabled ? `A removed ${label}` : `Remove this ${label}`;
  const tile = button(label, () => remove(entry), { className: "tile", disabled, ariaLabel });
  tile.prepend(picture(bitsOf(entry), settings.colours[label]));
  return tile;
}

function note(words) {
  return element("p", { className: "note" }, words);
}

on("taught", () => {
  if (settings) showGallery();
});

for (const change of ["pen", "replaced"]) {
  on(change, () => {
    isCurrent = false;
  });
}

on("reply", (reply) => {
  isCurrent = true;
  if (bits === (reply.digit?.bits ?? null)) return;
  bits = reply.digit?.bits ?? null;
  if (settings) showQuestion();
});
