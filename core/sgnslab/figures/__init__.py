"""Plotly figures, for the explorer and notebooks alike.

    from sgnslab import figures

    figures.heatmap(cells, "responses")

The names below are public. They load on first use, so a page that needs one module pays for one.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sgnslab.figures.public import (
        biplot,
        coin_bars,
        dimension_curve,
        document_map,
        ellipse_map,
        fitted_against_target,
        heatmap,
        ica_axes,
        loadings,
        loss_curves,
        neighbor_intervals,
        residual_heatmap,
        residual_qq,
        residuals_against_fitted,
        score_bars,
        score_lines,
        scree,
        word_map,
    )

__all__ = [
    "biplot",
    "coin_bars",
    "dimension_curve",
    "document_map",
    "ellipse_map",
    "fitted_against_target",
    "heatmap",
    "ica_axes",
    "loadings",
    "loss_curves",
    "neighbor_intervals",
    "residual_heatmap",
    "residual_qq",
    "residuals_against_fitted",
    "score_bars",
    "score_lines",
    "scree",
    "word_map",
]


def __getattr__(name: str) -> Any:
    if name in __all__:
        from sgnslab.figures import public

        return getattr(public, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
