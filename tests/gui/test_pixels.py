"""Selecting, filling, transforming and pasting, on one drawing and on many."""
import math

import numpy as np
from conftest import Shot
from desktop import wait_for
from programs import render

WHITE, INK, RED, BLUE = (255, 255, 255), (26, 26, 31), (255, 0, 0), (0, 0, 255)


def frames(shot):
    return {number: pixels[..., :3] for number, pixels in render(shot.save(), shot.path.parent / "frames").items()}


def box_of(pixels, colour):
    """The left, top, right and bottom edges of a colour, or None."""
    rows, columns = np.nonzero(np.abs(pixels - colour).max(axis=2) < 100)
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def corner_to_corner(shot, left, top, right, bottom, **options):
    shot.stroke((left, top), ((left + right) / 2, top), (right, bottom), **options)


def draw_box(shot, colour, *box):
    shot.window.activate("colour", repr("#%02x%02x%02x" % colour))
    shot.window.keys("v")
    shot.window.activate("shape-kind", "'rectangle'")
    if not shot.window.state("shape-filled"):
        shot.window.click("Filled")
    corner_to_corner(shot, *box)


def select_box(shot, *box, **options):
    shot.window.keys("s")
    shot.window.click("Select a Rectangle")
    corner_to_corner(shot, *box, **options)


def test_a_selection_holds_the_brush_and_the_fill(shot):
    window = shot.window
    select_box(shot, 100, 100, 200, 200)
    corner_to_corner(shot, 200, 100, 300, 150, holding="shift")
    corner_to_corner(shot, 90, 90, 120, 210, holding="ctrl")
    window.keys("b")
    shot.stroke((20, 180), (150, 180), (380, 180))
    assert box_of(frames(shot)[0], INK) == (120, 176, 200, 184)

    window.activate("ask", "'grow'")
    window.wait_for_title("Grow")
    window.type("10\n")
    window.wait_for_title("Pegbar")
    window.activate("colour", "'#ff0000'")
    window.keys("alt+BackSpace", "ctrl+i", "Delete")
    assert box_of(frames(shot)[0], RED) == (110, 90, 310, 210)

    window.keys("Escape")
    wait_for(lambda: not window.shows("Deselect"), "the selection to go")
    assert "*" not in window.title()  # a selection is not work to save
    window.keys("ctrl+z", "ctrl+z", "Delete")
    assert box_of(frames(shot)[0], RED) is None


def test_transform_by_handles(shot):
    window = shot.window
    draw_box(shot, RED, 100, 100, 160, 140)
    wait_for(lambda: shot.screen_pixel(130, 120) == RED, "the box")
    window.keys("t")
    shot.stroke((120, 120), (130, 130), (140, 150))
    shot.stroke((180, 170), (200, 190), (240, 210))
    wait_for(lambda: shot.screen_pixel(230, 200) == RED, "the preview")
    window.keys("Return")
    assert box_of(frames(shot)[0], RED) == (120, 130, 240, 210) and not window.state("play")

    shot.stroke((300, 170), (280, 250), (185, 290), holding="shift")
    window.keys("b")  # which applies it
    assert box_of(frames(shot)[0], RED) == (140, 110, 220, 230)

    window.keys("t")
    window.set_field("Move across", 50)
    window.keys("Escape", "ctrl+z", "ctrl+z")
    assert box_of(frames(shot)[0], RED) == (100, 100, 160, 140)


def test_nudging_a_group_and_undoing_one_adjustment(shot):
    window = shot.window
    draw_box(shot, RED, 100, 100, 140, 140)
    window.keys("ctrl+shift+n")
    draw_box(shot, BLUE, 160, 160, 200, 200)
    window.keys("ctrl+shift+a", "t")
    window.set_field("Scale the width", 200)  # about the middle of both
    window.keys("Return")
    assert [box_of(frames(shot)[0], colour)[::2] for colour in (RED, BLUE)] == [(50, 130), (170, 250)]

    window.keys("ctrl+z", "ctrl+g", "Escape")
    shot.stroke((120, 120), (125, 130), (130, 150), (140, 150))
    window.keys("Right", "shift+Down", "Up", "Left", "ctrl+z", "ctrl+z", "ctrl+shift+z", "Return")
    assert [box_of(frames(shot)[0], colour)[:2] for colour in (RED, BLUE)] == [(121, 139), (181, 199)]
    shot.stroke((140, 160), (150, 160), (170, 160))
    window.keys("ctrl+z", "ctrl+z")  # the drag, and then the whole transform before it
    assert [box_of(frames(shot)[0], colour)[:2] for colour in (RED, BLUE)] == [(100, 100), (160, 160)]


