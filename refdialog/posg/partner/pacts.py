"""Names that the two have agreed on, and the objects of this scene that they belong to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from refdialog.posg.partner.likeness import has_stayed, lookalikes
from refdialog.semantics.kinds import PORTIONS, kind_fit, same_head
from refdialog.semantics.phrase import FUNCTION_WORDS
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.words import nouns
from refdialog.world.acts import Mention
from refdialog.world.profile import MOST_PACTS, Pact
from refdialog.world.scene import Scene, SceneObject

_BREAKS_PACT = 0.01  # how much less a name is used of another thing that it fits
_ALREADY_TRUE = 0.25
_UNSEEN_NAMESAKE = 0.003


@dataclass(frozen=True, eq=False)
class Pacts:
    """`bearers` gives the id of the object that bears each name, where it has been recognised."""

    all: tuple[Pact, ...] = ()
    bearers: Mapping[Pact, str] = field(default_factory=dict)

    @property
    def names(self) -> dict[str, str]:
        """What the robot calls each object, by id."""
        return {name: _from_the_robots_side(pact.name) for pact, name in self.bearers.items()}

    @property
    def kinds(self) -> dict[str, str]:
        return {name: pact.kind for pact, name in self.bearers.items() if pact.kind}

    def in_scene(self, scene: Scene) -> "Pacts":
        found = {pact: self._bearer(pact, scene) for pact in self.all}
        bearers = {pact: name for pact, name in found.items() if name is not None}
        return self if bearers == self.bearers else Pacts(self.all, bearers)

    def understand(self, mention: Mention, scene: Scene) -> Mention:
        """A name picks out its bearer, however ill its words describe it."""
        if mention.relative or mention.contrasts or not mention.is_of_one:
            return mention
        bearer = self._by_words.get(content_words(_name(mention)))
        thing = scene.by_id.get(bearer or "")
        if bearer is None or (thing and mention.place not in (None, thing.place)):
            return mention
        fit = {name: p * _BREAKS_PACT for name, p in mention.likelihoods.items()}
        return replace(mention, likelihoods=fit | {bearer: 1.0}, absent=_UNSEEN_NAMESAKE)

    def after_agreeing(self, mention: Mention, thing: SceneObject, scene: Scene) -> "Pacts":
        """Words that any such thing answers to, such as "the mug", do not become a name."""
        is_plain = content_words(_name(mention)) == content_words(mention.noun)
        if is_plain and kind_fit(mention.noun, thing.kind) >= _ALREADY_TRUE:
            return self
        return self._with(mention, thing, scene, self.kinds.get(thing.id))

    def after_naming(
        self, mention: Mention, thing: SceneObject, scene: Scene, bestowed: bool
    ) -> "Pacts":
        """A name may also say what a thing is. An idiom, like "that's the spirit", is no name."""
        if kind := _corrected_kind(mention.noun, thing.kind):
            untrue = [pact for pact, name in self.bearers.items() if name == thing.id and pact.kind]
            return self._without(untrue)._with(mention, thing, scene, kind)
        fits = [t.id for t in scene.objects if kind_fit(mention.noun, t.kind) >= _ALREADY_TRUE]
        is_name = thing.id in fits or (_is_listed(mention.noun) and not fits)
        if bestowed or (is_name and not mention.any_will_do):
            return self.after_agreeing(mention, thing, scene)
        return self

    def _with(self, said: Mention, thing: SceneObject, scene: Scene, kind: str | None) -> "Pacts":
        if said.relative or not said.noun:
            return self
        look = SceneObject(thing.id, thing.kind, thing.color, thing.position)
        pact = Pact(_name(said), look, len(lookalikes(thing, scene.objects)) == 1, kind)
        words = content_words(pact.name)
        rest = self._without([old for old in self.all if content_words(old.name) == words])
        rest = rest._without(list(rest.all[: 1 - MOST_PACTS]))
        return Pacts((*rest.all, pact), {**rest.bearers, pact: thing.id})

    def _without(self, dropped: list[Pact]) -> "Pacts":
        kept = tuple(pact for pact in self.all if pact not in dropped)
        return Pacts(kept, {p: name for p, name in self.bearers.items() if p not in dropped})

    @cached_property
    def _by_words(self) -> dict[frozenset[str], str]:
        """A name with words before its noun is also known without it: "my favourite one"."""
        named = [(pact.name, name) for pact, name in self.bearers.items() if pact.name[:2] != "a "]
        short = {content_words(words.rpartition(" ")[0]): name for words, name in named}
        personal = {
            words: name for words, name in short.items() if "my" in words and words - {"my"}
        }
        return personal | {content_words(words): name for words, name in named}

    def _bearer(self, pact: Pact, scene: Scene) -> str | None:
        def alike(among: tuple[SceneObject, ...]) -> list[SceneObject]:
            renamed = replace(pact.thing, kind=pact.kind)
            return lookalikes(pact.thing, among) or (
                lookalikes(renamed, among) if pact.kind else []
            )

        if (name := self.bearers.get(pact)) and (
            name not in scene.by_id or alike((scene.by_id[name],))
        ):
            return name
        # Colour alone does not show that a thing of unknown kind is one whose kind is known.
        found = [
            thing
            for thing in alike(scene.objects)
            if bool(thing.kind) == bool(pact.thing.kind)
            or (thing.kind and pact.kind and same_head(thing.kind, pact.kind))
        ]
        if not (pact.distinctive and len(found) == 1):
            found = [thing for thing in found if has_stayed(pact.thing, thing)]
        return found[0].id if len(found) == 1 else None


def content_words(text: str) -> frozenset[str]:
    return frozenset(word for word in nouns(text) if word == "my" or word not in FUNCTION_WORDS)


def _name(mention: Mention) -> str:
    first = mention.words.partition(" ")[0]
    is_proper = "'" in mention.looks or (mention.words == mention.noun and not _is_listed(first))
    determiner = "my" if first == "my" else "a" if mention.any_will_do else "the" * (not is_proper)
    return " ".join(filter(None, [determiner, mention.looks, mention.noun]))


def _from_the_robots_side(name: str) -> str:
    first, space, rest = name.partition(" ")
    return {"my": "your", "a": "the"}.get(first, first) + space + rest


def _corrected_kind(noun: str, kind: str | None) -> str | None:
    """A known kind is only refined: a jar's contents may change, but a mug of coffee is a mug."""
    if not noun or kind is None:
        return noun if _is_listed(noun) else None
    if kind_fit(noun, kind) == 1:
        return None
    if same_head(noun, kind):
        return noun
    container = nouns(kind)[-1]
    is_contents = container in PORTIONS and _is_listed(noun) and kind_fit("container", noun) < 1
    return f"{noun} {container}" if is_contents else None


def _is_listed(noun: str) -> bool:
    return any(name in load_taxonomy().names for name in (noun, *nouns(noun)[-1:]))
