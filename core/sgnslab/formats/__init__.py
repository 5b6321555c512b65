"""Every reader and writer: text, tables, matrices, vectors and models."""
