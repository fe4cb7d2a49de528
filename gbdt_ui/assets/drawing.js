// Shows markup that Python has already escaped, and reports which [data-pick] element is chosen.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = (parentElement.drawing ??= parentElement.appendChild(document.createElement("div")));
  if (root.shown !== data.html) {
    const focused = root.contains(document.activeElement) && document.activeElement.dataset.pick;
    root.innerHTML = root.shown = data.html;
    if (focused) visible(root, `[data-pick="${CSS.escape(focused)}"]`)[0]?.focus();
    requestAnimationFrame(() => visible(root, "[data-reveal]").forEach(reveal));
  }
  root.onclick = root.onkeydown = (event) => {
    const target = event.target.closest("[data-pick]");
    if (!target || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    setTriggerValue("pick", target.dataset.pick);
  };
}

function visible(root, selector) {
  return [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
}

// Scroll an element's own panel, never the page, just enough to show it.
function reveal(element) {
  const panel = element.closest(".scroll");
  const inner = element.getBoundingClientRect();
  const outer = panel.getBoundingClientRect();
  panel.scrollLeft += Math.max(0, inner.right - outer.right);
  if (inner.bottom > outer.bottom) panel.scrollTop += inner.bottom - outer.bottom + 24;
}
