Stamp stamp
Reading[] readings
int64 said_at  # the utterance's DDS source timestamp, which orders it against stop words
Mention[] regrounded  # the context's unread phrases; if there are any, nothing new was said
