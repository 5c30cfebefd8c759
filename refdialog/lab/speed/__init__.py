"""The parts of `refdialog bench`."""
