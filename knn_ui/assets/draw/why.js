// The steps from ink to answer, as Python has built and escaped them.
import { element, mounted, on } from "./page.js";

const panel = element("div");

export default function ({ parentElement }) {
  mounted(parentElement, () => panel);
}

on("reply", ({ why }) => {
  if (why) panel.innerHTML = why;
});
