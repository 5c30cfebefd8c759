string kind  # a value of refdialog.world.acts.ActKind
Mention[<=1] mention
string place
string words
geometry_msgs/Point[<=1] position  # what to put it beside
bool joined                        # one more object for the act before
bool additional                    # "and the plate too"
Mention[<=1] predicate             # what is said, or asked, of the thing mentioned
string beside                      # the object that gave place and position
