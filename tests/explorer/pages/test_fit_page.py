import pandas as pd
import pytest

from sgnslab_explorer.app.pages.fit import pace


@pytest.mark.parametrize(
    ("losses", "said"),
    [
        ([10, 2, 1.5, 1], "by step 3."),
        ([10, 9, 8, 7, 6], "by step 5."),
        ([10], "does not fall"),
        ([10, 11, 10], "does not fall"),
    ],
)
def test_the_caption_of_the_loss_follows_the_curve(losses, said):
    assert said in pace(pd.Series(losses))
