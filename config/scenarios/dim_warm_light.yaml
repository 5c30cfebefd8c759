# Evening, under one filament bulb: white looks orange, and the blues are nearly grey.
kitchen: ../kitchen.yaml
map: ../kitchen_map.yaml
light: {kelvin: 2700, brightness: 0.4}
partner:
  - say: Get the light blue mug
    goal: {object: sky_mug, place: gripper}
  - say: Get the pink jar
    goal: {object: sugar, place: gripper}
  - say: Get the yellow bowl
    goal: {object: serving_bowl, place: gripper}
expect:
  - {object: sugar, place: counter}
  - {object: serving_bowl, place: gripper}
