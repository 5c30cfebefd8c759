# Plates, cutlery and glasses in neighbouring colours. The partner answers from their goals.
kitchen: ../dining_kitchen.yaml
map: ../dining_kitchen_map.yaml
tasks: ../tasks.yaml
partner:
  - say: Let's set the table
  - say: Put the teal plate on the table
    goal: {object: teal_plate, place: table}
  - say: Put the fork on the table too
    goal: {object: red_fork, place: table}
  - say: Now the knife
    goal: {object: knife, place: table}
  - say: Put the darker glass next to the teal plate
    goal: {object: purple_glass, place: table}
expect:
  - {object: teal_plate, place: table}
  - {object: red_fork, place: table}
  - {object: knife, place: table}
  - {object: purple_glass, place: table}
