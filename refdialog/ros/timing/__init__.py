"""The nodes that `refdialog bench` times the others with."""
