"""Dialogues with a simulated partner who opens with real people's words."""
