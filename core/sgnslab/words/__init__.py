"""How a word is used: with the context vectors held fixed, any bag of contexts has a vector."""
