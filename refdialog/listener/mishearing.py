"""Where a transcript makes no sense in the scene, reading words that sound like it instead."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from refdialog.listener.faults import (
    can_be_confirmed,
    doubted,
    faults,
    likeliest,
    may_replace,
    missing,
    with_mentions,
)
from refdialog.listener.sound_alikes import (
    Rehearing,
    SoundAlikes,
    after_determiners,
    as_answer,
    is_real_thing,
    with_opening_mended,
)
from refdialog.semantics.words import tokenize
from refdialog.world.acts import HANDLING, Act, ActKind, Mention, Reading
from refdialog.world.exchange import Context
from refdialog.world.scene import Scene

_LONGEST_MENDED = 40  # words
_MOST_TRIED = 3
_PLAIN_REPLIES = frozenset({ActKind.ACKNOWLEDGE, ActKind.DENY, ActKind.STOP, ActKind.WAIT})


@dataclass(frozen=True)
class Mender:
    read: Callable[[str], list[Reading]]  # the words as they stand
    alikes: SoundAlikes
    scene: Scene
    context: Context

    def __call__(self, text: str) -> list[Reading]:
        readings, words, question = self.read(text), tokenize(text), self.context.question
        if len(words) > _LONGEST_MENDED:
            return readings
        if question:
            answer = as_answer(words, question)
            if answer and not any(map(_is_an_answer, likeliest(readings))):
                return self.read(answer)
        elif (opened := with_opening_mended(words)) != words:
            as_request = self._with_names_mended(opened, self.read(" ".join(opened)))
            if not faults(as_request) and can_be_confirmed(likeliest(as_request)):
                return doubted(as_request)
        return self._with_names_mended(words, readings)

    def _with_names_mended(self, words: list[str], readings: list[Reading]) -> list[Reading]:
        acts = likeliest(readings)
        for rehearing in islice(self._rehearings(words, acts), _MOST_TRIED):
            better = self.read(rehearing.text)
            is_better = self._faults(better) < self._faults(readings)
            if is_better and may_replace(likeliest(better), acts):
                return doubted(_in_words_heard(better, rehearing))
        garbled = any(not is_real_thing(m.noun) for m in map(missing, acts) if m)
        # The rest may be misheard too: "move the robins and move plates over".
        return doubted(readings) if garbled and len(acts) > 1 else readings

    def _rehearings(self, words: list[str], acts: Sequence[Act]) -> Iterator[Rehearing]:
        unfound = filter(None, (missing(act) or self._unnamed(act) for act in acts))
        suspects = {word for mention in unfound for word in (mention.noun or mention.words).split()}
        if [act.kind for act in acts] == [ActKind.UNKNOWN]:
            suspects = after_determiners(words)
        suspects -= {word for name in self.context.names for word in tokenize(name)}
        yield from self.alikes.of_things(words, suspects)
        if any(act.lacks_place for act in acts):
            yield from self.alikes.of_places(words)

    def _faults(self, readings: list[Reading]) -> int:
        return faults(readings) + sum(bool(self._unnamed(act)) for act in likeliest(readings))

    def _unnamed(self, act: Act) -> Mention | None:
        """An object of unknown kind fits any noun, even "the pair" that was meant for the pear."""
        mention = act.mention if act.kind in HANDLING and not missing(act) else None
        if not mention or not mention.noun or is_real_thing(mention.noun):
            return None
        best = max(self.scene.objects, key=lambda thing: mention.likelihoods[thing.id])
        return None if best.kind else mention


def _is_an_answer(act: Act) -> bool:
    if (mention := act.mention) is None:
        return act.kind in _PLAIN_REPLIES
    return mention.relative or (mention.any_will_do and not mention.contrasts)  # "either"


def _in_words_heard(readings: list[Reading], rehearing: Rehearing) -> list[Reading]:
    """If the guess is refused, the robot goes on to look for what it heard."""

    def restore(mention: Mention) -> Mention:
        is_its_noun = rehearing.meant in mention.noun and is_real_thing(rehearing.heard)
        words = mention.words.replace(rehearing.meant, rehearing.heard, 1)
        return replace(mention, words=words, noun=rehearing.heard if is_its_noun else mention.noun)

    return with_mentions(readings, restore)
