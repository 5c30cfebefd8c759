# How well some words fit each object, to be multiplied by a prior.
string words
ObjectWeight[] likelihoods
float64 absent  # the weight of a thing that is not in the scene
bool anaphoric  # "it"
bool contrasts  # "the other one", "another"
uint32 count    # how many are wanted; 0 is all that fit
bool any_will_do
uint8[<=1] option  # "the second one" of the choice on offer, counted from 0
string noun
string looks    # its other words about the thing itself
string place    # where it is said to be
bool relative   # true of a thing only beside others: "darker", "on the left"
