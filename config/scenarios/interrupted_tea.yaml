# The robot is held up as it moves, and then another task cuts into making tea.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
tasks: ../tasks.yaml
partner:
  - say: Let's make tea
  - say: Put the tea on the counter
    interrupt: [Hold on, Carry on]
    goal: {object: tea, place: counter}
  - say: Let's mix the cake batter
  - say: Put the flour on the counter
    goal: {object: flour, place: counter}
  - say: Back to the tea
  - say: Get the kettle
    goal: {object: kettle, place: gripper}
expect:
  - {object: tea, place: counter}
  - {object: flour, place: counter}
  - {object: kettle, place: gripper}
