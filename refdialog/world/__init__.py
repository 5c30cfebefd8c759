"""The vocabulary that every other part shares: scenes, actions, tasks and dialogue acts."""
