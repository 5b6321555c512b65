"""A queue for the cores, which bounds how much work runs at once and so its memory."""

import threading
import time
from collections.abc import Callable, Hashable


class Turns:
    """Lets `at_once` holders run. One that has run for `long` seconds no longer counts among
    them, so that short work can pass it, but there are never more than `most` holders in all.
    """

    def __init__(self, at_once: int, most: int, long: float = 1.0) -> None:
        self.at_once, self.most, self.long = at_once, most, long
        self._queue: dict[Hashable, float] = {}  # holder → rank
        self._since: dict[Hashable, float] = {}  # holder → when its turn began
        self._changed = threading.Condition()

    def take(self, holder: Hashable, rank: float, check: Callable[[], None]) -> None:
        """Wait for a turn, lowest rank first. `check` may raise, to leave the queue."""
        with self._changed:
            self._queue[holder] = rank
            try:
                check()
                while not self._is_next(holder):
                    self._changed.wait(0.1)
                    check()
                self._since[holder] = time.monotonic()
            finally:
                del self._queue[holder]
                self._changed.notify_all()

    def leave(self, holder: Hashable) -> float:
        """End the holder's turn, if it has one. Returns the seconds that it lasted."""
        with self._changed:
            self._changed.notify_all()
            now = time.monotonic()
            return now - self._since.pop(holder, now)

    def is_queued(self, holder: Hashable) -> bool:
        return holder in self._queue

    def _is_next(self, holder: Hashable) -> bool:
        recent = sum(time.monotonic() - since < self.long for since in self._since.values())
        has_room = recent < self.at_once and len(self._since) < self.most
        return has_room and self._queue[holder] == min(self._queue.values())
