"""Ways of choosing questions that are kept only to compare with the lookahead."""
