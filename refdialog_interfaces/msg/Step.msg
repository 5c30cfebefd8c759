string verb
string target
string place
