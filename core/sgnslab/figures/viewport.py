"""How a map's coordinates meet the screen: its axes, and the pixel where each word lands."""

from typing import Any

import numpy as np

HIDDEN = {"visible": False}
# Nearly face on, so that a 3D map opens looking like the flat one, with enough tilt to show depth.
EYE, UP = np.array([0.6, 0.5, 2.0]), np.array([0.0, 1.0, 0.0])


def viewport(points: np.ndarray, width: float, height: float) -> tuple[np.ndarray, dict[str, Any]]:
    """Fit the points to an area: their pixels, with y upward, and the Plotly layout for it."""
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    extent = np.ptp(points, axis=0)
    extent = np.where(extent > 1e-9 * extent.max(), extent, extent.max() or 1.0)
    size = np.array([width, height])
    inner = size - [70, 50]  # leaves room for the outermost labels
    view = _flat if points.shape[1] == 2 else _solid
    offsets, layout = view(points - centre, centre, extent, size, inner)
    return offsets + size / 2, layout


def _axes(centre: np.ndarray, extent: np.ndarray) -> dict[str, Any]:
    return {
        f"{name}axis": HIDDEN | {"range": [float(mid - span / 2), float(mid + span / 2)]}
        for name, mid, span in zip("xyz", centre, extent, strict=False)
    }


def _flat(
    points: np.ndarray, centre: np.ndarray, extent: np.ndarray, size: np.ndarray, inner: np.ndarray
) -> tuple[np.ndarray, dict[str, Any]]:
    """Each axis is stretched to fill the area, which makes room for more labels."""
    return points / extent * inner, _axes(centre, extent * size / inner)


def _solid(
    points: np.ndarray, centre: np.ndarray, extent: np.ndarray, size: np.ndarray, inner: np.ndarray
) -> tuple[np.ndarray, dict[str, Any]]:
    """The opening view. With no perspective, Plotly draws two scene units to the area's height."""
    right = np.cross(UP, EYE)
    screen = np.array([right, np.cross(EYE, right)])
    screen /= np.linalg.norm(screen, axis=1, keepdims=True)
    box = np.array([min(inner[0] / inner[1], 1.5), 1.0, 1.0])
    seen = (points / extent * box) @ screen.T
    zoom = (inner / np.maximum(2 * np.abs(seen).max(axis=0), 1.0)).min()
    pad = 1.1  # points on the very edge of the box would be clipped
    scene = _axes(centre, extent * pad) | {
        "aspectmode": "manual",
        "aspectratio": _xyz(box * pad * zoom * 2 / size[1]),
        "camera": {"eye": _xyz(EYE * 2), "up": _xyz(UP), "projection": {"type": "orthographic"}},
        "dragmode": "orbit",
    }
    return seen * zoom, {"scene": scene}


def _xyz(vector: np.ndarray) -> dict[str, float]:
    return dict(zip("xyz", vector.tolist(), strict=True))
