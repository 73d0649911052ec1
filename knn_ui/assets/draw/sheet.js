// A picture of several digits, in the map's place: a box on each digit to choose and correct, and
// the text. knn_ui/draw/sheet.py describes a sheet.

import { button, copy, element, mounted, on } from "../page.js";
import {
  correct,
  entriesOf,
  isCorrected,
  isInDoubt,
  labelOf,
  NO_DIGIT,
  textOf,
} from "./corrections.js";
import { exportZip } from "./export.js";
import { choose, holdSheet } from "./requests.js";
import { addExamples, LABELS } from "./teach.js";

const LEAST_HEIGHT = 22; // pixels for a typical box; a denser picture is enlarged, and scrolls
const MOST_ROWS = 4; // of the text, which scrolls too
const STATE_SIGNS = { sure: "", "in doubt": "?", unread: "?", corrected: "✓" };
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const picture = element("div", { className: "picture", onkeydown: type });
const frame = element("div", { className: "frame" }, picture);
const text = element("textarea", { readOnly: true, ariaLabel: "The text" });
const summary = element("p", { className: "note summary" });
const news = element("p", { className: "note", role: "alert" });
const nextDoubt = button("Next in doubt", goToDoubt);
const labels = element(
  "div",
  { className: "labels", role: "group", ariaLabel: "What the chosen digit really is" },
  element("small", {}, "It is a"),
  ...LABELS.map((label) => button(label, () => relabel(label))),
  button("No digit", () => relabel(NO_DIGIT)),
);
const actions = element(
  "div",
  { className: "actions" },
  nextDoubt,
  button("Copy the text", copyText),
  button("Teach all", teachAll),
  button("Save as a data set", save),
);
const body = element("div", { className: "body" }, summary, frame, labels, text, actions, news);
const toggle = button("", () => showMap(!body.hidden), { className: "plain toggle" });
const panel = element("div", { className: "sheet", hidden: true }, body, toggle);

let sheet = null;
let first = 0; // the number of its first digit, among those of all the pictures
let chosen = 0;
let boxes = [];

export default function ({ parentElement }) {
  mounted(parentElement, () => panel);
  choose({}); // this script may have loaded after the last reply
}

on("reply", (reply) => {
  panel.hidden = !reply.sheet;
  if (!reply.sheet) return;
  if (reply.sheet.content) {
    holdSheet(reply.sheet.id);
    build(reply.sheet.content);
  }
  first = reply.sheet.first;
  select(sheet.digits.findIndex((digit) => digit.number === reply.sheet.picked));
});

function build(content) {
  const isNewPicture = content.picture.address !== sheet?.picture.address;
  sheet = content;
  const [width, height] = sheet.picture.size;
  const read = sheet.digits.filter((digit) => digit.is_read);
  const heights = read.map(({ box }) => box[3] - box[1]).sort((a, b) => a - b);
  const typical = heights[Math.floor(heights.length / 2)];
  picture.style.aspectRatio = width / height;
  picture.style.setProperty("--shape", width / height);
  picture.style.minWidth = `${(LEAST_HEIGHT * width) / typical}px`;
  boxes = sheet.digits.map(({ box }, number) =>
    placed(
      button("", () => pick(number)),
      box,
    ),
  );
  const image = element("img", { src: sheet.picture.address, alt: sheet.picture.name });
  picture.replaceChildren(image, ...boxes);
  sheet.digits.forEach((_, number) => {
    showBox(number);
  });
  if (isNewPicture) {
    showMap(false);
    news.textContent = "";
  }
  text.rows = Math.min(new Set(read.map((digit) => digit.line)).size, MOST_ROWS);
  showText();
}

function placed(box, [left, top, right, bottom]) {
  const [width, height] = sheet.picture.size;
  const insets = [top / height, 1 - right / width, 1 - bottom / height, left / width];
  box.style.inset = insets.map((share) => `${100 * share}%`).join(" ");
  return box;
}

function showBox(number) {
  const digit = sheet.digits[number];
  const state = stateOf(digit);
  const label = labelOf(digit) || (isCorrected(digit) ? "×" : "");
  boxes[number].className = `box ${state}`;
  boxes[number].tabIndex = number === chosen ? 0 : -1;
  boxes[number].ariaLabel = `Digit ${number + 1}: ${labelOf(digit) || "no digit"}, ${state}`;
  boxes[number].dataset.label = label + STATE_SIGNS[state];
}

function stateOf(digit) {
  if (isCorrected(digit)) return "corrected";
  if (!digit.is_read) return "unread";
  return digit.sure ? "sure" : "in doubt";
}

function showText() {
  text.value = textOf(sheet.digits);
  const doubts = sheet.digits.filter(isInDoubt).length;
  const inDoubt = doubts ? `${doubts} in doubt (?)` : "None in doubt";
  summary.textContent = `${inDoubt}. Choose a box to correct it.`;
  nextDoubt.disabled = !doubts;
}

function showMap(isWanted) {
  body.hidden = isWanted;
  toggle.textContent = isWanted ? "Show the picture" : "Show the map";
}

function select(number) {
  if (boxes[chosen]) Object.assign(boxes[chosen], { ariaPressed: "false", tabIndex: -1 });
  chosen = number;
  Object.assign(boxes[chosen], { ariaPressed: "true", tabIndex: 0 });
}

function pick(number) {
  select(number);
  boxes[number].focus();
  choose({ pick: first + sheet.digits[number].number });
}

function goToDoubt() {
  const doubts = [...sheet.digits.keys()].filter((number) => isInDoubt(sheet.digits[number]));
  pick(doubts.find((number) => number > chosen) ?? doubts[0]);
}

function relabel(label) {
  const { bits } = sheet.digits[chosen];
  correct(sheet.digits[chosen], label);
  sheet.digits.forEach((digit, number) => {
    if (digit.bits === bits) showBox(number);
  });
  showText();
}

function type(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isLabel = LABELS.includes(event.key);
  if (!isLabel && !(event.key in STEPS)) return;
  event.preventDefault();
  if (isLabel) relabel(event.key);
  const next = chosen + (isLabel ? 1 : STEPS[event.key]); // so a whole line can be typed
  if (boxes[next]) pick(next);
}

async function copyText() {
  news.textContent = (await copy(text)) ? "Copied." : "The text is selected: copy it from there.";
}

function save() {
  const entries = entriesOf(sheet.digits);
  exportZip(entries, `${sheet.picture.name.replace(/\.[^.]*$/, "")}-digits.zip`);
  const guessed = entriesOf(sheet.digits.filter((digit) => !isCorrected(digit))).length;
  const doubts = entriesOf(sheet.digits.filter(isInDoubt)).length;
  const ofThem = doubts ? `, ${doubts} of them in doubt` : "";
  const warning = ` The reader chose ${guessed} of the labels${ofThem}: check them before testing.`;
  news.textContent = `Saved ${entries.length} digits.${guessed ? warning : ""}`;
}

/** A label that is still in doubt would teach a mistake. */
function teachAll() {
  const settled = sheet.digits.filter((digit) => !isInDoubt(digit));
  const skipped = sheet.digits.length - settled.length;
  const entries = entriesOf(settled);
  const rest = skipped ? ` Left out, as still in doubt: ${skipped}.` : "";
  news.textContent = addExamples(entries, () => `Taught ${entries.length} digits.${rest}`);
}
