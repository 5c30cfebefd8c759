"""The built-in kitchen, and scripted dialogues to play in it."""
