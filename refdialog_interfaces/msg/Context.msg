# What the listener needs to know of the dialogue so far.
Stamp stamp
Question[<=1] question
string[] candidates    # the objects in doubt
string focus           # the last object settled on
SceneObject[] handled  # moved or renamed; these override the scene
string[] names         # agreed for objects
string[] unread        # phrases to ground: a query, or old ones now that objects have appeared
string[] unheeded      # the latest utterances, if they came to nothing
Utterance[] unanswered # that the listener seems to have missed
