"""Retiming, by pointer, keys and menus."""
import numpy as np
from conftest import Shot
from desktop import FRAME_WIDTH, wait_for
from programs import info, render, sheet


def written(shot, row=0):
    """A layer's keys, with "-" for a hold and "x" for a blank."""
    keys = sheet(shot.save(), row)
    return "".join(keys[frame] or "x" if frame in keys else "-" for frame in range(max(keys) + 1))


def test_edits_to_a_range(shot):
    window, cell = shot.window, shot.cell
    shot.draw_dots(4)
    window.keys("ctrl+a", "alt+2")
    window.drag([cell(0, 0), cell(0, 2), cell(0, 5)], holding="shift")
    for keys, expected in ((["shift+r"], "3-2-1-4"), (["r"], "3-2-1-3-2-1-4"), (["u"], "3-2-1-5-6-7-4"),
                           (["shift+Delete"], "3-2-1-4"),
                           (["Home", "shift+Right", "shift+Right", "Insert"], "---3-2-1-4"),
                           (["ctrl+z"] * 5, "1-2-3-4"), (["Home", "ctrl+shift+d"], "1-5-2-3-4")):
        window.keys(*keys)
        assert written(shot) == expected


def test_context_menus(shot):
    window, cell = shot.window, shot.cell
    shot.draw_dots(3)
    window.keys("ctrl+a")
    window.click_at(*cell(0, 1), button=3)
    window.choose("Hold", "Put on Threes")
    window.click_at(*cell(0, 3), button=3)
    window.choose("Colour Label", "Green")
    window.keys("Menu")
    window.choose("Cycle", "Ping-Pong")
    keys = shot.layers()[0]["keys"]
    assert [(key["frame"], key.get("label"), key.get("cycle")) for key in keys] == [
        (0, 2, None), (3, 2, None), (6, 2, None), (9, None, "ping-pong")]


def test_rows_come_and_go_with_their_keys(shot):
    window = shot.window
    shot.draw_dots(2)
    window.click("New Layer or Mask of Another Kind")
    window.choose("New Still Layer")
    shot.stroke((50, 200))
    assert [(layer["in_timeline"], layer["animated"]) for layer in shot.layers()[:2]] == [(False, False), (True, True)]
    window.click("Layer 2", button=3)
    window.choose("Add to Timeline")
    x, y = shot.switch(0, "name")
    window.drag([(x, y), (x, y + 20), (x, y + 38)])
    assert [(layer["name"], layer["animated"]) for layer in shot.layers()[:2]] == [("Layer 1", True), ("Layer 2", True)]

    window.click_at(*shot.switch(1, "solo"))
    wait_for(lambda: min(shot.screen_pixel(100, 50)) > 250 > max(shot.screen_pixel(50, 200)), "the solo layer alone")
    window.keys("Up")
    shot.stroke((300, 300))
    window.click("End solo")
    wait_for(lambda: max(shot.screen_pixel(100, 50)) < 100, "the other layer")
    window.click_at(*shot.switch(0, "name"), button=3)
    window.choose("Remove from Timeline")
    assert not shot.layers()[0]["in_timeline"] and written(shot) == "12"


def test_dragging_to_another_layer_and_cancelling(shot):
    window, cell, xdotool = shot.window, shot.cell, shot.window.desktop.xdotool
    shot.draw_dots(3)
    window.keys("ctrl+shift+n")
    window.drag([cell(1, 1), cell(1, 3), cell(0, 4)])
    assert (written(shot, 0), written(shot, 1)) == ("x---2", "1-3")
    xdotool("mousemove", *map(round, cell(1, 0)), "mousedown", 1, "mousemove", *map(round, cell(1, 3)), "sleep", 0.1,
            "mousemove", *map(round, cell(1, 6)), "sleep", 0.1, "key", "Escape", "mouseup", 1)
    window.keys("ctrl+z")
    assert (written(shot, 0), written(shot, 1)) == ("x", "123")


