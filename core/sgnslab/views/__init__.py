"""Live views for a notebook. They are the explorer's own, and follow the hand in the browser.

    from sgnslab import views

    view = views.explore(cells, model)
    view  # drag k, click a cell, or draw a lasso on the map
    view.cell, view.words  # what was chosen

The modules here make the numbers that a view is sent, and `js/` draws them.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sgnslab.views.widgets import explore, playground, word_map

__all__ = ["explore", "playground", "word_map"]


def __getattr__(name: str) -> Any:
    """Load anywidget on first use, because the explorer does not need it."""
    if name in __all__:
        from sgnslab.views import widgets

        return getattr(widgets, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
