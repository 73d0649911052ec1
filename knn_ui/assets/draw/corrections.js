// What the visitor says that a picture's digits really are. The tab keeps it by each digit's bitmap,
// so it outlasts a change of settings, and returns when the same picture is read again.
import { recall, store } from "../page.js";

const KEY = "knn-digits.corrections";
export const NO_DIGIT = "";

const corrections = recall(KEY);

export const isCorrected = (digit) => digit.bits in corrections;
export const labelOf = (digit) =>
  corrections[digit.bits] ?? (digit.is_read ? digit.label : NO_DIGIT);
export const isInDoubt = (digit) => !digit.sure && !isCorrected(digit);

export function correct(digit, label) {
  corrections[digit.bits] = label;
  store(KEY, corrections);
}

export function textOf(digits) {
  const lines = [];
  for (const digit of digits) lines[digit.line] = (lines[digit.line] ?? "") + written(digit);
  return lines
    .map((line) => line.trim().replace(/ +/g, " "))
    .filter(Boolean)
    .join("\n");
}

/** A mark that was not read leaves a gap, until the visitor says what it is. */
function written(digit) {
  if (labelOf(digit) !== NO_DIGIT) return digit.before + labelOf(digit);
  return isCorrected(digit) ? digit.before.replace(/\S/g, "") : " ";
}

/** In the form of taught examples, which can have only the labels 0 to 9. */
export function entriesOf(digits) {
  const labelled = digits.filter((digit) => /^\d$/.test(labelOf(digit)));
  return labelled.map((digit) => `${labelOf(digit)}:${digit.bits}`);
}
