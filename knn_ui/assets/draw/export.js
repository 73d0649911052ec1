// Saves labelled bitmaps as a zip, which Python packs.
import { element, on } from "../page.js";
import { choose } from "./requests.js";

let awaited = ""; // the zip's file name

export function exportZip(entries, name) {
  awaited = name;
  choose({ export: entries });
}

on("reply", ({ zip }) => {
  if (!zip || !awaited) return;
  element("a", { href: `data:application/zip;base64,${zip}`, download: awaited }).click();
  awaited = "";
  choose({ export: [] });
});
