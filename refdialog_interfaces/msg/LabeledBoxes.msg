# A detector's output, for systems without vision_msgs. The stamp is that of the image.
std_msgs/Header header
LabeledBox[] boxes
