"""The dialogue as a partially observable stochastic game: belief, its update, and the policy."""
