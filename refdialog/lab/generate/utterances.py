"""Made-up utterances, with every word labelled."""

from random import Random

from refdialog.lab.generate.descriptions import sample_described
from refdialog.lab.generate.grammar import Grammar, Token, load_grammar
from refdialog.semantics.phrase import Role
from refdialog.semantics.taxonomy import load_taxonomy
from refdialog.semantics.word_vectors import load_word_vectors
from refdialog.semantics.words import plural, tokenize
from refdialog.world.lexicon import BASIC_TERMS, load_lexicon

_ROLES = {role.value: role for role in Role}
_SPATIAL_PHRASES = 30_000
_OWN_VERBS = frozenset(
    tokenize("find look there see locate pick grab will should search want take get choose select")
)


def full_grammar(rng: Random) -> Grammar:
    """The written rules, with the word lists that they draw on."""
    kinds, vectors = load_taxonomy(), load_word_vectors()
    nouns = [*kinds.names, *(word for word in kinds.general if word not in kinds.uses)]
    rare = [
        word
        for word in vectors.words[vectors.n_everyday + 1 :]
        if len(word) > 3 and word[-1] != "s"
    ]
    # Two halves of real words stand in for a word that has no vector.
    unheard = [rng.choice(rare)[:4] + rng.choice(rare)[-3:] for _ in range(len(rare) // 2)]
    lists = {
        "kind": nouns,
        "kinds": [plural(noun) for noun in nouns],
        "use": kinds.uses,
        "color": list(load_lexicon().terms),
        "basic_color": list(BASIC_TERMS),
        "rare_word": rare + unheard,
    }
    return Grammar({**load_grammar().rules, **lists})


class Utterances:
    def __init__(self, effort: float, rng: Random) -> None:
        self._rng = rng
        grammar = full_grammar(rng)
        phrases: dict[bool, list[str]] = {False: [], True: []}
        for _ in range(max(round(_SPATIAL_PHRASES * effort), 200)):
            tokens = sample_described(grammar, rng).tokens
            has_verb = any(token.word in _OWN_VERBS and not token.labels for token in tokens)
            phrases[has_verb].append(" ".join(map(_as_template, tokens)))
        spatial = {"spatial": phrases[False], "spatial_story": phrases[True]}
        self._grammar = Grammar({**grammar.rules, **spatial})

    def sample(self) -> list[Token]:
        return self._grammar.expand("<utterance>", self._rng, {})


def role_of(token: Token) -> Role:
    return next((_ROLES[label] for label in reversed(token.labels) if label in _ROLES), Role.OTHER)


def _as_template(token: Token) -> str:
    return f"[{role_of(token)} {token.word}]"
