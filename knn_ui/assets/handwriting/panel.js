// Prompts for 0 to 9, keeps them in this browser, and sends each whole round to be scored.
// docs/data.md gives the stored format, which is a promise.
import { StoredLines } from "../lines.js";
import { button, element, gap, mounted, recall, store } from "../page.js";
import { listenForPen } from "../pen.js";
import { paint, picture, sketchPad } from "./sketch.js";

const REMOVED = "knn-digits.deleted-handwriting"; // the tab keeps it, for Undo
const ROUND = 10;
const DOT = 16; // pixels; a stroke that spans less is a stray tap
const THUMBNAIL = 60;
const POINT = String.raw`\[-?\d+,-?\d+\]`;
const STROKE = String.raw`\[${POINT}(,${POINT})*\]`;
const ENTRY = new RegExp(String.raw`^\d:\[${STROKE}(,${STROKE})*\]$`);

const stored = new StoredLines("knn-digits.handwriting.v1", show);
const canvas = element("canvas", { className: "sketch", ariaLabel: "The pad" });
const pad = sketchPad(canvas, showStrokes);
const prompt = element("p", { className: "prompt", role: "status" });
const next = button("Next", keep, { className: "plain main" });
const cancel = button("Cancel", () => write(null));
const writing = element(
  "div",
  { className: "writing" },
  prompt,
  canvas,
  element("div", { className: "actions" }, button("Clear", pad.clear), cancel, next),
);
const digits = element("div", { className: "written" });
const hint = element("p", { className: "note" });
const more = button("Another round", () => write({ label: 0 }));
const name = element("input", { placeholder: "Your name", ariaLabel: "Your name, for the zip" });
const save = button("Export", exportZip);
const remove = button("Delete all", removeAll);
const restore = button("Undo deleting", restoreAll);
const actions = element("div", { className: "actions" }, more, name, save, remove, restore);
const panel = element("div", { className: "handwriting" }, writing);
panel.append(element("div", { className: "kept" }, digits, hint, actions));

let settings = null;
let send = null;
let sent = null;
let wanted = null; // { label, replaces }, if the visitor asked to write a digit
let removed = recall(REMOVED).lines ?? [];
let penColour = null;
let listeners = null;

export default function ({ parentElement, data, setStateValue }) {
  settings = data;
  send = (entries) => setStateValue("entries", entries);
  mounted(parentElement, () => {
    sent = null;
    canvas.width = canvas.height = data.size * devicePixelRatio;
    canvas.style.width = `${data.size}px`;
    return panel;
  });
  listeners?.abort();
  listeners = new AbortController();
  listenForPen(pad, listeners.signal);
  show();
  return () => listeners.abort();
}

/** Lines of another form are kept, and ignored. */
const entries = () => stored.read().filter((line) => ENTRY.test(line));

/** The digit to write now, if any. A round goes on until it is whole. */
function task() {
  const count = entries().length;
  return wanted ?? (count && count % ROUND === 0 ? null : { label: count % ROUND });
}

function show() {
  if (!panel.isConnected) return;
  const all = entries();
  const current = task();
  penColour = settings.colours[current?.label];
  writing.hidden = !current;
  cancel.hidden = !wanted;
  const label = element("b", {}, String(current?.label));
  prompt.replaceChildren("Write the digit ", label);
  digits.replaceChildren(...all.map(thumbnail));
  hint.textContent = all.length
    ? "Choose a digit to write it again. "
    : "Write 0 to 9, and see how well they are read. ";
  hint.append(stored.isStored ? "This browser keeps them." : "This browser will not keep them.");
  more.hidden = Boolean(current) || all.length >= settings.most;
  save.hidden = name.hidden = Boolean(current) || !settings.zip;
  remove.hidden = !all.length;
  restore.hidden = !removed.length || all.length > 0;
  showStrokes();

  const rounds = all.slice(0, all.length - (all.length % ROUND));
  if (rounds.join() !== sent) {
    sent = rounds.join();
    send(rounds);
  }
}

function thumbnail(entry) {
  const label = entry[0];
  const bold = { size: settings.size, pen: 2 * settings.pen };
  const drawn = picture(JSON.parse(entry.slice(2)), bold, settings.colours[label], THUMBNAIL);
  return button(drawn, () => write({ label, replaces: entry }), {
    ariaLabel: `Write this ${label} again`,
    ariaPressed: String(wanted?.replaces === entry),
  });
}

function isLong(stroke) {
  return stroke.some((point) => gap(point, stroke[0]) >= DOT);
}

function showStrokes() {
  paint(canvas, pad.drawing.strokes, settings, penColour);
  next.disabled = !pad.drawing.strokes.some(isLong);
}

function write(digit) {
  wanted = digit;
  pad.clear();
  show();
}

function keep() {
  const { label, replaces } = task();
  const entry = `${label}:${JSON.stringify(pad.drawing.strokes.filter(isLong))}`;
  wanted = null;
  pad.clear();
  stored.change((lines) => {
    if (!replaces) return [...lines, entry];
    return lines.map((line, place) => (place === lines.indexOf(replaces) ? entry : line));
  });
}

function removeAll() {
  [removed, wanted] = [entries(), null];
  store(REMOVED, { lines: removed });
  stored.change((lines) => lines.filter((line) => !removed.includes(line)));
}

function restoreAll() {
  stored.change((lines) => [...lines, ...removed.splice(0)]);
  store(REMOVED, {});
}

function exportZip() {
  const download = `${name.value.trim() || "my-handwriting"}.zip`;
  element("a", { href: `data:application/zip;base64,${settings.zip}`, download }).click();
}
