Stamp stamp
string cue                # what the robot owes a response to: refdialog.world.exchange.Cue
string request            # the open request's kind of act, if there is one
ObjectWeight[] referents  # probabilities; with absent, they sum to 1
float64 absent
float64 max_error
uint32 questions_asked
bool referent_agreed
string[] settled          # the earlier objects of a request for several
bool more_to_settle
string[] tasks            # the partner's likeliest task stack, top last
SceneObject[] handled
string held
Step[<=1] failed_step
Question[<=1] question
bool acting
uint64 lines_heard
uint64 lines_spoken
