"""Animations that run in the browser, with play, pause, step and a slider."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from sgnslab.figures import style

CONTROLS_ROOM = 74  # pixels under the figure
A_LONG_TIME = 10**9  # milliseconds


def animated(
    figure: go.Figure,
    frames: Mapping[str, dict[str, Any]],
    *,
    prefix: str,
    milliseconds: int = 400,
    active: int = 0,
    axis_room: int = 0,
) -> go.Figure:
    """Give `figure` frames by their labels, each a dict of the `data` and `layout` that change.

    The figure should already look like frame number `active`. `axis_room` is the height of what
    stands under its plot area, in pixels.
    """

    def moving(duration: int) -> dict[str, Any]:
        frame = {"duration": duration, "redraw": True}
        return {"frame": frame, "transition": {"duration": 0}, "mode": "immediate"}

    buttons = {
        "▶ Play": [None, moving(milliseconds) | {"fromcurrent": True}],
        "Pause": [[None], moving(0)],
        "Step": [None, moving(A_LONG_TIME) | {"fromcurrent": True}],  # show the next, then wait
    }
    under = {"x": 0, "xanchor": "left", "y": 0, "yanchor": "top"}
    menu = under | {
        "type": "buttons",
        "direction": "right",
        "showactive": False,
        "bgcolor": "#DCEBF7",
        "bordercolor": style.SKY,
        "font": {"size": 15, "color": "#0B3C7A"},
        "pad": {"t": axis_room + 24},
        "buttons": [{"label": name, "method": "animate", "args": a} for name, a in buttons.items()],
    }
    slider = under | {
        "active": active,
        "pad": {"t": axis_room + 6, "l": 215},
        "ticklen": 0,
        "minorticklen": 0,
        "font": {"size": 1, "color": style.CLEAR},
        "currentvalue": {"prefix": prefix, "font": {"size": 16, "color": style.RED}, "offset": 4},
        "steps": [{"label": n, "method": "animate", "args": [[n], moving(0)]} for n in frames],
    }
    spec = figure.to_dict()
    spec["layout"] |= {"updatemenus": [menu], "sliders": [slider]}
    spec["layout"].setdefault("margin", {})["b"] = axis_room + CONTROLS_ROOM
    spec["frames"] = [frame | {"name": name} for name, frame in frames.items()]
    return go.Figure(spec, _validate=False)
