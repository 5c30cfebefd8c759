# What the partner knows and how they talk.
string[] named        # the objects that have agreed names
string[] names        # those names, in the same order
string[] unseen       # objects that the partner probably cannot see
string[] mentioned    # objects already talked about, the latest last
string[] color_terms  # those that the partner has used, the latest last
