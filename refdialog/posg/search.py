"""Where to look for a thing that is not in the scene."""

from refdialog.posg.partner.pacts import content_words
from refdialog.posg.request import Request
from refdialog.posg.surroundings import Surroundings
from refdialog.world.acts import HANDLING, ActKind, Mention

_MOST_TIPS = 50
_SEEKING = HANDLING | {ActKind.WHERE}


class Search:
    def __init__(self, world: Surroundings) -> None:
        self._world = world
        self._tips: dict[frozenset[str], str] = {}
        self.missing: Request | None = None  # just given up, for want of its object
        self.opened: str | None = None  # just now, so perception may have yet to show its contents

    def note(self, noun: str, place: str) -> None:
        """The partner says where such a thing is."""
        self._tips = dict([*self._tips.items(), (content_words(noun), place)][-_MOST_TIPS:])

    def is_for(self, mention: Mention) -> bool:
        """Whether these words are about the thing that was missing."""
        sought = self.missing.act.mention if self.missing else None
        if sought is None or mention.anaphoric:
            return sought is not None
        return bool(sought.noun) and content_words(sought.noun) <= content_words(mention.noun)

    def places(self, request: Request) -> tuple[str, ...]:
        """The closed place that the partner named, or else those of which nothing is known."""
        mention, scene = request.act.mention, self._world.scene
        if mention is None or not request.descriptions or request.act.kind not in _SEEKING:
            return ()
        closed = scene.closed_places
        if told := request.look_in or mention.place or self._tips.get(content_words(mention.noun)):
            return (told,) if told in closed else ()
        known = self._world.seen_into | {thing.place for thing in scene.objects}
        return tuple(sorted(closed - known))
