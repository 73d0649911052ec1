// Reruns the whole page when a lost connection returns. The server may have started a new session,
// which knows none of the page's fragments and would ignore every request from them.
const STATE = "data-test-connection-state";

let observer = null;

export default function ({ setTriggerValue }) {
  const app = document.querySelector(`[${STATE}]`);
  observer?.disconnect();
  observer = new MutationObserver(() => {
    if (app.getAttribute(STATE) === "CONNECTED") setTriggerValue("reconnected", true);
  });
  observer.observe(app, { attributeFilter: [STATE] });
  return () => observer.disconnect();
}
