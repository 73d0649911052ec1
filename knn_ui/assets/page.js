// What the scripts share: a way to tell each other of a change, and a few helpers.
const events = new EventTarget();

export function announce(name, detail) {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, listener) {
  events.addEventListener(name, (event) => listener(event.detail));
}

/** A new element. Strings among the children become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { type: "button", className: "plain", onclick, ...properties }, label);
}

/** The component's own element, which `build` makes the first time. */
export function mounted(parentElement, build) {
  return parentElement.querySelector(":scope > [data-mounted]") ?? mount(parentElement, build());
}

function mount(parentElement, root) {
  root.dataset.mounted = "";
  return parentElement.appendChild(root);
}

/** What this tab has stored under the key. */
export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? {};
  } catch {
    return {};
  }
}

export function store(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Without storage, the value lasts until the next reload.
  }
}

/** Selects a field's text, and says whether it could be put on the clipboard. */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return false; // browsers offer the clipboard only over HTTPS, which a classroom may lack
  }
}

export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

export function gap([x, y], [otherX, otherY]) {
  return Math.hypot(x - otherX, y - otherY);
}
