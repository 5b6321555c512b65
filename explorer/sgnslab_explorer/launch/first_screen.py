"""The opening view's work, done while the browser is still loading."""

from sgnslab_explorer import stages, umap_worker
from sgnslab_explorer.settings import Settings


def prepare_first_screen() -> None:
    """Count and fit, or read what is stored. UMAP warms up after that."""
    settings = Settings()
    stages.counts(settings.counting).result()
    stages.opening_words(settings.counting).result()
    stages.model(settings).result()
    umap_worker.start()
