"""The opening view's work, done while the browser is still loading."""

import time

from sgnslab_explorer import disk_cache, stages, umap_worker
from sgnslab_explorer.maps import N_WORDS
from sgnslab_explorer.settings import Settings

DRAWING_SECONDS = 2.5  # that a browser needs for the first screen, with the cores to itself


def prepare_first_screen() -> None:
    """Count and fit, or read what is stored. UMAP warms up after that."""
    settings = Settings()
    stages.counts(settings.counting).result()
    stages.opening_words(settings.counting).result()
    stages.model(settings).result()
    if disk_cache.load(stages.layout(settings, "umap", 2, N_WORDS, ()).key) is not None:
        time.sleep(DRAWING_SECONDS)  # a request for another map starts UMAP sooner
    umap_worker.start()
