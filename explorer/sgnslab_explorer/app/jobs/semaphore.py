"""A semaphore with priorities. It bounds how much work runs at once, and so its memory."""

import threading
import time
from collections.abc import Callable, Hashable


class PrioritySemaphore:
    """Lets `at_once` holders run. One that has run for `long` seconds no longer counts among
    them, so that short work can pass it, but there are never more than `most` holders in all.
    That time grows with the number of holders, since they slow each other.
    """

    def __init__(self, at_once: int, most: int, long: float = 1.0) -> None:
        self.at_once, self.most, self.long = at_once, most, long
        self._queue: dict[Hashable, float] = {}  # holder → rank
        self._since: dict[Hashable, float] = {}  # holder → when it was let in
        self._changed = threading.Condition()

    def acquire(self, holder: Hashable, rank: float, check: Callable[[], None]) -> None:
        """Wait to be let in, lowest rank first. `check` may raise, to leave the queue."""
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

    def release(self, holder: Hashable) -> float:
        """Let the holder out, if it is in. Returns the seconds that it was."""
        with self._changed:
            self._changed.notify_all()
            now = time.monotonic()
            return now - self._since.pop(holder, now)

    def is_queued(self, holder: Hashable) -> bool:
        return holder in self._queue

    def is_held_by(self, holder: Hashable) -> bool:
        return holder in self._since

    def _is_next(self, holder: Hashable) -> bool:
        long = self.long * max(1, len(self._since) - 1) ** 2
        recent = sum(time.monotonic() - since < long for since in self._since.values())
        has_room = recent < self.at_once and len(self._since) < self.most
        return has_room and self._queue[holder] == min(self._queue.values())
