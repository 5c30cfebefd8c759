# The speaker's next move. The tracker drops it unless the stamp is still its own.
Stamp stamp
string move  # say, ask, act, look, answer or decline
string text
Option[] options
string referent
string place  # where to look
