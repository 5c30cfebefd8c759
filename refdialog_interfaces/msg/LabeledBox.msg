string kind
int32[4] box  # x0, y0, x1, y1 in the image; x1 and y1 are just outside the object
