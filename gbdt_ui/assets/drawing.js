// Shows markup that Python has already escaped, and reports which [data-pick] element is chosen.
export default function ({ data, parentElement, setTriggerValue }) {
  const root = (parentElement.drawing ??= parentElement.appendChild(document.createElement("div")));
  if (root.shown !== data.html) {
    root.className = "drawing";
    const focused = root.contains(document.activeElement) && document.activeElement;
    root.innerHTML = root.shown = data.html;
    if (focused) refocus(root, focused);
    requestAnimationFrame(() => visible(root, "[data-reveal]").forEach(reveal));
  }
  root.onclick = root.onkeydown = (event) => {
    const target = event.target.closest("[data-pick]");
    if (!target || (event.type === "keydown" && !["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    setTriggerValue("pick", target.dataset.pick);
  };
}

// Keep the keyboard's place: a button with the same label, or the same choice.
function refocus(root, { ariaLabel, dataset, localName }) {
  const selector = ariaLabel ? `[aria-label="${CSS.escape(ariaLabel)}"]` : `[data-pick="${CSS.escape(dataset.pick)}"]`;
  visible(root, localName + selector)[0]?.focus({ preventScroll: true });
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
  if (element.localName === "th") tidyColumns(panel, [...element.parentElement.children]);
}

// The label and the target stay in view. A cell half hidden behind them would be misread.
function tidyColumns(panel, [label, ...heads]) {
  panel.classList.toggle("scrolled", panel.scrollLeft > 1);
  panel.style.setProperty("--label-width", `${label.getBoundingClientRect().width}px`);
  for (const cover of [label, ...heads.filter((head) => head.matches(".pinned"))]) {
    const edge = cover.getBoundingClientRect().right;
    const boxes = heads.map((head) => head.getBoundingClientRect());
    const cut = boxes.find(({ left, right }) => left < edge - 3 && right > edge + 3);
    if (!cut) continue;
    const table = panel.firstChild;
    table.style.paddingRight = `${parseFloat(getComputedStyle(table).paddingRight) + cut.right - edge}px`;
    panel.scrollLeft += cut.right - edge;
  }
}
