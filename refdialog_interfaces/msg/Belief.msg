Stamp stamp
string cue                # what the robot owes a response to: refdialog.world.exchange.Cue
string request            # the open request's kind of act, if there is one
ObjectWeight[] referents  # probabilities; with absent, they sum to 1
float64 absent
float64 most_doubt        # that the tracker will act on
string noun               # what the partner called the thing
Question[] asked          # about this request
bool well_described       # by comparison or position, and not only by name
string[] unsearched       # closed places where the thing might be
Mention[<=1] claim        # what the partner's yes/no question asks of it
bool correcting           # the robot has had one wrong object for this request
bool referent_agreed
string[] settled          # the earlier objects of a request for several
bool more_to_settle
string[] tasks            # the partner's likeliest task stack, top last
SceneObject[] handled
string held
string[] verbs            # that the robot can do
Audience audience
Step[] steps              # those that the cue is about
Question[<=1] question
bool acting
Step[] plan               # the steps still to do, the running one first
uint64 steps_done         # since the tracker started
uint64 lines_heard
uint64 lines_spoken
