"""The launch files' arguments: for each, its default and what `--show-args` says of it."""

OVERRIDES = {
    "map_file": "A scene file with the camera's pose, the places, and things out of sight.",
    "tasks_file": "A file of the tasks that the partner may be doing.",
    "profile_file": "Where to keep the partner's names and colour words between runs.",
    "device": "Where the models run: auto, cpu or cuda.",
    "speech_in": "Where the partner's words come from: topic, ros4hri or whisper_ros.",
    "speech_in_name": "The recogniser's topic, if not the adapter's usual one.",
    "speech_out": "How the robot speaks: topic, say or tts.",
    "speech_out_name": "The synthesiser's action, if not the adapter's usual one.",
    "actions_out": "How the robot is set to work: perform or intents.",
}
TOPICS = {
    "image": "The colour image topic.",
    "depth": "The depth image topic, registered to the colour image.",
    "camera_info": "The colour camera's calibration topic.",
    "detections": "A detector's vision_msgs/Detection2DArray topic.",
    "utterance": "The topic of the partner's words.",
    "speech": "The topic of the robot's words.",
}
_COMMON = {
    "namespace": ("", "The namespace of every node and topic."),
    "params_file": ("", "The nodes' parameters. Empty: the package's config/dialogue.yaml."),
    **{name: ("", f"{text} Overrides params_file.") for name, text in OVERRIDES.items()},
    **{name: (name, text) for name, text in TOPICS.items()},
    "tf": ("/tf", "The transforms' topic; `tf` puts it in the namespace. tf_static follows it."),
    "nodes": ("all", "The dialogue nodes to run on this machine, with commas between, or none."),
    "composed": ("false", "Run the four dialogue nodes in one process."),
    "autostart": ("true", "The nodes activate themselves. If false, a lifecycle manager must."),
    "respawn": ("true", "Start a dialogue node again if it dies."),
    "rviz": ("false", "Open RViz, on the camera's view and the objects found."),
    "headless": ("false", "Open no window. Where there is no display, none opens anyway."),
}
_SCENARIO = "a shipped scenario's name, such as cake_batter, or the path of your own"
ARGUMENTS = {
    "dialogue": _COMMON
    | {
        "use_sim_time": ("false", "Take the time from /clock."),
        "scenario": ("", f"With no robot, play this in the built-in kitchen: {_SCENARIO}."),
    },
    "kitchen": _COMMON
    | {
        "use_sim_time": ("true", "Take the time from Gazebo."),
        "scenario": ("", f"Set up its kitchen and play its partner: {_SCENARIO}."),
    },
}
