"""Noun phrases to descriptions, by word lists and the scene's own names."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

from refdialog.listener.phrases import PhraseBook, Words
from refdialog.semantics.description import Description, Extreme
from refdialog.semantics.words import nouns, singular, tokenize
from refdialog.world.lexicon import load_lexicon
from refdialog.world.scene import Scene

PRONOUNS = frozenset({"it", "that", "this", "them"})
_PLACEHOLDER_NOUNS = frozenset(tokenize("one ones thing things object item"))
_FUNCTION_WORDS = frozenset(
    tokenize(
        "the a an any some my your our of which that's is it's me us to on in from at inside out "
        "off over here there up down back colour coloured colored shade more most very really "
        "slightly kind sort two three other side"
    )
)
_EMPTY_WORDS = PRONOUNS | _PLACEHOLDER_NOUNS | _FUNCTION_WORDS
_LOCATIVES = frozenset({"in", "on", "from", "at", "inside", "off"})
_EXTREMES = PhraseBook(
    {
        "dark|darker|darkest|less light": Extreme.DARK,
        "light|lighter|lightest|pale|paler|palest|less dark": Extreme.LIGHT,
        "bright|brighter|brightest|vivid|less dull": Extreme.BRIGHT,
        "dull|duller|dullest|muted|greyer|less bright": Extreme.DULL,
        "big|bigger|biggest|large|larger|largest": Extreme.BIG,
        "small|smaller|smallest|little|tiny": Extreme.SMALL,
        "tall|taller|tallest": Extreme.TALL,
        "short|shorter|shortest": Extreme.SHORT,
        "my left|my far left": Extreme.PARTNERS_LEFT,
        "my right|my far right": Extreme.PARTNERS_RIGHT,
        "your left|your far left": Extreme.ROBOTS_LEFT,
        "your right|your far right": Extreme.ROBOTS_RIGHT,
        "left|leftmost|far left|left hand": Extreme.LEFT,
        "right|rightmost|far right|right hand": Extreme.RIGHT,
        "nearest me|nearest to me|closest to me|closer to me|near me": Extreme.NEAR_PARTNER,
        "nearest you|nearest to you|closest to you|closer to you|near you": Extreme.NEAR_ROBOT,
    }
)
_LINKS = PhraseBook(
    {
        "next to|beside|by|near|nearest|nearest to|closest to": "near",
        "not|isn't|but not|except|other than|rather than|instead of": "excluded",
        "left of|right of|behind|in front of|between|under|below|above|on top of|with|without|"
        "farthest|furthest|far from|or": "unknown",
    }
)
# These change which thing is meant, in ways that a description cannot hold.
_UNREAD_WORDS = frozenset(
    tokenize("first second third fourth fifth last middle next all both every each least less")
)
_DEEPEST_NESTING = 3


@cache
def _color_terms() -> PhraseBook[str]:
    # "darker blue" is a term of the survey, but in front of several things it is a comparison.
    terms = load_lexicon().terms
    return PhraseBook({term: term for term in terms if not term.startswith(("darker", "lighter"))})


class NounPhraseParser:
    def __init__(self, scene: Scene) -> None:
        self.places = PhraseBook({place.id: place.id for place in scene.places})
        kinds = {thing.kind for thing in scene.objects if thing.kind}
        names = [nouns(kind) for kind in kinds]
        self._kind_words = {word for name in names for word in name}
        self._kind_word_pairs = {pair for name in names for pair in pairwise(name)}

    def parse(self, words: Words, depth: int = 0) -> Description:
        extremes = {start for _, start, end in _EXTREMES.find(words) if end - start > 1}
        for link, start, end in _LINKS.find(words):
            if start in extremes:  # "near me"
                continue
            head = self._simple(words[:start])
            if link == "unknown" or depth == _DEEPEST_NESTING:
                return replace(head, partly_understood=True)
            tail = self.parse(words[end:], depth + 1)
            doubt = head.partly_understood or tail.partly_understood
            head = replace(head, partly_understood=doubt)
            return replace(head, near=tail) if link == "near" else replace(head, excluded=tail)
        return self._simple(words)

    def is_description(self, words: Words) -> bool:
        """Whether these words, with no verb before them, could be picking out a thing."""
        description = self.parse(words)
        if "is" in words and not {"that", "which"} & set(words[1:]):  # "the mug is dirty"
            return False
        name = nouns(description.kind or "")
        if not self._kind_words.issuperset(name):
            return words[0] == "the" and len(name) <= 2
        return replace(description, partly_understood=False) != Description()

    def _simple(self, words: Words) -> Description:
        name: list[str] = []
        colors: list[str] = []
        extremes: list[Extreme] = []
        place, unread, index = None, False, 0
        while index < len(words):
            word, end = words[index], index + 1
            color = _color_terms().match(words, index)
            located = not _LOCATIVES.isdisjoint(words[:index])
            if located and (at := self.places.match(words, index)):
                place, end = at
            elif color and not self._is_noun(words, color[1]):
                if color[1] == end and (extreme := _EXTREMES.match(words, index)):  # "pale"
                    extremes.append(extreme[0])
                else:
                    colors.append(color[0])
                end = color[1]
            elif extreme := _EXTREMES.match(words, index):
                extremes.append(extreme[0])
                end = extreme[1]
            elif word in _UNREAD_WORDS or (located and word not in _EMPTY_WORDS):
                unread = True
            elif word not in _EMPTY_WORDS:
                name.append(word)
            index = end
        return Description(
            " ".join(name) or None, tuple(colors), tuple(extremes), place, partly_understood=unread
        )

    def _is_noun(self, words: Words, end: int) -> bool:
        """Whether the colour term ending here names a thing: "the orange", "the coffee jar"."""
        word, following = singular(words[end - 1]), words[end] if end < len(words) else "the"
        if following in _EMPTY_WORDS and following not in _PLACEHOLDER_NOUNS:
            return word in self._kind_words
        return (word, singular(following)) in self._kind_word_pairs
