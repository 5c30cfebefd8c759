# What the listener needs to know of the dialogue so far.
Stamp stamp
Question[<=1] question
string[] candidates    # the objects in doubt
string focus           # the last object settled on
SceneObject[] handled  # moved or renamed; these override the scene
string[] names         # agreed for objects
string[] unread        # phrases to ground again, since objects have appeared
string[] unheeded      # the latest utterances, if they came to nothing