def test_the_clipboard_within_and_between_programs(shot, launch, tmp_path):
    window = shot.window
    draw_box(shot, BLUE, 20, 20, 80, 60)
    select_box(shot, 50, 20, 80, 60)
    window.keys("ctrl+x", "n", "ctrl+v")
    window.wait_for_state("tool", "transform")
    shot.stroke((65, 40), (80, 60), (165, 140))
    window.keys("Return")
    assert [box_of(frames(shot)[number], BLUE) for number in (0, 1)] == [(20, 20, 50, 60), (150, 120, 180, 160)]

    other = Shot(launch(), tmp_path / "other.pegbar")
    other.window.keys("ctrl+v")
    other.window.wait_for_state("tool", "transform")
    assert box_of(frames(other)[0], BLUE) == (185, 180, 215, 220)


def test_many_drawings_in_one_step(shot):
    window = shot.window
    for number in range(3):
        if number:
            window.keys("n")
        draw_box(shot, RED, 50, 50 + 10 * number, 100, 100)
    window.keys("shift+d", "ctrl+a", "m")
    wait_for(lambda: window.shows("4 Keys Selected"), "the count")
    shot.stroke((70, 90), (90, 90), (170, 90))
    window.activate("colour", "'#0000ff'")
    window.keys("f")
    window.click("Replace a Colour")
    shot.stroke((170, 90))
    window.keys("shift+h")
    moved = frames(shot)
    assert [box_of(moved[number], BLUE) for number in range(4)] == [(200, top, 250, 100) for top in (50, 60, 70, 70)]
    window.keys("alt+x")
    assert all(box_of(pixels, BLUE) is None for pixels in frames(shot).values())
    window.keys(*["ctrl+z"] * 4)
    assert [box_of(frames(shot)[number], RED)[0] for number in range(4)] == [50] * 4

    window.keys("comma", "Left", "period", "shift+h")  # the keys are still selected
    assert [box_of(frames(shot)[number], RED)[0] for number in range(4)] == [300] * 4
    select_box(shot, 290, 40, 320, 110)
    window.keys("ctrl+x")
    assert [box_of(frames(shot)[number], RED)[0] for number in range(4)] == [320] * 4
    assert window.shows("4 Keys Selected")
    window.keys("Right", "Right")
    wait_for(lambda: not window.shows("4 Keys Selected"), "a step past the keys to drop them")


def test_tools_follow_the_key_rule_and_pick(shot):
    window = shot.window
    draw_box(shot, RED, 50, 50, 100, 100)
    window.keys("Right", "shift+f")
    window.activate("colour", "'#0000ff'")
    shot.stroke((0, 200), (100, 200), (399, 200))
    window.click("Turn on auto-key")
    shot.stroke((0, 200), (100, 200), (399, 200))
    shade = frames(shot)[1][200, :, 0]
    assert shade[0] < 3 and abs(shade[200] - 128) < 3 and shade[399] > 252
    window.keys("Left")
    wait_for(lambda: shot.screen_pixel(70, 70) == RED, "the first frame")
    shot.stroke((70, 70), holding="ctrl")
    window.wait_for_state("colour", "#ff0000")


def test_input_waits_behind_work(shot):
    """The feather is slow, so the commands and the stroke arrive while it runs."""
    window = shot.window
    window.activate("select-shape", "('replace', 'rectangle', -2000., -2000., 2400., 2400.)")
    window.activate("feather-selection", "200")
    window.activate("new-drawing")
    window.activate("new-drawing")
    shot.stroke(*((200 + 50 * math.cos(i / 5), 200 + 50 * math.sin(i / 5)) for i in range(33)))
    assert [box_of(pixels, INK) is not None for pixels in frames(shot).values()][:3] == [False, False, True]


