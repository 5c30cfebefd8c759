# Model-labelled, before any segmenter was run on these pictures. A box is [x0, y0, x1, y1], around
# what shows of one object. `names` are the basic colour words that would pass for it.
umd_kitchen:
  bowl_01_00000001_rgb.jpg: {box: [263, 191, 354, 268], names: [blue, green]}
  bowl_02_00000001_rgb.jpg: {box: [243, 170, 371, 266], names: [white]}
  bowl_03_00000001_rgb.jpg: {box: [225, 173, 373, 276], names: [yellow, brown, green]}
  bowl_04_00000001_rgb.jpg: {box: [236, 165, 367, 268], names: [white]}
  bowl_05_00000001_rgb.jpg: {box: [256, 182, 347, 260], names: [black]}
  bowl_06_00000001_rgb.jpg: {box: [264, 176, 363, 264], names: [black]}
  bowl_07_00000001_rgb.jpg: {box: [261, 176, 361, 264], names: [red]}
  bowl_08_00000001_rgb.jpg: {box: [250, 178, 349, 256], names: [grey, white]}
  bowl_09_00000001_rgb.jpg: {box: [258, 197, 349, 263], names: [red]}
  bowl_10_00000001_rgb.jpg: {box: [253, 185, 353, 263], names: [red, orange, brown]}
  cup_01_00000001_rgb.jpg: {box: [275, 174, 339, 264], names: [white, grey]}
  cup_02_00000001_rgb.jpg: {box: [284, 174, 350, 261], names: [white]}
  cup_03_00000001_rgb.jpg: {box: [278, 178, 343, 265], names: [blue]}
  cup_04_00000001_rgb.jpg: {box: [265, 150, 343, 266], names: [white, pink]}
  cup_05_00000001_rgb.jpg: {box: [264, 158, 340, 264], names: [white]}
  cup_06_00000001_rgb.jpg: {box: [276, 172, 344, 262], names: [white]}
  knife_01_00000001_rgb.jpg: {box: [171, 210, 432, 236], names: [grey, black]}
  knife_02_00000001_rgb.jpg: {box: [184, 201, 416, 242], names: [grey, brown]}
  knife_03_00000001_rgb.jpg: {box: [189, 201, 431, 236], names: [grey, black]}
  knife_04_00000001_rgb.jpg: {box: [182, 205, 460, 235], names: [grey, black]}
  knife_05_00000001_rgb.jpg: {box: [190, 202, 431, 234], names: [grey, black]}
  knife_07_00000001_rgb.jpg: {box: [203, 200, 424, 235], names: [grey, black]}
  knife_08_00000001_rgb.jpg: {box: [218, 205, 416, 229], names: [brown, grey]}
  knife_09_00000001_rgb.jpg: {box: [209, 194, 387, 228], names: [brown, grey]}
  knife_10_00000001_rgb.jpg: {box: [217, 215, 379, 233], names: [grey, black]}
  knife_11_00000001_rgb.jpg: {box: [184, 213, 424, 236], names: [white, grey]}
  knife_12_00000001_rgb.jpg: {box: [180, 224, 426, 257], names: [grey, brown]}
  mug_01_00000001_rgb.jpg: {box: [250, 137, 354, 235], names: [white, grey]}
  mug_02_00000001_rgb.jpg: {box: [259, 144, 360, 237], names: [black, pink, red]}
  mug_03_00000001_rgb.jpg: {box: [273, 166, 373, 266], names: [black, blue, green]}
  mug_04_00000001_rgb.jpg: {box: [267, 175, 367, 274], names: [white]}
  mug_05_00000001_rgb.jpg: {box: [268, 173, 360, 270], names: [blue]}
  mug_06_00000001_rgb.jpg: {box: [262, 175, 361, 273], names: [black, blue]}
  mug_07_00000001_rgb.jpg: {box: [258, 170, 350, 261], names: [white, green]}
  mug_08_00000001_rgb.jpg: {box: [267, 167, 360, 262], names: [yellow, orange, brown]}
  mug_09_00000001_rgb.jpg: {box: [274, 171, 365, 262], names: [white]}
  mug_10_00000001_rgb.jpg: {box: [272, 161, 369, 257], names: [white]}
  mug_11_00000001_rgb.jpg: {box: [275, 162, 368, 260], names: [white]}
  mug_12_00000001_rgb.jpg: {box: [270, 171, 364, 267], names: [white]}
  mug_13_00000001_rgb.jpg: {box: [272, 170, 367, 268], names: [white]}
  mug_14_00000001_rgb.jpg: {box: [265, 169, 363, 267], names: [white, yellow]}
  mug_15_00000001_rgb.jpg: {box: [264, 169, 365, 262], names: [black, blue]}
  mug_16_00000001_rgb.jpg: {box: [259, 157, 374, 263], names: [white, black, blue]}
  mug_17_00000001_rgb.jpg: {box: [285, 167, 373, 266], names: [white, grey, brown]}
  mug_18_00000001_rgb.jpg: {box: [280, 179, 362, 254], names: [white]}
  mug_19_00000001_rgb.jpg: {box: [276, 153, 379, 265], names: [white]}
  mug_20_00000001_rgb.jpg: {box: [277, 172, 367, 265], names: [white]}
  pot_01_00000001_rgb.jpg: {box: [252, 162, 339, 261], names: [green]}
  pot_02_00000001_rgb.jpg: {box: [264, 162, 356, 263], names: [orange, brown]}
  scoop_01_00000001_rgb.jpg: {box: [243, 215, 381, 266], names: [black]}
  scoop_02_00000001_rgb.jpg: {box: [222, 197, 426, 265], names: [blue]}
  spoon_01_00000001_rgb.jpg: {box: [234, 203, 403, 252], names: [white, grey, brown]}
  spoon_02_00000001_rgb.jpg: {box: [191, 209, 435, 260], names: [blue, grey]}
  spoon_03_00000001_rgb.jpg: {box: [178, 204, 448, 253], names: [brown, yellow]}
  spoon_04_00000001_rgb.jpg: {box: [174, 203, 444, 258], names: [red]}
  spoon_05_00000001_rgb.jpg: {box: [186, 212, 446, 256], names: [grey]}
  spoon_06_00000001_rgb.jpg: {box: [204, 217, 439, 258], names: [brown]}
  spoon_07_00000001_rgb.jpg: {box: [224, 217, 403, 257], names: [brown]}
  spoon_08_00000001_rgb.jpg: {box: [190, 218, 422, 255], names: [brown]}
  spoon_09_00000001_rgb.jpg: {box: [203, 223, 434, 254], names: [brown, white]}
  spoon_10_00000001_rgb.jpg: {box: [213, 227, 445, 252], names: [brown, white]}
  tenderizer_01_00000001_rgb.jpg: {box: [228, 200, 374, 237], names: [grey, black]}
  tenderizer_02_00000001_rgb.jpg: {box: [201, 173, 398, 242], names: [grey, white]}
