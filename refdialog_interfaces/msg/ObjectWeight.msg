string id
float64 weight
