"""The numbers behind the pictures: matrices to look at, one cell traced, and checks of a fit."""
