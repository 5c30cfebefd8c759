# The built-in kitchen as it really is. The robot sees it only through the camera.
partner: {position: [0.0, -1.15, 1.6]}
camera: {position: [-0.35, 0.0, 1.75], look_at: [0.8, 0.0, 1.05]}
places:
  - {id: counter, position: [0.72, -0.24, 1.05], size: [0.7, 1.12, 0.3]}
  - {id: shelf, position: [0.98, -0.3, 1.42], size: [0.18, 0.9, 0.24]}
  - {id: cupboard, position: [0.82, 0.59, 1.15], size: [0.5, 0.5, 0.5], closed: true}
objects:
  - {id: mixing_bowl, kind: mixing bowl, color: "#3f9b6b", position: [0.76, 0.56, 0.96], size: [0.26, 0.26, 0.12]}
  - {id: serving_bowl, kind: serving bowl, color: "#e8c33a", position: [0.86, 0.14, 0.945], size: [0.22, 0.22, 0.09]}
  - {id: sky_mug, kind: mug, color: "#4a9bf0", position: [0.5, -0.38, 0.95], size: [0.09, 0.118, 0.1]}
  - {id: royal_mug, kind: mug, color: "#1436b8", position: [0.5, -0.55, 0.95], size: [0.09, 0.118, 0.1]}
  - {id: red_mug, kind: mug, color: "#d02a2a", position: [0.5, 0.2, 0.95], size: [0.09, 0.118, 0.1]}
  - {id: plate, kind: plate, color: "#f2f2f0", position: [0.88, -0.3, 0.91], size: [0.2, 0.2, 0.02]}
  - {id: kettle, kind: kettle, color: "#303236", position: [0.88, -0.62, 1.0], size: [0.17, 0.2, 0.2]}
  - {id: flour, kind: flour jar, color: "#e07a2c", position: [0.98, -0.05, 1.38], size: [0.11, 0.11, 0.16]}
  - {id: sugar, kind: sugar jar, color: "#e891bb", position: [0.98, -0.25, 1.365], size: [0.09, 0.09, 0.13]}
  - {id: tea, kind: tea box, color: "#7a3fa0", position: [0.98, -0.55, 1.34], size: [0.08, 0.13, 0.08]}
