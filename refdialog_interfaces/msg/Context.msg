# What the listener needs to know of the dialogue so far.
Stamp stamp
Question[<=1] question
string[] candidates    # the objects in doubt
string focus           # the last object settled on
SceneObject[] handled  # moved by the robot; these override the scene
