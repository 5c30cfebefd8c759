# The partner names the wrong jar. The robot puts it back, and brings the right one.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
partner:
  - say: Get the orange jar
    goal: {object: flour, place: gripper}
  - say: No, I meant the pink one
    goal: {object: sugar, place: gripper}
expect:
  - {object: flour, place: shelf}
  - {object: sugar, place: gripper}
