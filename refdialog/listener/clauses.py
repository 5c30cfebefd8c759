"""An utterance as clauses, read off the tagger's labels."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from refdialog.listener.tagger import Quantity, Tagger, Zone, in_scene
from refdialog.semantics.encoder import Words
from refdialog.semantics.phrase import Role, Word, with_kind_of
from refdialog.semantics.words import PUNCTUATION, singular
from refdialog.world.acts import ActKind

_ACTS, _ZONES, _ROLES, _QUANTITIES = list(ActKind), list(Zone), list(Role), list(Quantity)
_LEAST_LIKELY_ACT = 0.15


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


def split_clauses(words: Words, scene_words: Collection[str], tagger: Tagger) -> list[Clause]:
    if PUNCTUATION.issuperset(words):
        return []
    tags = tagger([words], [in_scene(words, scene_words)])
    starts, zones, roles = (
        t[0].argmax(-1).tolist() for t in (tags.starts_clause, tags.zone, tags.role)
    )
    act_odds, quantity_odds = (t[0].log_softmax(-1).cpu() for t in (tags.act, tags.quantity))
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
        clause = Clause(
            acts[:1] + [(act, p) for act, p in acts[1:] if p > _LEAST_LIKELY_ACT],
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


def _is_plain_plural(phrase: list[Word]) -> bool:
    """The tagger sees few plurals of each noun, so "the jars" is settled by its ending."""
    *rest, last = phrase
    plain = all(word.role is Role.DESCRIPTION and word.text != "of" for word in rest)
    return plain and last.role is Role.KIND and singular(last.text) != last.text