def test_splitting_and_extracting_change_no_frame(shot, tmp_path):
    window = shot.window
    shot.draw_dots(4)
    window.keys("ctrl+a", "alt+3")
    before = render(shot.save(), tmp_path / "before")
    window.click_at(*shot.cell(-1, 7))
    window.keys("shift+x")
    window.click_at(*shot.cell(1, 3))
    window.keys("shift+e")
    assert [written(shot, row) for row in range(3)] == ["-------3-4", "---2--x", "1--x--3x"]
    after = render(shot.path, tmp_path / "after")
    assert len(before) == 12 and all(np.array_equal(before[frame], after[frame]) for frame in before)


def test_keys_paste_into_another_program(shot, launch, tmp_path):
    shot.draw_dots(3)
    shot.window.keys("ctrl+a", "alt+2", "ctrl+c")
    expected = render(shot.save(), tmp_path / "source")
    other = Shot(launch(), tmp_path / "other.pegbar")
    other.window.keys("Right", "ctrl+v")
    other.window.wait_for_title("*")
    assert written(other) == "x1-2-3"
    pasted = render(other.path, tmp_path / "pasted")
    assert all(np.array_equal(expected[frame], pasted[frame + 1]) for frame in range(6))


def test_a_cut_clone_is_still_a_clone(shot):
    shot.draw_dots(2)
    shot.window.keys("shift+d", "ctrl+x", "Right", "Right", "ctrl+v")
    wait_for(lambda: written(shot) == "12--2", "the paste")


def test_a_fade_is_exported_as_it_is_shown(shot, tmp_path):
    window = shot.window
    shot.draw_dots(2)
    window.keys("ctrl+a", "alt+4")
    window.click_at(*shot.cell(0, 1))
    window.click_at(*shot.cell(0, 2), button=3)
    window.choose("Fade to the Next", "Custom Curve…")
    window.wait_for_title("Custom Curve")
    x, y, _, _ = window.find("Shape of the curve")
    window.drag([(x + 14 + 67, y + 200), (x + 50, y + 120), (x + 14, y + 40)])
    window.click("Apply")
    window.wait_for_state("set-easing", "custom")
    assert np.allclose(shot.layers()[0]["keys"][0]["arguments"], [0, 1, 0.58, 1], atol=0.02)
    frame = render(shot.path, tmp_path)[2]
    assert 30 < frame[50, 100, 0] < frame[50, 50, 0] < 250
    wait_for(lambda: all(shot.screen_pixel(x, 50) == tuple(frame[50, x, :3]) for x in (50, 100)), "the same fade")


def test_a_keyed_switch_follows_the_rule_for_painting(shot):
    window = shot.window
    window.click("Key “Visible” on This Frame")
    window.click_at(*shot.cell(-1, 5))
    window.click_at(*shot.switch(0, "visible"))
    window.click("Turn on auto-key")
    window.click_at(*shot.switch(0, "visible"))
    assert shot.layers()[0]["curves"]["visible"] == [{"frame": 0, "value": True}, {"frame": 5, "value": False}]


def test_the_ruler(shot, tmp_path):
    window, cell = shot.window, shot.cell
    x, y = cell(-1, 15)
    window.drag([(x + 8 + FRAME_WIDTH * step, y + 10) for step in (0, -2, -6)])
    window.click_at(*cell(-1, 3))
    window.keys("shift+m")
    window.wait_for_title("Add Marker")
    window.type("<hit> & %s\n")
    window.wait_for_title("Pegbar")
    window.drag([(cell(-1, frame)[0], y - 16) for frame in (3, 4, 6)])
    window.click_at(*cell(-1, 1), button=3)
    window.choose("Frame Numbers", "Start at 1001")
    window.keys("Page_Down")
    window.wait_for_state("frame", 6)
    document = info(shot.save())
    assert (document["last_frame"], document["first_number"]) == (9, 1001)
    assert [(marker["name"], marker["frame"]) for marker in document["markers"]] == [("<hit> & %s", 6)]
    window.export(tmp_path / "out/####.png")
    assert sorted(int(path.stem) for path in (tmp_path / "out").iterdir()) == list(range(1001, 1011))


