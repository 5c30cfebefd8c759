# Every parameter of the four nodes, at its default. docs/ros.md says what each does.
/**/color_perception:
  ros__parameters:
    map_file: ""
    frame_id: map
/**/listener:
  ros__parameters:
    device: auto
/**/belief_tracker:
  ros__parameters:
    tasks_file: ""
    profile_file: ""
    max_error: 0.02
    verbs: [goto, open, close, pickup, putdown]
    step_timeout: 120.0
    ready_timeout: 3.0
/**/speaker:
  ros__parameters:
    strategy: learned
    device: auto
