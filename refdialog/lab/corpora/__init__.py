"""One module for each public corpus: its importer, and its reader for the tidy form."""
