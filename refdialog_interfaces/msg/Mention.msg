# How well some words fit each object, to be multiplied by a prior.
string words
ObjectWeight[] likelihoods
float64 absent  # the weight of a thing that is not in the scene
bool anaphoric  # "it"
uint32 count    # how many are wanted; 0 is all that fit
bool any_will_do
