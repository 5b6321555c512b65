"""Files of pairs, baskets and edges, as labels and numbers."""
