from refdialog.perception.synchronizer import Synchronizer


def test_an_image_waits_for_its_own_companions_but_not_for_ever():
    moments = Synchronizer()
    moments.add_companion("depth", 9.8, "old depth", now=0)
    moments.add_image(10.0, "image", now=0)
    assert moments.take(["depth"], now=0.1) is None
    moments.add_companion("depth", 10.01, "depth", now=0.1)
    assert moments.take(["depth"], now=0.1) == ("image", {"depth": "depth"})
    moments.add_image(10.2, "next image", now=0.2)
    assert moments.take(["depth"], now=2) == ("next image", {})


def test_a_silent_topic_is_not_waited_for_again_until_it_speaks():
    moments = Synchronizer()
    moments.add_image(1.0, "first", now=0)
    assert moments.take(["boxes"], now=2) == ("first", {})
    moments.add_image(3.0, "second", now=2)
    assert moments.take(["boxes"], now=2) == ("second", {})
    moments.add_companion("boxes", 3.0, "late", now=2.1)
    moments.add_image(4.0, "third", now=3)
    assert moments.take(["boxes"], now=3) is None


def test_cameras_that_are_not_triggered_together_pair_by_nearest_stamp():
    moments = Synchronizer()
    moments.add_companion("depth", 0.92, "before", now=0)
    moments.add_image(1.0, "image", now=0)
    assert moments.take(["depth"], now=0) is None
    moments.add_companion("depth", 1.05, "after", now=0)
    assert moments.take(["depth"], now=0) == ("image", {"depth": "after"})


def test_a_slow_consumer_gets_the_newest_image_and_no_backlog():
    moments = Synchronizer()
    for number in range(100):
        moments.add_image(number / 30, f"image {number}", now=0)
    assert moments.take([], now=0) == ("image 99", {})
    assert moments.take([], now=5) is None
