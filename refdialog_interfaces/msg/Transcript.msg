string text
float64 confidence  # relative to the other transcripts
