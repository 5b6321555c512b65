"""Files, as plain arrays in and out."""
