import pytest
from support import scene_of

from refdialog.semantics.description import Description, Extreme
from refdialog.speaker import english


def test_adjectives_go_by_size_then_shade_then_colour():
    description = Description("mixing_bowl", ("blue",), (Extreme.DARK, Extreme.BIG))
    assert english.noun_phrase(description, scene_of()) == "the bigger darker blue mixing bowl"


@pytest.mark.parametrize(
    ("kind", "phrase", "plural", "pronoun"),
    [
        ("orange jar", "an orange jar", "orange jars", "it"),
        ("utensil", "a utensil", "utensils", "it"),
        ("umbrella", "an umbrella", "umbrellas", "it"),
        ("glass", "a glass", "glasses", "it"),
        ("butter knife", "a butter knife", "butter knives", "it"),
        ("box of eggs", "a box of eggs", "boxes of eggs", "it"),
        ("cherry", "a cherry", "cherries", "it"),
        ("scissors", "some scissors", "scissors", "them"),
    ],
)
def test_articles_and_number(kind, phrase, plural, pronoun):
    assert english.indefinite(f"the {kind}", kind) == phrase
    assert (english.plural_noun(kind), english.pronoun(kind)) == (plural, pronoun)
