"""Text to the words that the models know."""

import re
import unicodedata

_WORD = re.compile(r"\w+(?:'\w+)*|[,.;:!?]")
_SPELLINGS = {"gray": "grey", "grayish": "greyish", "grayer": "greyer", "color": "colour"}


def tokenize(text: str) -> list[str]:
    """Lower-case words and punctuation marks. Hyphens and underscores count as spaces."""
    text = unicodedata.normalize("NFKC", text).casefold()
    text = text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("_", " ")
    return [_SPELLINGS.get(word, word) for word in _WORD.findall(text)]


def singular(word: str) -> str:
    """Good enough to compare two nouns, if both have been through it."""
    if word.endswith(("sses", "shes", "ches", "xes", "oes")):
        return word[:-2]
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word.removesuffix("s") if not word.endswith("ss") else word


def nouns(text: str) -> list[str]:
    return [singular(word) for word in tokenize(text)]
