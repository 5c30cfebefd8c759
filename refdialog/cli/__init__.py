"""The `refdialog` command."""
