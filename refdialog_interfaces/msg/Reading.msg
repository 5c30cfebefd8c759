float64 weight
Act[] acts
