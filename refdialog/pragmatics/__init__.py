"""Reasoning about alternatives, as pure tensor functions."""
