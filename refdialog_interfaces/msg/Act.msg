string kind  # a value of refdialog.world.acts.ActKind
Mention[<=1] mention
string place
string words
