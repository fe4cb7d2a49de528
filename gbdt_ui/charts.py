"""Plotly figures as plain dictionaries, with one colour for each meaning."""

import html
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import plotly
from markupsafe import Markup
from plotly.io.json import to_json_plotly
from streamlit.components.v1 import declare_component

from gbdt_core.arrays import Floats, Indices
from gbdt_ui.markup import component, tag

# Mid-tones after Okabe and Ito, so that they hold in both themes and for colour-blind readers.
TARGET = "#838a99"
PREDICTION = "#2b87d8"
RESIDUAL = "#e0780f"
TREE = "#12a07c"
LOSS = "#c2609c"
FOLLOWED = "#7269ee"
GRID = "rgba(131,138,153,0.2)"

_GLYPHS = {
    "circle": "●",
    "circle-open": "○",
    "diamond": "◆",
    "triangle-up": "▲",
    "line-ew-open": "—",
    "solid": "━",
    "dash": "╍",
    "dot": "┈",
}

Trace = dict[str, Any]


def label(text: str) -> str:
    """Plotly reads tags in its labels."""
    return html.escape(text, quote=False)


def points(x: Any, y: Any, name: str, colour: str, **marker: Any) -> Trace:
    return _trace(x, y, name, "markers", marker={"color": colour, "size": 8, **marker})


def line(x: Any, y: Any, name: str, colour: str, **style: Any) -> Trace:
    return _trace(x, y, name, "lines", line={"color": colour, "width": 2, **style})


def gaps(x: Any, start: Any, end: Any, name: str, colour: str, **style: Any) -> Trace:
    """An upright stroke from start to end at each x."""
    ends = np.column_stack([start, end, np.full(len(x), np.nan)]).ravel()
    return line(np.repeat(x, 3), ends, name, colour, **style) | {"hoverinfo": "skip"}


def bars(x: Any, y: Any, colour: Any, **more: Any) -> Trace:
    return {"type": "bar", "x": _listed(x), "y": _listed(y), "marker": {"color": colour}, **more}


def ring(x: float, y: float, name: str = "") -> Trace:
    """Marks the followed row, or the point that the text is about."""
    return points([x], [y], name, FOLLOWED, symbol="circle-open", size=17, line={"width": 2})


def axis(title: str = "", span: Sequence[float] | None = None, **more: Any) -> dict[str, Any]:
    return {
        "title": {"text": label(title), "standoff": 4, "font": {"size": 12}},
        "range": span,
        "fixedrange": True,
        "zeroline": False,
        "gridcolor": GRID,
        "exponentformat": "e",
        **more,
    }


def named_ticks(places: Any, names: Sequence[str]) -> dict[str, Any]:
    texts = [label(name if len(name) <= 24 else f"{name[:23]}…") for name in names]
    return {"tickvals": _listed(places), "ticktext": texts}


def span(*arrays: Any, margin: float = 0.08) -> list[float]:
    """An axis range that holds all the values, with room around them."""
    low, high = min(map(np.nanmin, arrays)), max(map(np.nanmax, arrays))
    room = (high - low) * margin or abs(high) * margin or 1
    return [float(low - room), float(high + room)]


def spread_out(order: Indices, most: int) -> Indices:
    """At most so many of the rows, evenly spaced along their order."""
    return order[np.linspace(0, len(order) - 1, min(most, len(order))).round().astype(int)]


def plot(
    key: str,
    traces: list[Trace],
    x: dict[str, Any],
    y: dict[str, Any],
    description: str,
    height: int = 320,
    moving: bool = False,
    scrubbing: dict[str, Any] | None = None,
    **more: Any,
) -> None:
    """Show a figure. Named traces make the legend; with `moving`, markers glide to new places."""
    layout = {
        "template": {},
        "xaxis": x,
        "yaxis": y,
        "height": height,
        "margin": {"l": 52, "r": 8, "t": 6, "b": 36},
        "showlegend": False,
        "font": {"size": 12, "family": "Source Sans, sans-serif"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "dragmode": False,
        **more,
    }
    figure = {"data": traces, "layout": layout, "frames": [], **(scrubbing or {})}
    data = {
        "figure": to_json_plotly(figure),
        "legend": "".join(_legend_entry(trace) for trace in traces if trace.get("name")),
        "description": description,
        "height": height,
        "style": "moving" if moving else "",
        "library": _library_address(),
    }
    component("chart")(data=data, key=key)


@cache
def _library_address() -> str:
    """Have Streamlit serve the plotly package's own JavaScript, so nothing comes from outside."""
    folder = declare_component("plotly", path=Path(plotly.__file__).parent / "package_data")
    return f"component/{folder.name}/plotly.min.js?v={plotly.__version__}"


def _legend_entry(trace: Trace) -> Markup:
    style = trace.get("marker") or trace["line"]
    shape = style.get("symbol", "circle") if "marker" in trace else style.get("dash", "solid")
    name = html.unescape(trace["name"])
    return tag("span", tag("b", _GLYPHS[shape], style=f"color:{style['color']}"), name)


def _trace(x: Any, y: Any, name: str, mode: str, **style: Any) -> Trace:
    return {
        "type": "scatter",
        "mode": mode,
        "x": _listed(x),
        "y": _listed(y),
        "name": label(name),
        "hovertemplate": "%{y:.5~g}<extra></extra>",
        **style,
    }


def _listed(values: Floats | Sequence[Any]) -> list[Any]:
    return list(np.asarray(values).tolist())
