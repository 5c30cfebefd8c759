# Model-labelled from the corpus's pictures: each block's colour and centre in pixels, in the order
# of the authors' numbered key, and each version's target. Expect a few pixels of error.
colors:
  yellow: [251, 234, 6]
  orange: [255, 153, 52]
  green: [0, 128, 1]
  blue: [0, 0, 204]
scenes:
  1:
    targets: {v1: 1, v2: 8}
    blocks: [
      [yellow, 292, 554], [orange, 354, 557], [green, 325, 542], [orange, 318, 512],
      [green, 383, 541], [orange, 370, 508], [green, 358, 482], [green, 316, 442],
      [blue, 407, 514], [orange, 446, 527], [blue, 454, 511], [green, 460, 494],
      [orange, 466, 472], [green, 502, 486], [orange, 412, 449],
    ]
  2:
    targets: {v1: 11, v2: 10}
    blocks: [
      [blue, 294, 546], [yellow, 336, 546], [green, 338, 522], [orange, 324, 494],
      [blue, 318, 450], [yellow, 354, 464], [blue, 395, 512], [yellow, 412, 544],
      [orange, 428, 453], [blue, 440, 482], [blue, 459, 466], [blue, 498, 469],
      [yellow, 482, 490], [green, 484, 510], [green, 494, 539],
    ]
  4:
    targets: {v1: 6, v2: 5}
    blocks: [
      [yellow, 308, 542], [blue, 300, 496], [yellow, 310, 460], [orange, 306, 440],
      [yellow, 331, 474], [yellow, 327, 502], [yellow, 353, 510], [yellow, 379, 480],
      [blue, 378, 500], [yellow, 406, 440], [blue, 454, 436], [orange, 470, 458],
      [yellow, 460, 484], [green, 493, 482], [yellow, 506, 515],
    ]
  5:
    targets: {v1: 11, v2: 10}
    blocks: [
      [green, 320, 540], [yellow, 322, 496], [blue, 304, 460], [green, 342, 440],
      [orange, 353, 512], [orange, 370, 454], [orange, 431, 515], [yellow, 372, 501],
      [orange, 397, 525], [yellow, 402, 546], [orange, 430, 532], [blue, 424, 477],
      [blue, 456, 440], [yellow, 460, 496], [green, 502, 459],
    ]
  6:
    targets: {v1: 12, v2: 8}
    blocks: [
      [yellow, 284, 536], [orange, 311, 528], [green, 333, 510], [blue, 316, 490],
      [orange, 320, 440], [yellow, 370, 438], [yellow, 398, 460], [green, 381, 502],
      [orange, 380, 522], [orange, 388, 550], [green, 433, 448], [green, 456, 481],
      [green, 457, 440], [green, 434, 508], [green, 480, 514],
    ]
  8:
    targets: {v1: 6, v2: 7}
    blocks: [
      [green, 328, 545], [blue, 322, 524], [blue, 302, 502], [green, 337, 486],
      [blue, 328, 454], [green, 360, 494], [green, 391, 494], [yellow, 382, 527],
      [green, 416, 432], [green, 440, 452], [blue, 432, 494], [yellow, 471, 452],
      [green, 467, 476], [orange, 465, 532], [green, 361, 433],
    ]
  9:
    targets: {v1: 11, v2: 6}
    blocks: [
      [orange, 317, 557], [yellow, 302, 530], [green, 304, 506], [orange, 332, 518],
      [green, 298, 472], [green, 344, 427], [yellow, 382, 446], [blue, 376, 496],
      [yellow, 378, 538], [blue, 418, 476], [green, 432, 536], [orange, 450, 462],
      [yellow, 474, 432], [yellow, 478, 490], [orange, 492, 528],
    ]
  11:
    targets: {v1: 11, v2: 4}
    blocks: [
      [yellow, 312, 544], [yellow, 287, 492], [orange, 330, 520], [blue, 320, 465],
      [green, 356, 448], [green, 388, 505], [green, 394, 542], [green, 428, 488],
      [yellow, 436, 542], [blue, 454, 518], [yellow, 460, 493], [green, 454, 456],
      [yellow, 502, 443], [green, 502, 505], [yellow, 361, 545],
    ]
  12:
    targets: {v1: 8, v2: 1}
    blocks: [
      [blue, 328, 558], [yellow, 322, 535], [orange, 326, 499], [blue, 293, 480],
      [yellow, 320, 459], [blue, 376, 440], [orange, 376, 514], [blue, 361, 548],
      [green, 396, 469], [green, 403, 526], [orange, 441, 436], [blue, 455, 452],
      [yellow, 461, 530], [orange, 486, 518], [orange, 410, 435],
    ]
  14:
    targets: {v1: 3, v2: 7}
    blocks: [
      [yellow, 286, 498], [green, 313, 532], [blue, 307, 480], [orange, 345, 542],
      [green, 377, 520], [blue, 394, 480], [blue, 382, 464], [green, 392, 444],
      [blue, 436, 446], [blue, 438, 481], [yellow, 430, 519], [orange, 434, 537],
      [blue, 460, 506], [orange, 482, 532], [green, 488, 478],
    ]
