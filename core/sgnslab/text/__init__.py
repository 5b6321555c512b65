"""Documents as tokens: the corpus, its vocabulary, the samples and passages."""
