import pytest

from refdialog import Listener
from refdialog.world.acts import ALL, PHYSICAL_REQUESTS


def acts_of(text, scene):
    return Listener().interpret(text, scene)[0].acts


@pytest.mark.parametrize(
    ("text", "acts"),
    [
        ("Let's mix the cake batter", "push"),
        ("we're done with the salad", "pop"),
        ("let's chop the vegetables", "push"),
        ("no, get the plate", "deny fetch"),
        ("try the drawer", "look"),
        ("try again", "again"),
        ("it's open", "done"),
        ("what's next?", "what_next"),
        ("could you repeat that?", "pardon"),
        ("Yeah, the one from the cupboard", "acknowledge identify"),
        ("no the darker one", "deny identify"),
        ("sorry, I meant the red one", "correct identify"),
        ("I need the kettle", "fetch"),
        ("Would you mind passing me the sugar?", "fetch"),
        ("CAN I HAVE THE PLATE", "fetch"),
        ("um could you uh grab the the red mug", "fetch"),
        ("plese brng me the ketle", "fetch"),
        ("take the plate to the shelf", "putdown"),
        ("pick up the plate and put it back", "pickup put_back"),
        ("open the cupboard, then come here", "open goto"),
        ("go to the shelf then pick up the tea and shut the cupboard", "goto pickup close"),
        ("where's the sugar?", "where"),
        ("which mug is the biggest?", "which"),
        ("is the kettle on the counter?", "yes_no_question"),
        ("the kettle is hot", "assert"),
        ("that's the sugar jar", "assert"),
        ("please don't get the kettle", "cancel"),
        ("never mind", "cancel"),
        ("stop getting the kettle", "stop"),
        ("Thank you.", "not_for_me"),
        ("wash the plate", "unknown"),
    ],
)
def test_dialogue_acts(kitchen, text, acts):
    assert [act.kind for act in acts_of(text, kitchen)] == acts.split()


@pytest.mark.parametrize(
    "text",
    [
        "Do not touch the kettle",
        "you must not open the cupboard",
        "I don't want the red mug",
        "no need to bring the plate",
        "I'd rather you didn't move the flour",
        "I got the kettle from my aunt",
        "she opened the cupboard this morning",
        "thanks for bringing the plate",
        "did you get the mug?",
        "I'll get the sugar myself",
        "the red mug is my favourite",
        "take your time",
        "good job, keep going",
        "get the kettle if I tell you to",
    ],
)
def test_a_prohibition_or_a_mention_is_no_request(kitchen, text):
    assert not {act.kind for act in acts_of(text, kitchen)} & PHYSICAL_REQUESTS


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("put it on the worktop", "counter"),
        ("open the cabinet", "cupboard"),
        ("put the mug from the counter in the cupboard", "cupboard"),
        ("come here", "partner"),
        ("put it in the mixing bowl", None),
        ("go to the garden", None),
    ],
)
def test_places(kitchen, text, place):
    (act,) = acts_of(text, kitchen)
    assert act.place == place


def test_beside_a_landmark_gives_its_place_and_position(kitchen):
    (act,) = acts_of("put it by the kettle", kitchen)
    assert (act.place, act.position) == ("counter", kitchen.object("kettle").position)


@pytest.mark.parametrize(
    ("text", "count", "any_will_do"),
    [
        ("get the mug", 1, False),
        ("get the darker of the two blue mugs", 1, False),
        ("get a mug", 1, True),
        ("get one of the mugs", 1, True),
        ("get two mugs", 2, True),
        ("get both blue mugs", 2, False),
        ("get the jars", ALL, False),
        ("get all the mugs", ALL, False),
    ],
)
def test_quantities(kitchen, text, count, any_will_do):
    (act,) = acts_of(text, kitchen)
    assert (act.mention.count, act.mention.any_will_do) == (count, any_will_do)


def test_readings_are_weighted_by_their_transcripts(kitchen):
    readings = Listener().interpret([("open the cupboard", 1), ("close the cupboard", 3)], kitchen)
    assert [(r.acts[0].kind, r.weight) for r in readings] == [("close", 0.75), ("open", 0.25)]
