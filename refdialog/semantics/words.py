"""Text to the words that the models know."""

import re
import unicodedata

NUMBERS = {"both": 2, "couple": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
NUMBERS |= {str(number): number for number in range(2, 10)}
PUNCTUATION = frozenset(",.;:!?")

_SINGULARS = {"knives": "knife", "loaves": "loaf", "shelves": "shelf", "halves": "half"}
_SINGULARS |= {"scarves": "scarf", "mice": "mouse", "mangoes": "mango"}
_SINGULARS |= {
    f"{word}s": word for word in ("brownie", "cookie", "pie", "smoothie", "tie", "veggie")
}
_WORD = re.compile(r"\w+(?:'\w+)*|[,.;:!?]")
_SPELLINGS = (("gray", "grey"), ("colour", "color"), ("centre", "center"))


def tokenize(text: str) -> list[str]:
    """Lower-case words and punctuation marks. Hyphens and underscores count as spaces."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("_", " ")
    for spelling, ours in _SPELLINGS:
        text = text.replace(spelling, ours)
    return _WORD.findall(text)


def color_words(text: str) -> list[str]:
    return [word for word in tokenize(text) if word not in PUNCTUATION]


def singular(word: str) -> str:
    if word in _SINGULARS:
        return _SINGULARS[word]
    if word.endswith(("sses", "shes", "ches", "xes", "atoes")):
        return word[:-2]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


def plural(noun: str) -> str:
    """The form that `singular` takes back. A noun that is already plural is left."""
    irregular = (form for form, word in _SINGULARS.items() if word == noun.split()[-1])
    regular = [noun[:-1] + "ies"] * (noun[-2:-1] not in "aeou") + [noun + "es", noun + "s"]
    forms = [*(noun[: noun.rfind(" ") + 1] + form for form in irregular), *regular]
    return next((form for form in forms if nouns(form) == tokenize(noun)), noun)


def nouns(text: str) -> list[str]:
    return [singular(word) for word in tokenize(text)]
