Stamp stamp
Reading[] readings
int64 said_at         # the utterance's DDS source timestamp
string words          # its likeliest transcript
Mention[] regrounded  # the context's unread phrases; if there are any, nothing new was said
