"""Files of text, read as a corpus."""