def test_changing_the_frame_rate(shot):
    window = shot.window
    shot.draw_dots(4)
    shot.set_rate("12")
    wait_for(lambda: window.shows("1 drawing, marked “!”"), "the warning")
    shot.set_rate("24")
    assert written(shot) == "1234"
    shot.set_rate("12", keep_frames=True)
    assert written(shot) == "1234" and info(shot.path)["fps"] == [12, 1] and info(shot.path)["last_frame"] == 15


def test_playing_the_selection_back_and_forth(shot):
    window, cell = shot.window, shot.cell
    window.drag([cell(-1, 4), cell(-1, 6), cell(-1, 9)], holding="shift")
    window.set_field("Playback speed", 25)
    window.click("How to Play")
    window.choose("Play Back and Forth")
    window.keys("shift+Return")
    window.wait_for_state("play", True)
    seen = [window.state("frame")]

    def turned_back():
        seen.append(window.state("frame"))
        return 4 < seen[-1] < seen[-2]

    wait_for(turned_back, "the way back")
    assert min(seen) >= 4 and max(seen) <= 9
    wait_for(lambda: window.shows(" of 6"), "the rate achieved")


def test_duplicating_several_keys_and_unrolling_a_cycle(shot):
    window, cell = shot.window, shot.cell
    shot.draw_dots(3)
    window.keys("ctrl+a", "d")
    assert written(shot) == "142536"
    window.keys("ctrl+z", "Escape", "l")
    window.click_at(*cell(0, 7))
    window.activate("unroll-cycle")
    assert written(shot) == "1231231231231231"


def test_escape_stops_playback(shot):
    shot.window.keys("Return")
    shot.window.wait_for_state("play", True)
    shot.window.keys("Escape")
    shot.window.wait_for_state("play", False)


def test_what_blocks_show(shot):
    def pixels(left, right):
        """Of the first row, between two distances from the start of frame 0."""
        x, y = shot.cell(0, -0.5)
        return np.asarray(window.desktop.screenshot().crop((x + left, y - 5, x + right, y + 4)), int)[..., :3]

    def has_text(left, right):
        return pixels(left, right).min(axis=2).max() > 130

    def move_playhead_away():
        """The screen lags, and the selection and the playhead both tint a block."""
        x, y = shot.cell(2, 15)
        window.activate("frame", "15")
        wait_for(lambda: np.ptp(window.desktop.screenshot().getpixel((x, y))[:3]) > 10, "the playhead")

    window = shot.window
    window.activate("expose-names", "[(0, '1'), (2, '88'), (3, '4'), (4, '1'), (6, '5')]")
    window.activate("select-frames", "(0, 7)")
    window.activate("set-cycle", "'loop'")
    move_playhead_away()
    wait_for(lambda: has_text(8 * FRAME_WIDTH + 15, 9 * FRAME_WIDTH + 4), "the first repeat's name beside the badge")

    clone = pixels(FRAME_WIDTH + 5, FRAME_WIDTH + 6)[0, 0]
    window.activate("frame", "0")
    window.activate("label-keys", "3")
    window.activate("frame", "15")
    x, y = shot.cell(0, 1)
    wait_for(lambda: window.desktop.screenshot().getpixel((x, y + 7))[:3] == (0xf7, 0xe5, 0x3d), "the label")
    wait_for(lambda: (pixels(FRAME_WIDTH + 5, FRAME_WIDTH + 6)[0, 0] == clone).all(), "the clone's own colour")

    window.activate("frame", "0")
    assert has_text(2 * FRAME_WIDTH + 2, 3 * FRAME_WIDTH - 2)
    window.keys("alt+minus", "alt+minus")
    wait_for(lambda: has_text(35, 43) and not has_text(24, 32), "only the name that fits")
