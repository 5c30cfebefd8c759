"""The robot's estimate of the partner's mind."""
