// Shows HTML that Python has built and escaped, and reports what was clicked.
export default function ({ parentElement, data, setTriggerValue }) {
  const root =
    parentElement.querySelector(".clickable") ??
    parentElement.appendChild(
      Object.assign(document.createElement("div"), { className: "clickable" }),
    );
  const focused = root.contains(document.activeElement) && document.activeElement.dataset.value;
  root.innerHTML = data.html;
  if (focused) root.querySelector(`[data-value="${CSS.escape(focused)}"]`)?.focus();

  root.onclick = (event) => {
    const choice = event.target.closest("[data-value]");
    if (choice) setTriggerValue("click", choice.dataset.value);
  };
}