osd_rgbd:
  learn6.png: [[165, 163, 332, 274], [220, 221, 281, 329]]
  test42.png: [[209, 97, 378, 218], [262, 214, 325, 260], [253, 243, 332, 341], [239, 330, 346, 397]]
  test50.png:
    - [208, 129, 373, 214]
    - [148, 156, 256, 332]
    - [306, 204, 416, 282]
    - [222, 269, 329, 324]
    - [345, 256, 408, 355]
    - [412, 244, 461, 337]
    - [289, 297, 482, 425]
  test63.png:
    - [152, 153, 202, 284]
    - [202, 175, 272, 248]
    - [336, 150, 375, 222]
    - [208, 214, 311, 301]
    - [262, 206, 359, 276]
    - [325, 194, 483, 308]
    - [384, 205, 457, 351]
    - [441, 187, 576, 282]
    - [470, 188, 551, 260]
    - [459, 262, 612, 380]
    - [506, 269, 567, 357]
    - [89, 286, 218, 451]
    - [216, 297, 302, 349]
    - [310, 302, 384, 424]
    - [277, 346, 418, 480]
  test64.png:
    - [118, 81, 221, 212]
    - [223, 106, 260, 214]
    - [290, 128, 318, 199]
    - [319, 125, 425, 182]
    - [380, 139, 418, 208]
    - [487, 132, 546, 237]
    - [66, 187, 192, 274]
    - [212, 213, 313, 317]
    - [265, 169, 343, 214]
    - [251, 206, 401, 312]
    - [305, 169, 380, 263]
    - [389, 190, 575, 277]
    - [417, 219, 522, 373]
    - [129, 254, 229, 361]
    - [236, 307, 327, 405]
