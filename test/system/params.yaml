/**/belief_tracker:
  ros__parameters:
    max_error: 0.03
    ready_timeout: 1.0
