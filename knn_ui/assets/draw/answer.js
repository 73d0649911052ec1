// Shows the answer that Python has built and escaped. This component carries the requests.

import { element, mounted, on } from "../page.js";
import { drawing } from "./drawing.js";
import { choose, connect, receive } from "./requests.js";

const content = element("div", { className: "content", ariaLive: "polite", onclick: pick });
const waiting = element("p", { className: "waiting" }, "Waiting for the server. Nothing is lost.");
const panel = element("div", { className: "result" }, content, waiting);
let newest = "";

export default function ({ parentElement, data, setStateValue }) {
  mounted(parentElement, () => panel);
  connect((request) => setStateValue("request", request));
  receive(data);
  return () => connect(null);
}

on("replaced", () => {
  if (drawing.source === "pictures") panel.scrollIntoView({ block: "nearest", behavior: "smooth" });
});

on("waiting", () => panel.classList.add("late"));

on("reply", async ({ answer }) => {
  panel.classList.remove("late");
  if (answer === newest) return;
  newest = answer;
  // Pictures are decoded before they go on the page, or each update would flicker.
  const next = element("div", { innerHTML: answer });
  await Promise.allSettled([...next.querySelectorAll("img")].map((image) => image.decode()));
  if (answer !== newest) return;
  const hadFocus = content.contains(document.activeElement);
  content.ariaBusy = String(drawing.isPenDown);
  content.replaceChildren(...next.childNodes);
  if (hadFocus) content.querySelector("[aria-pressed=true]")?.focus();
});

function pick(event) {
  const digit = event.target.closest("[data-pick]");
  if (digit) choose({ pick: Number(digit.dataset.pick) });
}
