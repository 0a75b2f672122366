import numpy as np
import pytest
from desktop import FRAME_WIDTH, RULER_HEIGHT, wait_for
from programs import tracks


def curve(shot, index=0):
    return tracks(shot.save())[index]["curve"]


@pytest.fixture
def graph(shot):
    """Offset keys at frames 2, 8 and 14, with only X on show."""
    shot.key_property("offset", {2: (0, 0), 8: (100, 0), 14: (200, 0)})
    return shot.show_curves(0, 200, hide=[1])


def test_dragging_typing_and_scaling_keys(shot, graph):
    window = shot.window
    window.drag([graph(8, 100), graph(7, 120), graph(6.2, 150)])
    moved = curve(shot)[1]
    assert moved["frame"] == 6 and abs(moved["value"][0] - 150) <= 2 and moved["value"][1] == 0
    window.keys("ctrl+Return")
    window.type("123,25\n")
    window.set_field("Frame of the key", 5)
    assert curve(shot)[1] == {"frame": 5, "value": [123.25, 0], "way": "linear"}
    window.keys(*["ctrl+z"] * 3)
    assert [key["frame"] for key in curve(shot)] == [2, 8, 14]

    window.drag([graph(16, 215), graph(9, 100), graph(0.5, -15)])
    x, y = graph(14, 100)
    window.drag([(x + 13 + FRAME_WIDTH * step, y) for step in (0, 3, 6)])
    assert [key["frame"] for key in curve(shot)] == [2, 11, 20]
    window.click("Scale Keys…")
    window.wait_for_title("Scale Keys")
    window.type("50\t-50\n")
    window.wait_for_title("Pegbar")
    assert [(key["frame"], key["value"][0]) for key in curve(shot)] == [(2, 0), (7, -50), (11, -100)]


def test_keys_leave_the_frames_when_snapping_is_off(shot, graph):
    shot.window.click("Snap to Frames")
    shot.window.drag([graph(8, 100), graph(9, 103), graph(9.5, 104)], holding="shift")
    assert curve(shot)[1]["frame"] == pytest.approx(9.5, abs=0.05) and curve(shot)[1]["value"] == [100, 0]


def test_handles(shot, graph):
    window = shot.window
    window.keys("ctrl+a")
    window.click("Bezier")
    window.wait_for_state("set-handles", "automatic")
    assert curve(shot)[1]["out"][0] == pytest.approx([2, 100 / 3])
    window.drag([graph(10, 133.3), graph(10, 150), graph(11, 190)])
    window.wait_for_state("set-handles", "aligned")
    key = curve(shot)[1]
    assert key["out"][0] == pytest.approx([3, 90], abs=2) and key["in"][0] == pytest.approx([-2, -60], abs=2)
    window.drag([graph(11, 190), graph(11, 150), graph(11, 100)], holding="ctrl")
    window.wait_for_state("set-handles", "broken")
    assert curve(shot)[1]["in"] == key["in"] and abs(curve(shot)[1]["out"][0][1]) <= 2


def test_simplifying_a_dense_curve(shot):
    window = shot.window
    shot.key_property("opacity", {frame: (50 + 40 * np.sin(frame / 6),) for frame in range(40)})
    before = tracks(shot.save(), *range(40))[0]
    window.keys("F9")
    window.find("Curve editor")
    window.keys("ctrl+a")
    window.click("Simplify…")
    window.wait_for_title("Simplify")
    window.type("0.5\n")
    wait_for(lambda: window.shows("keys were not needed"), "the count")
    after = tracks(shot.save(), *range(40))[0]
    assert after["keys"] <= 6 and np.abs(np.subtract(after["values"], before["values"])).max() <= 0.5


def test_the_move_tool_edits_offset_keys(shot):
    window = shot.window
    shot.stroke((100, 100))
    window.keys("m")
    shot.stroke((300, 300), (305, 300), (310, 320))
    assert shot.layers()[0]["offset"] == [10, 20]
    window.keys("k")
    window.click_at(*shot.cell(-1, 10))
    shot.stroke((300, 300), (320, 300), (350, 300))
    window.click("Add key")
    shot.stroke((300, 300), (320, 303), (380, 306), holding="shift")
    assert [key["value"] for key in curve(shot)] == [[10, 20], [90, 20]]
    wait_for(lambda: all(shot.screen_pixel(110 + 8 * frame, 117) < shot.screen_pixel(114 + 8 * frame, 117)
                         for frame in range(2, 9)), "a dot a frame")
    shot.stroke((110, 120), (110, 150), (110, 200))
    window.wait_for_state("frame", 0)
    assert [key["value"] for key in curve(shot)] == [[10, 100], [90, 20]]
    window.keys("ctrl+z")
    assert [key["value"] for key in curve(shot)] == [[10, 20], [90, 20]]


def test_select_all_takes_the_current_layers_curves(shot):
    def ways():
        return [track["curve"][0]["way"] for track in tracks(shot.save())]

    window = shot.window
    shot.key_property("opacity", {0: (100,), 8: (20,)})
    window.activate("new-layer")
    shot.key_property("opacity", {0: (10,), 8: (50,)})
    window.click("Curves")
    window.keys("ctrl+a")
    window.click("Bezier")
    assert sorted(ways()) == ["bezier", "linear"]
    window.activate("select-all")
    window.activate("set-easing", "'hold'")
    assert ways() == ["hold", "hold"]


def test_a_click_on_a_name_fits_that_channel(shot):
    window = shot.window
    shot.key_property("offset", {2: (0, 0), 8: (1000, 10)})
    graph = shot.show_curves(0, 10)
    x, y, _, _ = window.find("Curve editor")
    window.click_at(x + 100, y + RULER_HEIGHT + 36)
    window.drag([graph(8, 10), graph(8, 7), graph(8, 5)])
    assert curve(shot)[1]["value"] == pytest.approx([1000, 5], abs=0.2)
