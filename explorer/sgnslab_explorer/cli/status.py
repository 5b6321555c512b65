"""What a terminal shows beside results: errors, warnings, and a clock during long work."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sgnslab_explorer.cli.flags import flag_of

DELAY = 1.0  # seconds before the line appears


@contextmanager
def working(label: str) -> Iterator[None]:
    """Show `label` and a running clock on standard error, if that is a terminal."""
    from tqdm import tqdm

    done = threading.Event()
    with tqdm(
        desc=label, bar_format="{desc}: {elapsed}", delay=DELAY, leave=False, disable=None
    ) as line:

        def tick() -> None:
            while not done.wait(DELAY):
                line.update()

        clock = threading.Thread(target=tick, daemon=True)
        clock.start()
        try:
            yield
        finally:
            done.set()
            clock.join()


def say(message: str) -> None:
    """One line on standard error, which names flags in place of parameters."""
    from sgnslab._messages import reworded

    print("sgnslab:", *reworded(message, flag_of).splitlines(), file=sys.stderr)
