"""Clauses to dialogue acts about one scene."""

from dataclasses import replace

import numpy as np

from refdialog.listener.clauses import Clause, split_clauses
from refdialog.listener.noun_phrases import PRONOUNS, NounPhraseParser
from refdialog.listener.phrases import PhraseBook, Words
from refdialog.semantics.description import Description, Extreme
from refdialog.semantics.kinds import same_head
from refdialog.semantics.meaning import SceneMeaning, absent_weight
from refdialog.semantics.scales import Floats
from refdialog.world.acts import Act, ActKind, Mention
from refdialog.world.exchange import Context
from refdialog.world.scene import PARTNER

_ORDINALS = PhraseBook({"first|1st|former": 0, "second|2nd": 1, "third|3rd": 2, "last|latter": -1})
_DESTINATIONS = PhraseBook(
    {"on|onto|in|into|to|at|inside|next to|beside|by|near|on top of|under|behind|away": None}
)
_OPTIONAL_WORDS = frozenset(
    {"the", "a", "my", "our", "up", "back", "here", "there", "over", "door", "to"}
)
_SPATIAL_WORDS = frozenset({"left", "right", "closest", "closer", "nearest", "next"})
_WITH_OBJECT = frozenset({ActKind.FETCH, ActKind.PICKUP, ActKind.PUTDOWN})
_AS_ASKED = {Extreme.LEFT: Extreme.PARTNERS_LEFT, Extreme.RIGHT: Extreme.PARTNERS_RIGHT}
_PARTICLES = frozenset({"up", "down", "back", "here", "over", "me", "one"})
_TOWARDS_PARTNER = frozenset({"to", "me", "here", "over", "back"})
_MISHEARD_CHOICE = 1e-3
_OUT_OF_DOUBT = 0.01  # such objects are compared only if the words rule out all those in doubt


def _doubted(act: Act) -> Act:
    if act.mention is None:
        return act
    absent = absent_weight(Description(partly_understood=True))
    return replace(act, mention=replace(act.mention, absent=absent))


