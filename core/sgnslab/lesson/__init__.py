"""The small experiments of the guided lesson, as plain functions of cells and models."""
