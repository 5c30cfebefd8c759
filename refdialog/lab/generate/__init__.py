"""Made-up training examples, for what the corpora lack."""
