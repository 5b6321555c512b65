"""The figures of the guided lesson."""
