# The speaker's next move. The tracker drops it unless the stamp is still its own.
Stamp stamp
string move  # say, ask, act or decline
string text
Option[] options
string referent
