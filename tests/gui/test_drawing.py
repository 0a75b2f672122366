import math

from desktop import wait_for
from programs import render, sheet

INK, WHITE = (26, 26, 31, 255), (255, 255, 255, 255)


def test_off_a_key_the_stroke_is_refused_with_remedies(shot, tmp_path):
    window = shot.window
    window.keys("Right", "Right")
    shot.stroke((50, 50), (90, 50))
    wait_for(lambda: window.shows("No key on this frame"), "the refusal")
    assert not window.is_enabled("undo")
    window.click("Add key")
    shot.stroke((50, 100), (90, 100))

    window.keys("Right")
    shot.stroke((50, 150), (90, 150))
    window.click("Turn on auto-key")
    shot.stroke((50, 200), (90, 200))
    window.activate("new-keys-copy")
    window.keys("Right")
    shot.stroke((50, 250), (90, 250))
    frames = render(shot.save(), tmp_path / "frames")
    assert [[y for y in range(50, 300, 50) if tuple(frames[n][y, 70]) == INK] for n in range(1, 5)] == [
        [], [100], [200], [200, 250]]

    window.keys("Home", "ctrl+z")  # the key goes with the stroke
    window.wait_for_state("frame", 4)
    assert sheet(shot.save()) == {0: None, 2: "1", 3: "2"}


def test_refusals_in_quick_succession(shot):
    for frame in range(1, 13):
        shot.window.keys("Right")
        shot.stroke((50, 50))
    shot.window.wait_for_state("frame", 12)
    assert not shot.window.is_enabled("undo")


def test_a_text_field_gives_the_keys_back(shot):
    window = shot.window
    window.click("Brush size")
    window.type("14")
    window.click("Brush")
    window.keys("Right")
    window.wait_for_state("frame", 1)
    assert window.shows("14 px")
    window.click("Colour in hexadecimal")
    window.keys("ctrl+a", "f", "f", "f", "Escape", "Right")
    window.wait_for_state("frame", 2)
    assert window.state("colour") == "#1a1a1f"


def test_colour_size_and_eraser(shot, tmp_path):
    window = shot.window
    window.click("Red pencil")
    window.set_field("Brush size", 60)
    shot.stroke((50, 100), (350, 100))
    window.click("Colour in hexadecimal")
    window.keys("ctrl+a")
    window.type("00bbee\n")  # b and e are shortcuts too
    assert window.state("tool") == "brush"
    shot.stroke((50, 300), (350, 300))
    window.keys("e")
    shot.stroke((200, 20), (200, 380))
    frame = render(shot.save(), tmp_path, "--frames", 0)[0]
    assert [tuple(frame[y, x]) for x, y in ((100, 125), (100, 135), (100, 300), (200, 100))] == [
        (229, 72, 77, 255), WHITE, (0, 187, 238, 255), WHITE]


def test_every_merged_sample_is_drawn(shot, tmp_path):
    """A zigzag sent faster than the window draws."""
    points = [(20 + 6 * i, 200 + 80 * math.cos(i * math.pi)) for i in range(60)]
    shot.window.set_field("Smoothing", 0)
    xdotool = shot.window.desktop.xdotool
    xdotool("mousemove", *shot.at(20, 280), "mousedown", 1)
    # The X server itself merges motion for as long as the window manager holds the press.
    wait_for(lambda: shot.screen_pixel(20, 280) == INK[:3], "the press")
    xdotool(*[word for x, y in points for word in ("mousemove", *shot.at(x, round(y)))], "mouseup", 1)
    frame = render(shot.save(), tmp_path, "--frames", 0)[0]
    assert all(tuple(frame[round(y), x]) == INK for x, y in points)


def test_pan_and_zoom_keep_the_ink_under_the_pointer(shot, tmp_path):
    window = shot.window
    shot.stroke((100, 100), (130, 120), holding="space")
    shot.stroke((100, 100), (120, 110), button=2)
    window.click_at(*shot.at(150, 130), button=4)
    window.click_at(*shot.at(150, 130), button=4)
    wait_for(lambda: window.shows("200%"), "the zoom")
    assert not window.is_enabled("undo")
    shot.stroke((250, 230))
    wait_for(lambda: shot.screen_pixel(250, 230) == INK[:3], "the ink on the screen")
    frame = render(shot.save(), tmp_path, "--frames", 0)[0]
    assert tuple(frame[150, 150]) == INK and (frame[..., 0] < 128).sum() < 60


def test_a_refused_stroke_offers_the_key_of_the_drawing_on_show(shot):
    window = shot.window
    shot.draw_dots(2)
    window.keys("Right", "Right")
    shot.stroke((50, 90), (90, 90))
    window.click("Go to this drawing’s key")
    window.wait_for_state("frame", 1)
    window.keys("End")
    window.wait_for_state("frame", 15)
    window.keys("alt+comma")
    window.wait_for_state("frame", 1)


def test_a_stroke_straight_after_a_dialog_is_kept(shot, tmp_path):
    window = shot.window
    window.keys("F2")
    window.wait_for_title("Rename Layer")
    window.type("Rough")
    start, end = shot.at(20, 20), shot.at(60, 20)
    window.desktop.xdotool("mousemove", *start, "key", "Return", "sleep", 0.03, "mousedown", 1, "sleep", 0.03,
                           "mousemove", *end, "sleep", 0.03, "mouseup", 1)
    window.wait_for_title("Pegbar")
    assert shot.layers()[0]["name"] == "Rough"
    assert render(shot.path, tmp_path, "--frames", 0)[0][20, 40, 0] < 128