def test_undo_takes_back_a_waiting_stroke_and_then_the_work(shot):
    """The result is the same if the work happens to end first."""
    window = shot.window
    window.activate("select-shape", "('replace', 'rectangle', -2000., -2000., 200., 2400.)")
    window.activate("grow-selection", "500")
    shot.stroke((50, 300), (200, 300), (350, 300))
    wait_for(lambda: shot.screen_pixel(300, 300) != WHITE, "the stroke to show")
    window.keys("ctrl+z", "ctrl+z", "ctrl+shift+z")
    shot.stroke((50, 100), (200, 100), (350, 100))
    left, top, right, bottom = box_of(frames(shot)[0], INK)
    assert right > 340 and bottom < 110


def test_escape_abandons_a_stroke(shot):
    shot.window.desktop.xdotool("mousemove", *shot.at(50, 50), "mousedown", 1, "mousemove", *shot.at(150, 50))
    wait_for(lambda: shot.screen_pixel(100, 50) == INK, "the stroke")
    shot.window.keys("Escape")
    shot.window.desktop.xdotool("mousemove", *shot.at(250, 50), "mouseup", 1)
    assert box_of(frames(shot)[0], INK) is None and not shot.window.is_enabled("undo")


def test_a_colour_layer_takes_the_keys_of_its_lines(shot):
    shot.draw_dots(3)
    shot.window.activate("colour", "'#ff0000'")
    shot.window.keys("Home", "ctrl+shift+n", "ctrl+Down", "shift+k", "period", "alt+BackSpace")
    assert [box_of(pixels, RED) is not None for pixels in frames(shot).values()][:3] == [False, True, False]


def test_pressing_on_the_canvas_enters_a_half_typed_number(shot):
    window = shot.window
    shot.stroke((100, 100), (200, 200))
    window.activate("tool", "'transform'")
    shot.stroke((150, 150), (170, 150))
    window.activate("apply-transform")
    window.click("Opacity", index=-1)
    window.type("30")
    shot.stroke((170, 150), (190, 150))
    window.activate("apply-transform")
    assert shot.layers()[0]["opacity"] == 30


def test_a_setting_that_is_not_a_number_gives_way_to_its_default(shot):
    for gap in "7.0", "nan":
        shot.window.activate("wand-gap", gap)
        shot.window.wait_for_state("wand-gap", 7 if gap == "7.0" else 0)


def test_a_command_that_waits_keeps_the_colour_that_it_was_given_with(launch_blank, tmp_path):
    window, colours = launch_blank(), [(255, 0, 0), (0, 255, 0), (0, 0, 255), (9, 9, 9)]
    for colour in colours:
        window.activate("colour", repr("#%02x%02x%02x" % colour))
        window.activate("fill-regions", "[(9.0, 9.0)]")
        window.activate("new-drawing")
    window.activate("colour", "'#ffffff'")
    window.keys("ctrl+s")
    window.choose_file("Save As", tmp_path / "shot.pegbar")
    window.wait_for_title("shot.pegbar – ")
    frames = render(tmp_path / "shot.pegbar", tmp_path / "out", "--frames", "0-3", "--size", "64x")
    assert [tuple(frame[9, 9, :3]) for frame in frames.values()] == colours


def test_a_fill_that_leaks_says_so(shot):
    window = shot.window
    shot.stroke((100, 100), (200, 100), (200, 200), (100, 200), (100, 130), pause=0.05)
    window.activate("colour", "'#ff0000'")
    window.activate("fill-regions", "[(150.0, 150.0)]")
    window.click("Undo the fill")
    window.activate("fill-gap", "80.0")
    window.activate("fill-regions", "[(150.0, 150.0)]")
    assert np.abs(np.subtract(box_of(frames(shot)[0], RED), (100, 100, 200, 200))).max() < 15
    assert not window.shows("The fill ran")
