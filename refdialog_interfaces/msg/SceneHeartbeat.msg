# Perception has just seen an image, and its latest scene still holds.
std_msgs/Header header  # the image's stamp
uint64 revision         # of that scene
