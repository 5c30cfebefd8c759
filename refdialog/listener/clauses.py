"""An utterance as clauses, read off the tagger's labels."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from refdialog.listener.tagger import Quantity, Tagger, Zone, in_scene
from refdialog.semantics.encoder import Words
from refdialog.semantics.kinds import PORTIONS
from refdialog.semantics.phrase import Role, Word, with_kind_of
from refdialog.semantics.plans import LIFTS
from refdialog.semantics.words import PUNCTUATION, singular
from refdialog.world.acts import HANDLING, ActKind
from refdialog.world.lexicon import BASIC_TERMS

_ACTS, _ZONES, _ROLES, _QUANTITIES = list(ActKind), list(Zone), list(Role), list(Quantity)
_LEAST_LIKELY_ACT = 0.15
_ANSWERS = {ActKind.ACKNOWLEDGE, ActKind.DENY, ActKind.CORRECT}
_UNDERSTOOD = {ActKind.IDENTIFY, ActKind.WHICH}
_MEANT_AS_SAID = HANDLING | {
    ActKind.STOP,
    ActKind.CANCEL,
    ActKind.WAIT,
    ActKind.DONE,
    ActKind.PUSH,
    ActKind.POP,
    ActKind.PARDON,
    ActKind.AGAIN,
}
_COLOR_HINTS = (*BASIC_TERMS, "dark", "light", "bright", "dull")


@dataclass
class Wanted:
    """One noun phrase of a theme: "the mug and the plate" is two."""

    phrase: list[Word]
    quantity: Quantity = Quantity.THE


@dataclass
class Clause:
    acts: list[tuple[ActKind, float]]  # the likeliest first
    words: list[Word]  # all but those taken back
    theme: list[Wanted] = field(default_factory=list)
    goal: list[Word] = field(default_factory=list)

    @property
    def act(self) -> ActKind:
        return self.acts[0][0]


def split_clauses(words: Words, names: Collection[tuple[str, ...]], tagger: Tagger) -> list[Clause]:
    """`names` are the scene's kinds and places, as singular words."""
    if PUNCTUATION.issuperset(words):
        return []
    tags = tagger([words], [in_scene(words, {word for name in names for word in name})])
    starts, zones, roles = (
        t[0].argmax(-1).tolist() for t in (tags.starts_clause, tags.zone, tags.role)
    )
    act_odds, quantity_odds = (t[0].log_softmax(-1).cpu() for t in (tags.act, tags.quantity))
    for span in _spelled_out(words, names):  # "bin a" is one name, however "a" was taken
        for anchor in [index for index in span if _ROLES[roles[index]] is Role.KIND][:1]:
            for index in span:
                zones[index], roles[index] = zones[anchor], roles[anchor]
                starts[index] &= index == span.start
    for index in range(1, len(words)):  # "a piece of the apple" is not somewhere on the apple
        if words[index] == "of" and singular(words[index - 1]) in PORTIONS:
            roles[index - 1] = roles[index] = _ROLES.index(Role.KIND)
    bounds = [0, *(index for index in range(1, len(words)) if starts[index]), len(words)]

    clauses = []
    for start, stop in pairwise(bounds):
        spoken = [index for index in range(start, stop) if words[index] not in PUNCTUATION]
        if not spoken:
            continue
        odds = act_odds[spoken].mean(0).softmax(0).topk(2)
        acts = [
            (_ACTS[k], p) for p, k in zip(odds.values.tolist(), odds.indices.tolist(), strict=True)
        ]
        tagged = {index: Word(words[index], _ROLES[roles[index]]) for index in range(start, stop)}
        zoned = {zone: [i for i in tagged if _ZONES[zones[i]] is zone] for zone in Zone}
        # Doubt between fetching and picking up is not worth a question.
        is_doubtful = acts[1][1] > _LEAST_LIKELY_ACT and set(dict(acts)) != LIFTS
        clause = Clause(
            acts if is_doubtful else acts[:1],
            [word for index, word in tagged.items() if index not in zoned[Zone.UNDONE]],
            goal=[tagged[index] for index in zoned[Zone.GOAL]],
        )
        joins = [k for k, index in enumerate(zoned[Zone.THEME]) if tagged[index].role is Role.JOIN]
        for before, after in pairwise([-1, *joins, len(zoned[Zone.THEME])]):
            if indices := zoned[Zone.THEME][before + 1 : after]:
                quantity = _QUANTITIES[int(quantity_odds[indices].mean(0).argmax())]
                phrase = [tagged[index] for index in indices]
                if quantity is Quantity.THE and _is_plain_plural(phrase):
                    quantity = Quantity.ALL
                clause.theme.append(Wanted(phrase, quantity))
        if clause.theme:
            undone = [tagged[index] for index in zoned[Zone.UNDONE]]
            clause.theme[0].phrase = with_kind_of(clause.theme[0].phrase, undone)
        clauses.append(clause)
    return clauses


def as_one_description(clauses: list[Clause], insists: bool) -> list[Clause]:
    """Where objects have only colours, all but answers, requests and small talk describe one."""
    opening = list(takewhile(lambda clause: clause.act in _ANSWERS and not insists, clauses))
    rest = clauses[len(opening) :]
    words = [word for clause in rest for word in clause.words]
    acts = {clause.act for clause in rest}
    is_plain = len(rest) == 1 and rest[0].act in _UNDERSTOOD and rest[0].theme
    has_color = any(hint in word.text for word in words for hint in _COLOR_HINTS)
    is_chat = acts <= {ActKind.NOT_FOR_ME, *_ANSWERS} and not has_color
    if not words or (not insists and (is_plain or is_chat or acts & _MEANT_AS_SAID)):
        return clauses
    described = [Word(word.text, Role.DESCRIPTION) for word in words]
    return [*opening, Clause([(ActKind.IDENTIFY, 1.0)], described, [Wanted(described)])]


def _spelled_out(words: Words, names: Collection[tuple[str, ...]]) -> list[range]:
    """Where the words are exactly one of the names that have several words."""
    said, lengths = tuple(map(singular, words)), {len(name) for name in names} - {0, 1}
    spans = (range(start, start + n) for n in lengths for start in range(len(said) - n + 1))
    return [span for span in spans if said[span.start : span.stop] in names]


def _is_plain_plural(phrase: list[Word]) -> bool:
    """The tagger sees few plurals of each noun, so "the jars" is settled by its ending."""
    *rest, last = phrase
    plain = all(word.role is Role.DESCRIPTION and word.text != "of" for word in rest)
    return plain and last.role is Role.KIND and singular(last.text) != last.text
