# The kitchen dialogue of "Reference as a POSG", then a colour that needs a question.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
tasks: ../tasks.yaml
partner:
  - say: Let's mix the cake batter
  - say: Could you get the bowl?
    answer: Yeah, the one from the cupboard
  - say: Put it on the counter here
  - say: Get the blue mug
    answer: The darker one
expect:
  - {object: mixing_bowl, place: counter}
  - {object: royal_mug, place: gripper}
