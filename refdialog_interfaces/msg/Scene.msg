# The stamp is that of the image, or zero until one has come.
std_msgs/Header header
uint64 epoch     # when perception started, in nanoseconds; ids hold within one epoch
uint64 revision  # counts up from the epoch, each time the scene changes
SceneObject[] objects
Place[] places
geometry_msgs/Point robot
bool has_partner
geometry_msgs/Point partner
