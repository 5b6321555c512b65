"""For copies of the notebooks from release 0.1.0, which import this file."""

from sgnslab.homework import check

__all__ = ["check"]
