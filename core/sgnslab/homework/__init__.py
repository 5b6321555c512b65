"""The notebooks as homework: `check` for students, and handing out and marking for lecturers."""

from sgnslab.homework.exercises import check

__all__ = ["check"]
