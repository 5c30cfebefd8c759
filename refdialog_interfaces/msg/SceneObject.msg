# An object and its patch features. An empty string or a false has_* means unknown.
string id
string kind
string place
bool visible                  # false while it is only remembered
bool has_color
uint8[3] color                # sRGB
ColorShare[] colors           # its main colours, largest first; empty if it has only one
float64 color_uncertainty     # how far off `color` may be: a standard deviation, in CIE76 delta E
bool has_position
geometry_msgs/Point position  # its centre, in the scene's frame
bool has_size
geometry_msgs/Vector3 size    # metres along that frame's axes
bool has_box
int32[4] box                  # x0, y0, x1, y1 in the image
