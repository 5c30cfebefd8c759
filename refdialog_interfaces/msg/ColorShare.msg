uint8[3] color                # sRGB
float64 share                 # of the surface that shows, from 0 to 1
