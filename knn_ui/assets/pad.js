// Two changes to streamlit-drawable-canvas, both made inside its shadow DOM.
// 1. It waits 200 ms after a stroke before sending it. Pressing its send button skips the wait.
// 2. Its invisible toolbar covers a corner of the pad, where a tap would erase the drawing.
const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  .dc-toolbar { display: none !important; }
  .dc-canvas { outline: none; }
`);

export default function () {
  const shadow = () =>
    [...document.querySelectorAll(".st-key-pad *")].find((node) => node.shadowRoot)?.shadowRoot;
  const dress = () => {
    const root = shadow();
    if (root && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  };
  let drawing = false;
  const down = (event) => {
    drawing = Boolean(event.target.closest?.(".st-key-pad"));
  };
  const up = () => {
    // The timeout lets the canvas finish the stroke first.
    if (drawing) setTimeout(() => shadow()?.querySelector(".dc-toolbar [title^=Update]")?.click());
    drawing = false;
  };

  window.padListeners?.abort();
  const { signal } = (window.padListeners = new AbortController());
  window.addEventListener("pointerdown", down, { capture: true, signal });
  window.addEventListener("mouseup", up, { capture: true, signal });
  window.addEventListener("touchend", up, { capture: true, signal });
  const timer = setInterval(dress, 100);
  signal.onabort = () => clearInterval(timer);
  dress();
  return () => window.padListeners.abort();
}
