# For a belief tracker that has just restarted: what the one before it believed.
uint64 epoch  # of the new tracker
Belief previous
