"""What the words of `taxonomy.yaml` are true of."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations, product
from pathlib import Path

import yaml

_CONFUSED = 0.08


@dataclass(frozen=True)
class Taxonomy:
    names: list[str]  # every name of every kind
    general: list[str]
    truths: dict[tuple[str, str], float]  # by what is said, and the name that an object has

    @property
    def uses(self) -> list[str]:
        return [phrase for phrase in self.general if phrase.startswith(("to ", "for "))]


@cache
def load_taxonomy() -> Taxonomy:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    lists = yaml.load(text, yaml.BaseLoader)
    names = {line.split("|")[0]: line.split("|") for line in lists["kinds"]}
    truths: dict[tuple[str, str], float] = {}
    for line in lists["confusable"]:
        for first, second in permutations(line.split("|"), 2):
            truths |= dict.fromkeys(product(names[first], names[second]), _CONFUSED)
    general = []
    for phrases, kinds in lists["general"].items():
        general += phrases.split("|")
        listed = [kind.strip() for kind in kinds.split("|")]
        members = [name for kind in listed for name in names.setdefault(kind, [kind])]
        # A detector may know no better than the general word, so it holds weakly in reverse.
        truths |= dict.fromkeys(product(members, set(phrases.split("|")) & set(names)), 0.3)
        truths |= dict.fromkeys(product(phrases.split("|"), members), 1.0)
    for synonyms in names.values():
        truths |= dict.fromkeys(product(synonyms, synonyms), 1.0)
    return Taxonomy([name for synonyms in names.values() for name in synonyms], general, truths)
