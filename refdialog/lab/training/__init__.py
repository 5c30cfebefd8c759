"""One module for each shipped model."""
