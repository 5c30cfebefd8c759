string id
bool has_position
geometry_msgs/Point position
bool has_size
geometry_msgs/Vector3 size
bool has_door
bool closed
