"""Files that show a model with no Python and no network."""
