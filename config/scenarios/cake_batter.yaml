# The kitchen dialogue of "Reference as a POSG", then a colour that needs a question.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
tasks: ../tasks.yaml
partner:
  - say: Let's mix the cake batter
  - say: Could you get the bowl?
    answer: Yeah, the one from the cupboard
    goal: {object: mixing_bowl, place: gripper}
  - say: Put it on the counter here
    goal: {object: mixing_bowl, place: counter}
  - say: Get the blue mug
    answer: The darker one
    goal: {object: royal_mug, place: gripper}
expect:
  - {object: mixing_bowl, place: counter}
  - {object: royal_mug, place: gripper}
