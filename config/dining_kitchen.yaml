# A kitchen with a table, as it really is.
partner: {position: [0.0, -1.4, 1.6]}
camera: {position: [-0.55, 0.0, 1.95], look_at: [0.75, 0.0, 1.0]}
places:
  - {id: counter, position: [0.75, 0.42, 1.05], size: [0.6, 0.96, 0.3]}
  - {id: shelf, position: [0.96, 0.42, 1.42], size: [0.18, 0.9, 0.24]}
  - {id: table, position: [0.7, -0.55, 0.9], size: [0.7, 0.8, 0.3]}
objects:
  - {id: teal_plate, kind: dinner plate, color: "#1a9a94", position: [0.88, 0.7, 0.9125], size: [0.23, 0.23, 0.025]}
  - {id: green_plate, kind: dinner plate, color: "#3fae3a", position: [0.88, 0.42, 0.9125], size: [0.23, 0.23, 0.025]}
  - {id: small_plate, kind: side plate, color: "#f2f2f0", position: [0.9, 0.14, 0.91], size: [0.15, 0.15, 0.02]}
  - {id: red_fork, kind: fork, color: "#d02a2a", position: [0.58, 0.66, 0.908], size: [0.2, 0.04, 0.016]}
  - {id: orange_fork, kind: fork, color: "#f07818", position: [0.58, 0.52, 0.908], size: [0.2, 0.04, 0.016]}
  - {id: knife, kind: butter knife, color: "#44484e", position: [0.58, 0.36, 0.908], size: [0.21, 0.03, 0.016]}
  - {id: spoon, kind: spoon, color: "#2a5fd0", position: [0.58, 0.2, 0.909], size: [0.2, 0.05, 0.018]}
  - {id: purple_glass, kind: glass, color: "#7a3fa0", position: [0.96, 0.66, 1.36], size: [0.075, 0.075, 0.12]}
  - {id: pink_glass, kind: glass, color: "#e070c0", position: [0.96, 0.45, 1.36], size: [0.075, 0.075, 0.12]}
  - {id: jam, kind: jam jar, color: "#8c1830", position: [0.96, 0.15, 1.35], size: [0.08, 0.08, 0.1]}
