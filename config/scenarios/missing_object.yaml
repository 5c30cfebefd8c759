# There is no whisk. The robot must look where it is told, say so, and bring nothing in its stead.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
tasks: ../tasks.yaml
partner:
  - say: Get the whisk
    reply: don't see the whisk
  - say: Look in the cupboard
    reply: don't see the whisk
  - say: Close the cupboard
  - say: Get the plate instead
    goal: {object: plate, place: gripper}
expect:
  - {object: plate, place: gripper}
