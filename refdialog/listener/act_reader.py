"""Clauses to dialogue acts about one scene."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from refdialog.listener.clauses import Clause, Wanted
from refdialog.listener.grounder import PARTLY_UNDERSTOOD, Grounder
from refdialog.listener.places import end_of_noun, find_locations, named_places
from refdialog.listener.tagger import Quantity
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.kinds import same_head
from refdialog.semantics.phrase import FUNCTION_WORDS, Role, Word, has_content
from refdialog.semantics.scales import Floats
from refdialog.semantics.words import NUMBERS, PUNCTUATION, tokenize
from refdialog.world.acts import ALL, AT_PLACES, HANDLING, Act, ActKind, Mention
from refdialog.world.exchange import Context
from refdialog.world.scene import PARTNER

_ABOUT_OBJECTS = HANDLING | {
    ActKind.IDENTIFY,
    ActKind.WHERE,
    ActKind.WHICH,
    ActKind.ASSERT,
    ActKind.YES_NO_QUESTION,
}
_PRONOUNS = frozenset({"it", "that", "this", "them", "those", "these", "both", "same"})
_OPTIONS = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2}
_OPTIONS |= {"last": -1, "latter": -1}
_BESIDE = frozenset({"next", "beside", "by", "near", "close"})
_LETTING_GO = frozenset({"down", "here", "drop", "release", "go"})
_TOWARDS_PARTNER = frozenset({"here", "back", "over", "me", "closer"})
_LINKING = frozenset(tokenize("is are was should might be looks seems that which that's ,."))
_MISHEARD_CHOICE = 1e-3
_SURE_OF_LANDMARK = 0.9


class ActReader:
    def __init__(self, grounder: Grounder, context: Context) -> None:
        self._grounder = grounder
        self._scene = grounder.scene
        self._context = context

    def read(self, clauses: Sequence[Clause], kinds: Sequence[ActKind]) -> tuple[Act, ...]:
        """The acts of these clauses, if each is of the kind given."""
        acts: list[Act] = []
        for clause, kind in zip(clauses, kinds, strict=True):
            acts += self._acts(clause, kind, acts)
        if any(act.kind is ActKind.UNKNOWN for act in acts):
            # The clause that was not understood may be a condition: "if it is clean, get the mug".
            return tuple(map(_doubted, acts))
        return tuple(acts)

    def mention(self, wanted: Wanted, in_doubt: Floats | None = None) -> Mention:
        texts = [word.text for word in wanted.phrase if word.text not in PUNCTUATION]
        if (chosen := self._chosen_option(texts)) is not None:
            fit = {name: 1.0 if name in chosen else _MISHEARD_CHOICE for name in self._scene.by_id}
            return Mention(" ".join(chosen), fit, _MISHEARD_CHOICE)
        if in_doubt is None and self._context.candidates:
            in_doubt = self._grounder.meaning.members(self._context.candidates)
        several = wanted.quantity is not Quantity.THE
        mention = self._grounder.ground(self._from_asked_view(wanted.phrase), in_doubt, several)
        if {"other", "another"} & set(texts[:2]) and "than" not in texts:
            fit = {**mention.likelihoods, **dict.fromkeys(self._just_mentioned(), 0.0)}
            mention = replace(mention, likelihoods={name: fit[name] for name in self._scene.by_id})
        number = next((NUMBERS[text] for text in texts[:4] if text in NUMBERS), None)
        any_will_do = wanted.quantity is Quantity.ANY
        if any_will_do and "of" in texts[:3] and texts[0] not in NUMBERS and "couple" not in texts:
            number = None  # "one of the two"
        return replace(
            mention,
            anaphoric=FUNCTION_WORDS.issuperset(texts)
            and not any_will_do
            and "other" not in texts
            and (not texts or not _PRONOUNS.isdisjoint(texts)),
            count=(number or (1 if any_will_do else ALL)) if several else 1,
            any_will_do=any_will_do,
        )

    def _acts(self, clause: Clause, kind: ActKind, earlier: list[Act]) -> list[Act]:
        if kind is ActKind.PUSH:
            words = " ".join(word.text for wanted in clause.theme for word in wanted.phrase)
            return [Act(kind if words else ActKind.UNKNOWN, words=words)]
        if kind in AT_PLACES:
            return [Act(kind, place=self._place_meant(clause, kind, earlier))]
        if kind is ActKind.CANCEL and len(clause.theme) == 1:  # "don't touch the kettle"
            return [Act(kind, self.mention(clause.theme[0]))]
        if kind not in _ABOUT_OBJECTS:
            return [Act(kind)]
        if not clause.theme and kind not in (ActKind.PUTDOWN, ActKind.PUT_BACK):
            return [Act(ActKind.UNKNOWN)]
        said = {word.text for word in clause.words}
        if kind is ActKind.ASSERT and _has_unread_words(clause):
            return [Act(kind)]  # "the dark one is dirty" does not choose the dark one
        act = Act(kind)
        if kind is ActKind.PUTDOWN and (clause.goal or said & _LETTING_GO):
            act = self._destination(clause.goal)
        elif kind is ActKind.PUT_BACK and "away" in said:
            act = Act(ActKind.PUTDOWN)  # nothing says where things belong
        in_doubt = None
        if kind is ActKind.IDENTIFY:
            in_doubt = self._being_refined(earlier)
            act = replace(act, place=self._bare_place(clause.theme[0].phrase))
        return [
            replace(act, mention=self.mention(wanted, in_doubt), joined=index > 0)
            for index, wanted in enumerate(clause.theme or [Wanted([])])
        ]

    def _place_meant(self, clause: Clause, kind: ActKind, earlier: list[Act]) -> str | None:
        words = clause.goal or [word for wanted in clause.theme for word in wanted.phrase]
        said = {word.text for word in clause.words}
        if "away" in said:
            return None
        if not words:
            return PARTNER if kind is ActKind.GOTO and said & _TOWARDS_PARTNER else None
        if not has_content(words):  # "go to the cupboard and open it"
            return next((act.place for act in reversed(earlier) if act.place), None)
        return self._one_place(words)

    def _destination(self, goal: list[Word]) -> Act:
        """With no goal, "put it down" is near the partner. One that names no place is left None."""
        if not goal:
            return Act(ActKind.PUTDOWN, place=PARTNER)
        place, rest = None, goal
        if goal[0].role is not Role.SPACE:
            end = end_of_noun(goal, 0)
            place, rest = self._one_place(goal[:end]), goal[end:]
            if place is None or not rest:
                return Act(ActKind.PUTDOWN, place=place)
        start = next((i for i, word in enumerate(rest) if word.role is not Role.SPACE), 0)
        if _BESIDE.isdisjoint(word.text for word in rest[:start]):
            return Act(ActKind.PUTDOWN, place=place)
        belief = ReferentBelief.uniform(self._scene.by_id).after(
            self._grounder.ground(rest[start:])
        )
        if belief.best is None or belief.probabilities[belief.best] < _SURE_OF_LANDMARK:
            return Act(ActKind.PUTDOWN, place=place)
        mark = self._scene.by_id[belief.best]
        beside = mark.position if place in (None, mark.place) else None
        return Act(ActKind.PUTDOWN, place=place or mark.place, position=beside)

    def _one_place(self, words: Sequence[Word]) -> str | None:
        places = named_places(words, self._scene)[0]
        return next(iter(places)) if len(places) == 1 else None

    def _bare_place(self, phrase: list[Word]) -> str | None:
        """The place, in an answer that is nothing else: "in the cupboard"."""
        spoken = [word for word in phrase if word.role is not Role.OTHER]
        whole = [at for at in find_locations(spoken, self._scene) if len(at.span) == len(spoken)]
        return self._one_place(spoken) if whole and not whole[0].negated else None

    def _being_refined(self, earlier: list[Act]) -> Floats | None:
        """The objects that a bare description chooses among, given the acts just before it."""
        for act in reversed(earlier):
            if act.mention and not act.mention.anaphoric:
                fit = np.array(list(act.mention.likelihoods.values()))
                return np.minimum(5 * fit / max(fit.max(initial=0), _MISHEARD_CHOICE), 1)
        things = self._scene.by_id
        focus = things.get(self._context.focus or "")
        objects = any(act.kind in (ActKind.DENY, ActKind.CORRECT) for act in earlier)
        if objects and focus and not self._context.candidates:  # "no, the darker one"
            return np.array([float(same_head(focus.kind, thing.kind)) for thing in things.values()])
        return None

    def _from_asked_view(self, phrase: list[Word]) -> list[Word]:
        """After "the one on your left?", a bare "left" is the partner's own."""
        question, texts = self._context.question, {word.text for word in phrase}
        if question is None or "on your" not in question.text or texts & {"my", "your"}:
            return phrase
        view = [Word(text, Role.SPACE) for text in ("from", "my", "side")]
        return phrase + view if texts & {"left", "right"} else phrase

    def _chosen_option(self, texts: list[str]) -> list[str] | None:
        options = self._context.question.options if self._context.question else []
        rest = [text for text in texts if text not in ("the", "one", "option")]
        if len(rest) == 1 and rest[0] in _OPTIONS and len(options) > max(_OPTIONS[rest[0]], 1):
            return options[_OPTIONS[rest[0]]]
        return None

    def _just_mentioned(self) -> list[str]:
        question, focus = self._context.question, self._context.focus
        if question:
            return question.options[0] if len(question.options) == 1 else []
        return [focus] if focus else []


def _has_unread_words(clause: Clause) -> bool:
    words = (word for wanted in clause.theme for word in wanted.phrase)
    return any(word.role is Role.OTHER and word.text not in _LINKING for word in words)


def _doubted(act: Act) -> Act:
    return replace(act, mention=act.mention and replace(act.mention, absent=PARTLY_UNDERSTOOD))
