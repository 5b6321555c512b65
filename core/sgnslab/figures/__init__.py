"""Plotly figures, for the explorer and notebooks alike."""
