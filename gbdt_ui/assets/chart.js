// Draws a Plotly figure in place. Streamlit's own element rebuilds the chart on every change,
// which takes as long as the rest of a step, and leaves the markers nothing to move from.
export default function ({ data, parentElement }) {
  const root = (parentElement.chart ??= build(parentElement));
  if (root.latest?.figure !== data.figure) {
    root.latest = data;
    root.className = `chart ${data.style}`;
    root.legend.innerHTML = data.legend;
    root.plot.ariaLabel = data.description;
    root.plot.style.minHeight = `${data.height}px`;
    draw(root);
  }
  return () => {
    root.observer.disconnect();
    window.Plotly?.purge(root.plot);
  };
}

function build(parent) {
  const root = parent.appendChild(document.createElement("div"));
  root.innerHTML = `<label class="scrubber" hidden><b></b><input type="range" min="0"></label>
    <div class="legend"></div><div role="img"></div>`;
  [root.scrubber, root.legend, root.plot] = root.children;
  [root.caption, root.handle] = root.scrubber.children;
  root.handle.oninput = () => {
    root.chosen = root.frames[root.handle.value].stop;
    showFrame(root);
  };
  root.observer = new ResizeObserver(([{ contentRect }]) => {
    if (root.width === contentRect.width) return;
    root.width = contentRect.width;
    draw(root);
  });
  root.observer.observe(root);
  return root;
}

function draw(root) {
  if (!window.Plotly) return void loadPlotly(root.latest.library).then(() => draw(root));
  if (!root.width) return;
  const figure = JSON.parse(root.latest.figure);
  const narrow = root.width < 560 ? figure.narrow : {};
  root.layout = { ...figure.layout, ...narrow, width: root.width };
  root.traces = figure.data;
  root.frames = figure.frames;
  root.scrubber.hidden = !figure.frames.length;
  root.handle.max = figure.frames.length - 1;
  root.handle.value = figure.frames.findLastIndex(({ stop }) => stop <= (root.chosen ?? figure.start));
  showFrame(root);
}

// A frame replaces some of each trace's properties.
function showFrame(root) {
  const frame = root.frames[root.handle.value];
  if (frame) {
    root.caption.textContent = root.handle.ariaValueText = frame.name;
    document.querySelector(".stMain").style.setProperty("--trees-so-far", frame.stop);
  }
  const traces = root.traces.map((trace, place) => {
    const changes = frame?.data[place] ?? {};
    return { ...trace, ...changes, marker: { ...trace.marker, ...changes.marker } };
  });
  Plotly.react(root.plot, traces, root.layout, { displayModeBar: false, showTips: false });
}

function loadPlotly(address) {
  return (window.plotlyLoading ??= new Promise((loaded) => {
    document.head.append(Object.assign(document.createElement("script"), { src: address, onload: loaded }));
  }));
}
