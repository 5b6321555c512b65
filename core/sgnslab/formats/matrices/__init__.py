"""Tables of numbers, read as a matrix."""
