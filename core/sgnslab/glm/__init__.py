"""Generalised linear models: their families, and the regression of rows on fixed columns."""
