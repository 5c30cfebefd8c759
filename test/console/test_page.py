"""The page, used in Chromium as a person would use it."""

import re
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from threading import Thread

import pytest
from browser import chromium, console_command, expect, say, visiting
from support import CONFIG, scene_of, thing

from refdialog import Dialogue
from refdialog.console.offline import OfflineRobot
from refdialog.console.server import serving
from refdialog.perception.picture_file import write_png
from refdialog.sim.renderer import render

MARKUP = '<img src=x onerror="alert(1)"><b>&amp;'


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@contextmanager
def page_for(browser, scene, tasks=None, title="a scene", **window):
    robot = OfflineRobot(title, scene, make_dialogue=partial(Dialogue, tasks=tasks))
    with serving(robot) as address, visiting(browser, address, **window) as page:
        yield page


def overlap(a, b):
    return all(
        a[low] < b[low] + b[size] and b[low] < a[low] + a[size]
        for low, size in (("x", "width"), ("y", "height"))
    )


def test_a_dialogue_shows_its_probabilities_tasks_reasons_and_steps(browser, kitchen):
    with page_for(browser, kitchen, CONFIG / "tasks.yaml") as page:
        expect(page, ".box[data-object=red_mug]").to_have_text("red_mug")
        expect(page, ".box[data-object=mixing_bowl]").to_have_count(0)  # it is shut away
        say(page, "Let's make tea")
        expect(page, "#tasks li").to_have_text(["make tea"])

        say(page, "Get the blue mug")
        expect(page, "#why-heading").to_have_text("Why it asked")
        expect(page, "#why").to_contain_text(re.compile(r"_mug, had \d\d%, short of the 93%"))
        shown = page.locator(".box.likely b").all_inner_texts()
        assert len(shown) == 2
        assert 97 <= sum(int(text.strip("%")) for text in shown) <= 100
        expect(page, ".box[data-object=kettle] b").to_have_text("<1%")

        second = page.locator(".box", has=page.locator(".option", has_text="2"))
        chosen = second.get_attribute("data-object")
        page.get_by_role("button", name="The second one").click()
        expect(page, ".plan .done").to_have_text(
            ["goto counter", f"pickup {chosen}", "goto partner"]
        )
        expect(page, "#why").to_contain_text(f"sure of {chosen} after one question")
        expect(page, ".tile.sure").to_contain_text("in the gripper")
        expect(page, f".box[data-object={chosen}]").to_have_count(0)

        page.get_by_role("button", name="asked").click()
        expect(page, "#why-heading").to_have_text("Why it asked")
        expect(page, ".tile.likely").to_have_count(2)
        page.get_by_role("button", name="Back to now").click()
        expect(page, "#why-heading").to_have_text("Why it settled")

        page.get_by_role("button", name="Start again").click()
        expect(page, ".entry, #tasks li").to_have_count(0)
        expect(page, f".box[data-object={chosen}]").to_have_count(1)


def test_a_narrow_window_hides_nothing(browser, kitchen):
    with page_for(browser, kitchen, width=360, height=720) as page:
        for line in ["Where is the kettle?"] * 4 + ["Get the blue mug"]:
            say(page, line)
        expect(page, ".box.likely").to_have_count(2)
        for selector in ("#picture", "#words", "#answers", ".entry:last-child p"):
            expect(page, selector).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        labels = [label.bounding_box() for label in page.locator(".likely .label").all()]
        assert not any(overlap(*pair) for pair in combinations(labels, 2))


def test_all_text_stays_text(browser):
    scene = scene_of(
        thing(MARKUP, f"{MARKUP} mug", "red", position=[1, 0, 1], place=f"{MARKUP} shelf"),
        thing("__proto__", "plate", "blue", position=[1, 0.3, 1]),
    )
    tasks = {"tasks": [{"name": f"make tea {MARKUP}", "aliases": ["make tea"], "needs": ["mug"]}]}
    with page_for(browser, scene, tasks, title=MARKUP) as page:
        for line in (MARKUP, "Let's make tea", "Get the red one"):
            say(page, line)
        places = "#source, .partner, .tile, .box, #tasks, #why, #bars, .because, .plan"
        for selector in places.split(", "):
            expect(page, f"{selector}:has-text('onerror')").not_to_have_count(0)
        assert page.locator(".partner p").first.inner_text() == MARKUP
        assert page.locator("img").count() == 2  # the icon and the picture


def test_a_scene_with_no_positions_shows_its_objects_alone(browser):
    with page_for(browser, scene_of(thing("a", color="teal"), thing("b", color="red"))) as page:
        say(page, "The teal one")
        expect(page, ".tile.sure .name").to_have_text("a")
        expect(page, "#camera").to_be_hidden()


def test_a_refusal_and_a_lost_server_are_shown(browser):
    with ExitStack() as server:
        address = server.enter_context(serving(OfflineRobot("empty", scene_of())))
        with visiting(browser, address) as page:
            say(page, "mug " * 300)
            expect(page, "#error").to_contain_text("may have 1000 characters")
            expect(page, "#words").to_have_value(("mug " * 300).strip())
            server.close()
            expect(page, "#troubles").to_contain_text("not answering")


def test_the_command_serves_a_photograph(browser, kitchen, tmp_path):
    write_png(tmp_path / "photo.png", render(kitchen).rgb)
    with console_command(tmp_path / "photo.png") as address, visiting(browser, address) as page:
        say(page, "The purple one")
        expect(page, ".box.sure, .box.likely").not_to_have_count(0)
        # The likeliest box lies on the picture's purple pixels.
        red, green, blue = page.evaluate("""() => {
            const image = document.getElementById("picture");
            const boxes = [...document.querySelectorAll(".box")];
            const box = boxes.sort((a, b) => b.dataset.p - a.dataset.p)[0].getBoundingClientRect();
            const frame = image.getBoundingClientRect();
            const canvas = new OffscreenCanvas(frame.width, frame.height).getContext("2d");
            canvas.drawImage(image, 0, 0, frame.width, frame.height);
            const [x, y] = [box.x + box.width / 2 - frame.x, box.y + box.height / 2 - frame.y];
            return [...canvas.getImageData(x, y, 1, 1).data.slice(0, 3)];
        }""")
        assert blue > red > green + 20


def test_another_site_can_neither_talk_to_the_robot_nor_look(browser, tmp_path):
    robot = OfflineRobot("a scene", scene_of(thing("mug", "mug", "red", position=[1, 0, 1])))
    (tmp_path / "index.html").write_text("<p>Another site</p>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with serving(robot) as address, ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        outcomes = page.evaluate(
            """async (address) => {
                const post = {method: "POST", body: '{"text": "Get the mug"}'};
                const headers = {"Content-Type": "application/json"};
                const image = Object.assign(new Image(), {src: address + "picture"});
                const tries = await Promise.allSettled([
                    fetch(address + "state"),
                    fetch(address + "say", {...post, headers}),
                    fetch(address + "say", {...post, mode: "no-cors"}),
                    image.decode(),
                ]);
                return tries.map((one) => one.status);
            }""",
            address,
        )
        page.close()
        site.shutdown()
    assert outcomes == ["rejected"] * 4
    assert robot.board.state()["view"]["log"] == []
