# What the robot knows of the built-in kitchen before it looks.
partner: {position: [0.0, -1.15, 1.6]}
camera: {position: [-0.35, 0.0, 1.75], look_at: [0.8, 0.0, 1.05]}
places:
  - {id: counter, position: [0.72, -0.24, 1.05], size: [0.7, 1.12, 0.3]}
  - {id: shelf, position: [0.98, -0.3, 1.42], size: [0.18, 0.9, 0.24]}
  - {id: cupboard, position: [0.82, 0.59, 1.15], size: [0.5, 0.5, 0.5], closed: true}
objects:
  - {id: bowl_1, kind: mixing bowl, place: cupboard}
