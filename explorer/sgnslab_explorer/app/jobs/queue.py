"""A queue with two priorities. It bounds how much work runs at once, and so its memory."""

import threading
from typing import Protocol

LOOK_AGAIN = 0.1  # seconds, after which whatever waits checks that it is still wanted


class Member(Protocol):
    """What a queue needs to know of a job."""

    number: int  # in the order of asking

    def is_urgent(self) -> bool: ...
    def must_pause(self) -> bool: ...
    def stop_if_unwanted(self) -> None: ...


class Queue:
    """Lets `places` members run at once: the urgent first, and then in the order of asking."""

    def __init__(self, places: int) -> None:
        self.places = places
        self.waiting: set[Member] = set()
        self.running: set[Member] = set()
        self._changed = threading.Condition()

    def enter(self, member: Member) -> None:
        """Wait for a place."""
        with self._changed:
            self.waiting.add(member)
            try:
                member.stop_if_unwanted()
                while not self._is_next(member):
                    self._changed.wait(LOOK_AGAIN)
                    member.stop_if_unwanted()
                self.running.add(member)
            finally:
                self.waiting.remove(member)
                self._changed.notify_all()

    def leave(self, member: Member) -> None:
        with self._changed:
            self.running.discard(member)
            self._changed.notify_all()

    def _is_next(self, member: Member) -> bool:
        if len(self.running) >= self.places or member.must_pause():
            return False
        return member is min(self.waiting, key=lambda each: (not each.is_urgent(), each.number))