class ActReader:
    def __init__(self, meaning: SceneMeaning, context: Context) -> None:
        self._meaning = meaning
        self._context = context
        self._parser = NounPhraseParser(meaning.scene)

    def read(self, text: str) -> tuple[Act, ...]:
        acts: list[Act] = []
        for clause in split_clauses(text):
            if clause.kind is ActKind.IDENTIFY and not self._context.question:
                acts.append(Act(ActKind.DENY))  # "I mean ..." takes back what went before
            acts.append(self._act(clause, acts))
        if any(act.kind is ActKind.UNKNOWN for act in acts):
            # The clause that was not understood may be a condition: "if it is clean, get the mug".
            return tuple(map(_doubted, acts))
        return tuple(acts)

    def mention(self, words: Words, among: Floats | None = None) -> Mention:
        """`among` says how far each object is in doubt, for comparisons such as "darker"."""
        ids = list(self._meaning.scene.by_id)
        if (chosen := self._chosen_option(words)) is not None:
            likelihoods = {name: 1.0 if name in chosen else _MISHEARD_CHOICE for name in ids}
            return Mention(" ".join(chosen), likelihoods, _MISHEARD_CHOICE)
        description = self._parser.parse(words)
        question = self._context.question
        if question and any(side in question.text for side in ("your left", "your right")):
            # The question has set the point of view.
            extremes = tuple(_AS_ASKED.get(extreme, extreme) for extreme in description.extremes)
            description = replace(description, extremes=extremes)
        if among is None and self._context.candidates:
            among = self._meaning.members(self._context.candidates)
        fit = self._meaning.fit(description, None if among is None else among + _OUT_OF_DOUBT)
        if "other" in words and "than" not in words:
            fit *= 1 - self._meaning.members(self._just_mentioned())
        anaphoric = description == Description() and PRONOUNS.union(_PARTICLES).issuperset(words)
        likelihoods = dict(zip(ids, fit.tolist(), strict=True))
        return Mention(" ".join(words), likelihoods, absent_weight(description), anaphoric)

    def _act(self, clause: Clause, earlier: list[Act]) -> Act:
        kind, words = clause.kind, clause.words
        if kind is None or kind is ActKind.IDENTIFY:
            if not self._is_reference(words):
                return Act(ActKind.UNKNOWN)
            if clause.conjoined and earlier and earlier[-1].mention:  # "the mug and the plate"
                return replace(earlier[-1], mention=self.mention(words))
            return Act(ActKind.IDENTIFY, self.mention(words, self._being_refined(earlier)))
        if kind in _WITH_OBJECT:
            return self._handling(kind, words)
        if kind is ActKind.WHERE:
            return Act(kind, self.mention(words))
        if kind is ActKind.GOTO and _TOWARDS_PARTNER.issuperset(words):
            return Act(kind, place=PARTNER)
        if kind in (ActKind.GOTO, ActKind.OPEN, ActKind.CLOSE):
            return Act(kind, place=self._place(words))
        if kind is ActKind.PUSH:
            return Act(kind if words else ActKind.UNKNOWN, words=" ".join(words))
        return Act(kind)

    def _being_refined(self, earlier: list[Act]) -> Floats | None:
        """The objects that a bare description chooses among, given the acts just before it."""
        for act in reversed(earlier):
            if act.mention:
                fit = np.array(list(act.mention.likelihoods.values()))
                return fit / max(fit.max(initial=0), _OUT_OF_DOUBT)
        things = self._meaning.scene.by_id
        focus = things.get(self._context.focus or "")
        if earlier and focus and not self._context.candidates:  # "no, the darker one"
            return np.array([float(same_head(focus.kind, t.kind)) for t in things.values()])
        return None

    def _is_reference(self, words: Words) -> bool:
        if not words:
            return False
        picks = "other" in words or self._chosen_option(words) is not None
        return picks or self._parser.is_description(words)

    def _handling(self, kind: ActKind, words: Words) -> Act:
        """A request that moves an object, perhaps to a destination."""
        if words[-2:] == ["to", "me"] and _SPATIAL_WORDS.isdisjoint(words[-3:-2]):
            return Act(ActKind.FETCH, self.mention(words[:-2]))
        # The last preposition gives the destination: "put the mug on the shelf in the cupboard".
        splits = [
            (start, end)
            for _, start, end in _DESTINATIONS.find(words)
            if kind is ActKind.PUTDOWN or self._leads_to_place(words, start)
        ]
        if splits:
            start, end = splits[-1]
            putdown = Act(ActKind.PUTDOWN, self.mention(words[:start]))
            if words[start] in ("on", "onto", "in", "into", "to", "at", "inside"):
                return replace(putdown, place=self._place(words[end:]))
            return putdown
        if kind is ActKind.PUTDOWN:
            if "back" in words:
                return Act(ActKind.PUT_BACK, self.mention(words))
            return Act(kind, self.mention(words), PARTNER)
        return Act(kind, self.mention(words))

    def _leads_to_place(self, words: Words, start: int) -> bool:
        """Tells "take it to the sink" from "take the mug to the left" and "closest to me"."""
        if words[start] not in ("to", "onto", "into"):
            return False
        return _SPATIAL_WORDS.isdisjoint(words[max(start - 1, 0) : start + 3])

    def _place(self, words: Words) -> str | None:
        for place, start, end in self._parser.places.find(words):
            if _OPTIONAL_WORDS.issuperset([*words[:start], *words[end:]]):
                return place
        return None

    def _chosen_option(self, words: Words) -> list[str] | None:
        options = self._context.question.options if self._context.question else []
        rest = [word for word in words if word not in ("the", "one", "option")]
        ordinal = _ORDINALS.match(rest)
        if ordinal and len(rest) == 1 and len(options) > max(ordinal[0], 1):
            return options[ordinal[0]]
        return None

    def _just_mentioned(self) -> list[str]:
        question, focus = self._context.question, self._context.focus
        if question:
            return question.options[0] if len(question.options) == 1 else []
        return [focus] if focus else []
