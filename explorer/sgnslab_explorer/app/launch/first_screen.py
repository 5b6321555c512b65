"""The opening view's work, done while the browser is still loading."""

from sgnslab_explorer.app.compute import stages, umap_worker
from sgnslab_explorer.app.state.settings import Settings


def prepare_first_screen() -> None:
    """Count and fit, or read what is stored. UMAP then warms up, at a low priority."""
    settings = Settings()
    stages.counts(settings.counting).result()
    stages.opening_words(settings.map_anchor).result()
    stages.model(settings).result()
    umap_worker.start()
