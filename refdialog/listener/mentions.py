"""A noun phrase as a mention: what it fits, how many are wanted, and whether it refers back."""

import re
from dataclasses import replace

import numpy as np

from refdialog.listener.choices import choice
from refdialog.listener.clauses import Wanted
from refdialog.listener.grounder import Grounder
from refdialog.listener.tagger import Quantity
from refdialog.semantics.phrase import FUNCTION_WORDS, Role, Word, is_spatial
from refdialog.semantics.scales import Floats
from refdialog.semantics.words import NUMBERS, PUNCTUATION
from refdialog.world.acts import ALL, Mention, mix_mentions
from refdialog.world.exchange import Context

_PRONOUNS = frozenset({"it", "that", "this", "they", "them", "those", "these", "both", "same"})
_CONTRASTS = frozenset({"other", "another", "different"})
_QUANTIFIERS = frozenset({*NUMBERS, "all", "every", "each"})
_AS_BEFORE = re.compile(
    r" (?:(?:as|from|(?:that )?(?:i|you|we) \w+(?: \w+)?) (?:before|earlier|last time|just now)"
    r"|(?:that )?(?:i|you) just \w+(?: down| back| up)?|(?<=the )usual|again)$"
)


class MentionReader:
    def __init__(self, grounder: Grounder, context: Context) -> None:
        self._grounder = grounder
        self._scene = grounder.scene
        self._context = context

    def __call__(self, wanted: Wanted, in_doubt: Floats | None = None) -> Mention:
        phrase, question = _without_as_before(wanted.phrase), self._context.question
        texts = [word.text for word in phrase if word.text not in PUNCTUATION]
        if question and (chosen := choice(texts, question, self._scene)):
            return chosen
        if in_doubt is None and self._context.candidates:
            in_doubt = self._grounder.meaning.members(self._context.candidates)
        any_will_do = wanted.quantity is Quantity.ANY
        several = any_will_do or (wanted.quantity is Quantity.ALL and not self._is_a_pair(texts))
        mention = self._ground(self._from_asked_view(phrase), in_doubt, several)
        contrasts = not _CONTRASTS.isdisjoint(texts[:2]) and "than" not in texts
        contrasts |= texts[:2] == ["one", "more"]
        number = next((NUMBERS[text] for text in texts[:4] if text in NUMBERS), None)
        if any_will_do and "of" in texts[:3] and texts[0] not in NUMBERS and "couple" not in texts:
            number = None  # "one of the two"
        is_pronoun = FUNCTION_WORDS.issuperset(texts) and (not texts or _PRONOUNS & set(texts))
        return replace(
            mention,
            anaphoric=bool(is_pronoun) and not (any_will_do or contrasts),
            contrasts=contrasts,
            count=(number or (1 if any_will_do else ALL)) if several else 1,
            any_will_do=any_will_do,
        )

    def _ground(self, phrase: list[Word], in_doubt: Floats | None, several: bool) -> Mention:
        """In "the mug on my right", the partner may or may not be counting those shut away."""
        mention = self._grounder.ground(phrase, in_doubt, several)
        closed = self._scene.closed_places
        in_view = {thing.id: thing.place not in closed for thing in self._scene.objects}
        is_hidden = not in_view.get(
            max(in_view, key=mention.likelihoods.__getitem__, default=""), True
        )
        if in_doubt is not None or mention.place or not (is_hidden and is_spatial(phrase)):
            return mention
        seen = self._grounder.ground(phrase, np.array([*in_view.values()], float), several)
        fit = {name: p * in_view[name] for name, p in seen.likelihoods.items()}
        return mix_mentions([(mention, 1), (replace(seen, likelihoods=fit), max(fit.values()))])

    def _is_a_pair(self, texts: list[str]) -> bool:
        """Whether the noun is plural only as the scene's own kind is: "the scissors"."""
        heads = {thing.kind.lower().split()[-1] for thing in self._scene.objects if thing.kind}
        return _QUANTIFIERS.isdisjoint(texts) and any(t in heads for t in texts if t[-1] == "s")

    def _from_asked_view(self, phrase: list[Word]) -> list[Word]:
        """After "the one on your left?", a bare "left" is the partner's own."""
        question, texts = self._context.question, {word.text for word in phrase}
        if question is None or "on your" not in question.text or texts & {"my", "your"}:
            return phrase
        view = [Word(text, Role.SPACE) for text in ("from", "my", "side")]
        return phrase + view if texts & {"left", "right"} else phrase


def _without_as_before(phrase: list[Word]) -> list[Word]:
    """Turns "the mug you had earlier" and the like into "the same mug"."""
    found = _AS_BEFORE.search(said := " ".join(word.text for word in phrase))
    if found is None:
        return phrase
    kept = phrase[: len(said[: found.start()].split())]
    is_same = any(word.text == "same" for word in kept)
    return kept if is_same else [*kept[:1], Word("same", Role.DESCRIPTION), *kept[1:]]
