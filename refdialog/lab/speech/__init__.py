"""Requests that are spoken aloud in a noisy kitchen, and what a recogniser makes of them."""
