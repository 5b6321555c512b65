"""Does it need biases?"""

import sgnslab as sl
from sgnslab_explorer.app.state.settings import Settings


def show(view: Settings, cells: sl.Cells, model: sl.Model, key: str, height: int) -> None:
    pass
