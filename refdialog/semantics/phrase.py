"""A noun phrase, as words with roles."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.word_vectors import load_word_vectors
from refdialog.semantics.words import NUMBERS, singular, tokenize
from refdialog.world.actions import Name
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon

FUNCTION_WORDS = frozenset(NUMBERS) | frozenset(
    tokenize(
        "the a an any some all both each every either my your our of one ones thing things object "
        "item other another same it that this they them these those something anything everything "
        "is that's which not isn't whichever different several "
        "few most many only first second third last"
    )
)
_DEGREES = frozenset(tokenize("more most less least than not middle"))


class Role(Name):
    OTHER = "O"
    DESCRIPTION = "D"  # determiners, and words about looks
    KIND = "K"
    LOCATIVE = "L"  # "in", "on" and "from", before a place or a landmark
    SPACE = "S"  # position and size
    NEGATION = "N"
    JOIN = "J"  # between two things wanted


class Word(NamedTuple):
    text: str
    role: Role


def has_content(words: Sequence[Word]) -> bool:
    return any(word.text not in FUNCTION_WORDS and word.role is not Role.NEGATION for word in words)


def noun_of(words: Sequence[Word]) -> str:
    """With its "of", in "slice of bread"."""
    marked = [index for index, word in enumerate(words) if word.role is Role.KIND]
    between = words[marked[0] : marked[-1] + 1] if marked else []
    return " ".join(word.text for word in between if word.role is Role.KIND or word.text == "of")


def compares(word: Word) -> bool:
    """Whether it sets one thing against others, as "darker" and "not" do, and "amber" does not."""
    is_degree = word.text.endswith(("er", "est")) and word.text not in load_lexicon().index
    is_degree &= word.role is Role.DESCRIPTION and word.text not in FUNCTION_WORDS
    return is_degree or word.role is Role.NEGATION or word.text in _DEGREES


def chunks(phrase: Sequence[Word]) -> list[range]:
    """The runs of words that say what one thing is like, leaving aside where it is."""
    found: list[range] = []
    for index, word in enumerate(phrase):
        if word.role not in (Role.DESCRIPTION, Role.KIND, Role.NEGATION):
            continue
        if found and found[-1].stop == index and word.role is not Role.NEGATION:
            found[-1] = range(found[-1].start, index + 1)
        else:
            found.append(range(index, index + 1))
    return found


class Skeleton(NamedTuple):
    words: list[str]
    chunk_of_word: list[int]  # -1 outside every chunk


def skeleton(phrase: Sequence[Word], unmatched: Sequence[bool]) -> Skeleton:
    """The phrase with a placeholder for what each chunk says, so that only its structure is left.

    `unmatched` marks the chunks that name nothing in the scene.
    """
    owners = {index: k for k, chunk in enumerate(chunks(phrase)) for index in chunk}
    result = Skeleton([], [])
    for index, (text, role) in enumerate(phrase):
        owner = owners.get(index, -1)
        if owner >= 0 and has_content([Word(text, role)]):
            if result.words[-1:] and result.words[-1].startswith("#"):
                del result.words[-1], result.chunk_of_word[-1]
            plural = role is Role.KIND and text.endswith("s") and not text.endswith("ss")
            text = "#nothing" if unmatched[owner] else "#many" if plural else "#one"
        result.words.append(text)
        result.chunk_of_word.append(owner)
    return result


def is_spatial(phrase: Sequence[Word]) -> bool:
    return any(word.role in (Role.SPACE, Role.LOCATIVE) for word in phrase)


def with_bare_noun(phrase: Sequence[Word], kinds: Collection[str]) -> list[Word]:
    """In "the lemon", the last word is a noun, and is not the yellow mug's colour."""
    words = list(phrase)
    for chunk in chunks(words)[:1]:
        text = singular(words[chunk[-1]].text)
        is_listed = text in load_taxonomy().names and text not in BASIC_TERMS
        is_noun = text in kinds or is_listed or not load_word_vectors().is_everyday(text)
        if is_noun and len(chunk) > 1 and all(words[i].role is not Role.KIND for i in chunk):
            words[chunk[-1]] = words[chunk[-1]]._replace(role=Role.KIND)
    return words


def with_kind_of(phrase: list[Word], undone: Sequence[Word]) -> list[Word]:
    """In "the red mug, I mean the blue one", it is still a mug."""
    if any(word.role is Role.KIND for word in phrase):
        return phrase
    return phrase + [word for word in undone if word.role is Role.KIND]
