"""Splitting an utterance into clauses, each with its dialogue act."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from refdialog.listener.phrases import PhraseBook, Words
from refdialog.semantics.words import tokenize
from refdialog.world.acts import ActKind, has_stop_word

_BREAKS = frozenset(",.;:!?") | {"and", "then"}
_COURTESIES = PhraseBook(
    {
        "please|for me|thanks|thank you|um|uh|er|erm|hmm|oh|hey|hi|hello|robot|now|just|actually|"
        "sorry|also|too|again|instead|as well": None
    }
)
_LEAD_INS = PhraseBook(
    {
        "could you|can you|would you|will you|would you mind|i need you to|i want you to|"
        "i'd like you to|you can|you should|so|well|but|it's|it is": None
    }
)
# These stand alone, or in front of another clause with no comma: "no the red one".
_ANSWERS = PhraseBook(
    {
        "yes|yeah|yep|yup|sure|ok|okay|correct|exactly|that's right|that's it|that's the one|"
        "uh huh|y": ActKind.ACKNOWLEDGE,
        "no|nope|nah|neither|neither one|neither of them|none of them|wrong|wrong one|"
        "that's wrong|that's not it|not that|not that one|n": ActKind.DENY,
    }
)
_WHOLE_CLAUSES = PhraseBook(
    {"right|that one|go ahead|do it": ActKind.ACKNOWLEDGE, "you|good|great|bye": None}
)
_VERBS = PhraseBook(
    {
        "get|fetch|bring|give|hand|pass|grab|go get|i need|i want|i'd like|i would like|"
        "can i have|could i have|may i have|can i get|we need|getting|fetching|bringing|"
        "passing": ActKind.FETCH,
        "pick|pick up|take|lift|hold": ActKind.PICKUP,
        "put|place|set|move|drop|return": ActKind.PUTDOWN,
        "go to|go over to|go back to|move to|drive to|come": ActKind.GOTO,
        "open": ActKind.OPEN,
        "close|shut": ActKind.CLOSE,
        "where|where's|where is|where are|find": ActKind.WHERE,
        "i mean|i meant|i said": ActKind.IDENTIFY,
        "let's|lets|let us|we're going to|we are going to|i'm going to|time to|it's time to|"
        "help me|we need to|i need to|i want to": ActKind.PUSH,
        "we're done|we are done|i'm done|all done|we're finished|we've finished|"
        "that's done": ActKind.POP,
        "never mind|nevermind|forget|cancel|don't|dont|do not|not now|never|leave|no need|"
        "i don't|we don't|i do not|wait|hold on|hang on": ActKind.CANCEL,
    }
)


@dataclass(frozen=True)
class Clause:
    """`kind` is None where no verb says what the words are for."""

    kind: ActKind | None
    words: Words = ()
    conjoined: bool = False  # it follows "and" or "then"


def split_clauses(text: str) -> Iterator[Clause]:
    words: list[str] = []
    conjoined = False
    for token in [*tokenize(text), "."]:
        if token not in _BREAKS:
            words.append(token)
            continue
        yield from (replace(clause, conjoined=conjoined) for clause in _clauses(words))
        words, conjoined = [], token.isalpha()


def _clauses(words: Words) -> Iterator[Clause]:
    if has_stop_word(" ".join(words)):
        yield Clause(ActKind.STOP)
        return
    while words:
        if (whole := _WHOLE_CLAUSES.match(words)) and whole[1] == len(words):
            if whole[0]:
                yield Clause(whole[0])
            return
        if verb := _VERBS.match(words):
            yield Clause(verb[0], _without_courtesies(words[verb[1] :]))
            return
        if answer := _ANSWERS.match(words):
            yield Clause(answer[0])
        if not (opening := answer or _LEAD_INS.match(words) or _COURTESIES.match(words)):
            yield Clause(None, _without_courtesies(words))
            return
        words = words[opening[1] :]


def _without_courtesies(words: Words) -> Words:
    dropped = {index for _, start, end in _COURTESIES.find(words) for index in range(start, end)}
    return [word for index, word in enumerate(words) if index not in dropped]
