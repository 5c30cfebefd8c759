"""The console in Chromium, on the running nodes."""

from browser import chromium, console_command, expect, say, visiting

from refdialog_interfaces import msg


def test_the_console_joins_the_nodes_follows_a_dialogue_and_stops_the_robot(rig):
    with (
        chromium() as browser,
        console_command("--namespace", rig.namespace) as address,
        visiting(browser, address) as page,
    ):
        expect(page, "#troubles").to_contain_text("Waiting for color_perception, listener")
        rig.start_everything(step_duration=0.05)
        expect(page, "#troubles").to_be_hidden()
        expect(page, "#picture").to_be_visible()
        expect(page, ".box:has-text('kettle')").to_have_count(1)

        say(page, "Get the blue mug")
        expect(page, "#why-heading").to_have_text("Why it asked")
        expect(page, ".box.likely").to_have_count(2)
        expect(page, ".robot p").to_have_text(rig.speech)

        # The answer comes by voice.
        rig.robot.step_duration = 600.0
        recogniser = rig.partner.create_publisher(msg.NBest, "utterance_nbest", 10)
        rig.wait_for(lambda: recogniser.get_subscription_count() >= 3)
        heard = msg.Transcript(text="The darker one", confidence=0.9)
        recogniser.publish(msg.NBest(transcripts=[heard]))
        expect(page, ".partner p").to_have_text(["Get the blue mug", "The darker one"])
        expect(page, ".box.sure").to_have_count(1)
        expect(page, ".plan .running").to_have_text("goto counter")

        page.get_by_role("button", name="Stop").click()
        expect(page, ".plan .undone").to_have_count(3)
        expect(page, ".robot p:text('Stopped.')").to_have_count(1)
        assert rig.steps == []
