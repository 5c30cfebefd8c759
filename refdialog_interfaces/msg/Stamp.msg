# The state that a message describes or answers.
uint64 epoch           # differs each time the belief tracker starts
uint64 turn            # rises whenever the dialogue moves on
uint64 scene_revision
