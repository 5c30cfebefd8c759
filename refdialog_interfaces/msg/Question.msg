# One option is a yes/no question, several are a choice, and none is an open question.
string text
Option[] options
