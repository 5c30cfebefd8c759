"""Corpora, training and evaluation. The nodes never import this."""
