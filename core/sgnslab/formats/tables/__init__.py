"""Tables of any kind, as rows under a header."""
