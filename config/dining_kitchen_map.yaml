# What the robot knows of the kitchen with a table before it looks.
partner: {position: [0.0, -1.4, 1.6]}
camera: {position: [-0.55, 0.0, 1.95], look_at: [0.75, 0.0, 1.0]}
places:
  - {id: counter, position: [0.75, 0.42, 1.05], size: [0.6, 0.96, 0.3]}
  - {id: shelf, position: [0.96, 0.42, 1.42], size: [0.18, 0.9, 0.24]}
  - {id: table, position: [0.7, -0.55, 0.9], size: [0.7, 0.8, 0.3]}
