"""Clauses to dialogue acts about one scene."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile

import numpy as np

from refdialog.listener.clauses import Clause, Wanted
from refdialog.listener.destinations import putting
from refdialog.listener.grounder import PARTLY_UNDERSTOOD, Grounder
from refdialog.listener.mentions import MentionReader
from refdialog.listener.places import find_locations, one_place
from refdialog.listener.tagger import Quantity
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.kinds import same_head
from refdialog.semantics.phrase import Role, Word, has_content, is_spatial
from refdialog.semantics.scales import Floats
from refdialog.semantics.words import tokenize
from refdialog.world.acts import (
    AT_PLACES,
    HANDLING,
    LETTING_GO,
    PHYSICAL_REQUESTS,
    Act,
    ActKind,
)
from refdialog.world.exchange import Context
from refdialog.world.scene import PARTNER

_ABOUT_OBJECTS = HANDLING | {ActKind.IDENTIFY, ActKind.WHERE, ActKind.WHICH}
_DOWN = frozenset({"down", "here", "drop", "release", "go"})
_TOWARDS_PARTNER = frozenset({"here", "back", "over", "me", "closer"})
_LINKING = frozenset(tokenize("is are was should might be looks seems that which that's ,."))
# The robot takes steps in the order said.
_REORDERING = re.compile(r"\b(?:before|after) (?:you|i|we)\b")
_FREE_CHOICE = frozenset(tokenize("any either whichever another different more two three four"))
_INDIFFERENT = frozenset({"matter", "mind", "care", "choose"})
_NAMING = frozenset({"call", "called", "name"})
_COURTESIES = frozenset(tokenize("please thanks , . ! ?"))
_AFTER_TASK = _COURTESIES | {"now", "together", "first", "next", "today"}
_DONE = frozenset(
    tokenize(
        "ok so right we're we are i'm i am we've done finished all with that here that's is ready "
        "it for job now the let's not won't going to after any more , . !"
    )
)


class ActReader:
    def __init__(self, grounder: Grounder, context: Context) -> None:
        self._grounder = grounder
        self._scene = grounder.scene
        self._context = context
        self.mention = MentionReader(grounder, context)

    def read(
        self, clauses: Sequence[Clause], kinds: Sequence[ActKind], doubtful: bool = False
    ) -> tuple[Act, ...]:
        """The acts of these clauses, if each is of the kind given."""
        said = " ".join(word.text for clause in clauses for word in clause.words)
        if PHYSICAL_REQUESTS.intersection(kinds) and _REORDERING.search(said):
            return (Act(ActKind.UNKNOWN),)
        acts: list[Act] = []
        for clause, kind in zip(clauses, kinds, strict=True):
            acts += self._acts(clause, kind, acts)
        if doubtful or any(act.kind is ActKind.UNKNOWN for act in acts):
            # The clause that was not understood may be a condition: "if it is clean, get the mug".
            return tuple(map(_doubted, acts))
        return tuple(acts)

    def _acts(self, clause: Clause, kind: ActKind, earlier: list[Act]) -> list[Act]:
        said = {word.text for word in clause.words}
        if kind is ActKind.PUSH:
            named = {word for wanted in clause.theme for word in wanted.phrase}
            rest = dropwhile(lambda word: word not in named, clause.words)
            words = " ".join(word.text for word in rest if word.text not in _AFTER_TASK)
            return [Act(kind if words else ActKind.UNKNOWN, words=words)]
        if kind is ActKind.POP:
            return [Act(kind, words=" ".join(w.text for w in clause.words if w.text not in _DONE))]
        if kind is ActKind.DENY and said & {"thanks", "thank"} and not self._context.question:
            return [Act(ActKind.CANCEL)]  # it wants no other
        if kind in AT_PLACES:
            return [Act(kind, place=self._place_meant(clause, kind, earlier))]
        if kind is ActKind.CANCEL and len(clause.theme) == 1:  # "don't touch the kettle"
            return [Act(kind, self.mention(clause.theme[0]))]
        if kind in (ActKind.ASSERT, ActKind.YES_NO_QUESTION):
            return [self._statement(clause, kind)]
        if kind not in _ABOUT_OBJECTS:
            return [Act(kind)]
        if not clause.theme and kind not in (*LETTING_GO, ActKind.WHICH):
            return [Act(ActKind.UNKNOWN)]
        act, themes, in_doubt = Act(kind), clause.theme or [Wanted([])], None
        if kind is ActKind.PUTDOWN and (clause.goal or said & _DOWN):
            act = putting(clause.goal, self._grounder, self._it(earlier))
        elif kind is ActKind.PUT_BACK and "away" in said:
            act = Act(ActKind.PUTDOWN)  # nothing says where things belong
        elif kind is ActKind.IDENTIFY:
            in_doubt, themes = self._being_refined(earlier), list(map(self._as_description, themes))
            act = replace(act, place=self._bare_place(themes[0].phrase))
        last_words = [word.text for word in clause.words if word.text not in _COURTESIES]
        adds = "also" in said or last_words[-1:] == ["too"] or last_words[-2:] == ["as", "well"]
        adds |= not earlier and clause.words[0].text in ("and", "now", "next")
        adds |= kind is ActKind.IDENTIFY and bool(
            said & {"same", "likewise"} and said & {"with", "for", "likewise"}
        )
        act = replace(act, additional=adds)
        return [Act(ActKind.CORRECT)] * ("instead" in said and not earlier) + [
            replace(act, mention=self.mention(wanted, in_doubt), joined=index > 0)
            for index, wanted in enumerate(themes)
        ]

    def _as_description(self, wanted: Wanted) -> Wanted:
        """Said alone, "a light blue" offers no free choice, and "the cupboard" says where."""
        texts = {word.text for word in wanted.phrase}
        if texts & _INDIFFERENT:
            return Wanted([Word("either", Role.DESCRIPTION)], Quantity.ANY)
        located = [Word("in", Role.LOCATIVE), *wanted.phrase]
        if not is_spatial(wanted.phrase) and self._bare_place(located):
            return Wanted(located)
        is_free = wanted.quantity is not Quantity.ANY or texts & _FREE_CHOICE
        return wanted if is_free else Wanted(wanted.phrase)

    def _statement(self, clause: Clause, kind: ActKind) -> Act:
        """What is said or asked of a thing. With no mention, it is nothing that shows."""
        subject, said = clause.theme[0] if clause.theme else Wanted([]), clause.goal
        if _has_unread_words([*subject.phrase, *said]) or not (said or clause.theme):
            return Act(kind)  # "the dark one is dirty" does not choose the dark one
        if not said:
            return Act(kind, self.mention(subject) if kind is ActKind.ASSERT else None)
        if said[0].role is Role.NEGATION and kind is ActKind.ASSERT:
            return Act(kind if has_content(subject.phrase) else ActKind.DENY)
        is_noun = (
            any(word.role is Role.KIND for word in words) for words in (subject.phrase, said)
        )
        if list(is_noun) == [True, False] and said[0].text == "the":
            subject, said = Wanted(said), subject.phrase  # "the sugar is the pink one"
        predicate = self._grounder.ground(said, literal=True)
        predicate = replace(predicate, any_will_do=said[0].text in ("a", "an"))
        bestows = said[0].role is Role.KIND or any(w.text in _NAMING for w in clause.words)
        return Act(
            kind, self.mention(subject), words=predicate.words * bestows, predicate=predicate
        )

    def _place_meant(self, clause: Clause, kind: ActKind, earlier: list[Act]) -> str | None:
        words = clause.goal or [word for wanted in clause.theme for word in wanted.phrase]
        said = {word.text for word in clause.words}
        if "away" in said:
            return None
        if not words:
            return PARTNER if kind is ActKind.GOTO and said & _TOWARDS_PARTNER else None
        if not has_content(words):  # "go to the cupboard and open it"
            return next((act.place for act in reversed(earlier) if act.place), None)
        return one_place(words, self._scene)

    def _bare_place(self, phrase: list[Word]) -> str | None:
        """The place, in an answer that is nothing else: "in the cupboard"."""
        spoken = [word for word in phrase if word.role is not Role.OTHER]
        whole = [at for at in find_locations(spoken, self._scene) if len(at.span) == len(spoken)]
        return one_place(spoken, self._scene) if whole and not whole[0].negated else None

    def _being_refined(self, earlier: list[Act]) -> Floats | None:
        """The objects that a bare description chooses among, given the acts just before it."""
        for act in reversed(earlier):
            if act.mention and not act.mention.anaphoric:
                fit = np.array(list(act.mention.likelihoods.values()))
                return np.minimum(5 * fit / max(fit.max(initial=0), 1e-3), 1)
        things = self._scene.by_id
        focus = things.get(self._context.focus or "")
        objects = any(act.kind in (ActKind.DENY, ActKind.CORRECT) for act in earlier)
        if objects and focus and not self._context.candidates:  # "no, the darker one"
            return np.array([float(same_head(focus.kind, thing.kind)) for thing in things.values()])
        return None

    def _it(self, earlier: list[Act]) -> ReferentBelief:
        """The landmark of "next to it": the thing that was last spoken of."""
        for mention in (act.mention for act in reversed(earlier)):
            if mention and not mention.anaphoric:
                return ReferentBelief.uniform(self._scene.by_id).after(mention)
        focus = self._context.focus
        return (
            ReferentBelief({focus: 1.0}, 0.0)
            if focus in self._scene.by_id
            else ReferentBelief({}, 1)
        )


def _has_unread_words(words: Sequence[Word]) -> bool:
    return any(word.role is Role.OTHER and word.text not in _LINKING for word in words)


def _doubted(act: Act) -> Act:
    return replace(act, mention=act.mention and act.mention.doubted(PARTLY_UNDERSTOOD))
