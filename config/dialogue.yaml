# Every parameter of the four nodes, at its default. docs/ros.md says what each does.
/**/color_perception:
  ros__parameters:
    autostart: true
    map_file: ""
    frame_id: map
    robot_frame: base_link
    detector: ""
    max_rate: 10.0
    swap_red_blue: false
/**/listener:
  ros__parameters:
    autostart: true
    device: auto
/**/belief_tracker:
  ros__parameters:
    autostart: true
    tasks_file: ""
    profile_file: ""
    max_error: 0.02
    verbs: [goto, open, close, pickup, putdown]
    speech_in: topic
    speech_in_name: ""
    speech_out: topic
    speech_out_name: ""
    actions_out: perform
    drop_echoes: true
    echo_timeout: 3.0
    ready_timeout: 3.0
    scene_timeout: 2.0
    reply_timeout: 10.0
    step_timeout: 120.0
    answer_timeout: 10.0
/**/speaker:
  ros__parameters:
    autostart: true
    strategy: learned
    device: auto
