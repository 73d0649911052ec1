// The steps from ink to answer, as Python has built and escaped them.
import { element, mounted, on } from "../page.js";
import { choose } from "./requests.js";

const panel = element("div");
let shown = "";

export default function ({ parentElement, data }) {
  mounted(parentElement, () => panel);
  choose({ why: data.isOpen });
}

on("reply", ({ why }) => {
  if (!why || why === shown) return; // replacing the link under a click would lose the click
  shown = why;
  panel.innerHTML = why;
});
