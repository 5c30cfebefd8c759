"""What `refdialog eval` measures."""
