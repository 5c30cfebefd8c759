# A move that the tracker has made, and what it believed just before.
Proposal proposal
Belief belief
