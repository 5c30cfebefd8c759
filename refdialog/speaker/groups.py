"""Questions that divide many objects into groups: "Is it one of the mugs?"."""

from collections.abc import Iterator, Sequence

import numpy as np

from refdialog.posg.answers import Options, as_options
from refdialog.posg.policy import MOST_OPTIONS
from refdialog.posg.referents import ReferentBelief
from refdialog.semantics.description import Description, Extreme
from refdialog.semantics.meaning import SceneMeaning
from refdialog.semantics.scales import Floats
from refdialog.semantics.words import plural
from refdialog.speaker import english
from refdialog.world.lexicon import BASIC_TERMS

_TRUE, _FALSE = 0.5, 0.15  # a partner would hesitate over a fit between these
_MOST_HESITATION = 0.05
_LEAST_SHARE = 0.1
_VALUES_TRIED = 6
_CLEAR_GAP = 3.0  # in steps of a scale
_COUNTS = dict(enumerate(("two", "three", "four"), start=2))
_ENDS = {
    Extreme.PARTNERS_LEFT: "furthest to your left",
    Extreme.PARTNERS_RIGHT: "furthest to your right",
    Extreme.NEAR_PARTNER: "closest to you",
}

_Group = tuple[str, Floats]  # what follows "is it", and 1 for each object of which that is true


class Splitter:
    def __init__(self, belief: ReferentBelief, meaning: SceneMeaning) -> None:
        self._meaning = meaning
        self._scene = scene = meaning.scene
        self._ids = np.array(list(scene.by_id))
        p = np.array([belief.probabilities.get(name, 0.0) for name in scene.by_id])
        self._p = p / max(p.sum(), 1e-300)
        self._in_doubt = [scene.by_id[name] for name in belief.contenders() if name in scene.by_id]

    def questions(self) -> dict[Options, str]:
        if len(self._in_doubt) <= MOST_OPTIONS:
            return {}
        kinds, colors = self._by_kind(), self._by_color()
        found: dict[Options, str] = {}
        for groups in (kinds, colors, self._by_place(), self._by_position(kinds, colors)):
            for chosen in self._selections(groups):
                options = as_options([self._ids[members > 0].tolist() for _, members in chosen])
                words = english.listed([text for text, _ in chosen], "or")
                if max(map(len, options)) > 1:
                    found.setdefault(options, f"Is it {words}?")
        return found

    def _selections(self, groups: Sequence[_Group]) -> Iterator[list[_Group]]:
        """The most even split in two, and a choice of the likeliest that do not overlap."""
        shares = [(round(float(self._p @ group[1]), 9), group) for group in groups]
        dividing = [(p, group) for p, group in shares if _LEAST_SHARE <= p <= 1 - _LEAST_SHARE]
        if dividing:
            yield [min(dividing, key=lambda pair: (abs(pair[0] - 0.5), pair[1][0]))[1]]
        choice: list[_Group] = []
        for _, group in sorted(dividing, key=lambda pair: (-pair[0], pair[1][0])):
            if not any(group[1] @ members for _, members in choice):
                choice.append(group)
        if len(choice) > 1:
            yield sorted(choice[:MOST_OPTIONS], key=lambda group: group[0])

    def _clear(self, described: dict[str, Description]) -> list[_Group]:
        fits = ((text, self._meaning.fit(description)) for text, description in described.items())
        return [
            (text, (fit >= _TRUE).astype(float))
            for text, fit in fits
            if self._p @ ((fit > _FALSE) & (fit < _TRUE)) <= _MOST_HESITATION
        ]

    def _by_kind(self) -> list[_Group]:
        heads = dict.fromkeys(
            t.kind.replace("_", " ").split()[-1] for t in self._in_doubt if t.kind
        )
        tried = list(heads)[:_VALUES_TRIED]
        return self._clear({f"one of the {plural(head)}": Description(kind=head) for head in tried})

    def _by_color(self) -> list[_Group]:
        return self._clear({term: Description(colors=(term,)) for term in BASIC_TERMS})

    def _by_place(self) -> list[_Group]:
        names = list(dict.fromkeys(t.place for t in self._in_doubt if t.place))[:_VALUES_TRIED]
        places = [place for place in self._scene.places if place.id in names]
        return self._clear({english.at_place(p): Description(place=p.id) for p in places})

    def _by_position(self, kinds: list[_Group], colors: list[_Group]) -> list[_Group]:
        """The few at one end of the sort of thing that it almost surely is."""
        noun, members = "things", np.ones(len(self._p))
        for text, group in kinds:
            if self._p @ group > 1 - _LEAST_SHARE:
                noun, members = text.removeprefix("one of the "), group
        for text, group in colors:
            if self._p @ (group * members) > 1 - _LEAST_SHARE and group @ members < members.sum():
                noun, members = f"{text} {noun}", group * members
                break
        found = []
        for extreme, words in _ENDS.items():
            standing = self._meaning.standings[extreme][0]
            order = np.sort(standing[members > 0])[::-1]
            for count, number in _COUNTS.items():
                if (
                    count < len(order)
                    and not np.isnan(order).any()
                    and order[count - 1] - order[count] >= _CLEAR_GAP
                ):
                    text = f"one of the {number} {noun} {words}"
                    found.append((text, members * (standing >= order[count - 1])))
        return found
