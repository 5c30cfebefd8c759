"""Pixels to tracked objects."""
