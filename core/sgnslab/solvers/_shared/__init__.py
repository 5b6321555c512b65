"""What several solvers, and `fit`, have in common."""
