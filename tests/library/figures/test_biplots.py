import numpy as np
import pandas as pd

from sgnslab.figures.biplots import biplot


def test_every_arrow_is_named_though_they_all_point_one_way():
    random, names = np.random.default_rng(0), [f"the vote on bill {i}" for i in range(16)]
    scores = pd.DataFrame(random.normal(size=(200, 2)), columns=["first", "second"])
    loadings = pd.DataFrame(random.normal([1, 0], 0.02, (16, 2)), names, scores.columns)
    notes = biplot(scores, loadings).layout.annotations
    assert sorted(note.text for note in notes if note.text) == sorted(names)
