import json
import math

from desktop import wait_for
from programs import render

INK, RED, WHITE = (26, 26, 31, 255), (229, 72, 77, 255), (255, 255, 255, 255)

MYB = {"version": 3, "settings": {"radius_logarithmic": {"base_value": 2.5, "inputs": {}},
                                  "hardness": {"base_value": 1, "inputs": {}},
                                  "opaque_multiply": {"base_value": 1, "inputs": {}}}}


def pixels(shot, folder, *points):
    frame = render(shot.save(), folder, "--frames", 0)[0]
    return [tuple(frame[y, x]) for x, y in points]


def use(window, brush):
    window.activate("brush", repr(brush))
    window.wait_for_state("brush", brush)


def search(window, text):
    window.keys("shift+b")
    wait_for(lambda: window.shows("Search brushes"), "the chooser")
    window.type(f"{text}\n")
    wait_for(lambda: not window.shows("Search brushes"), "the chooser to close")


def test_searching_and_each_brush_keeps_its_size(shot, tmp_path):
    window = shot.window
    window.set_field("Brush size", 33)
    search(window, "PIXEL")
    window.wait_for_state("brush", "pixel")
    shot.stroke((50, 50), (150, 80))
    search(window, "pixel eraser")
    window.wait_for_state("tool", "eraser")
    shot.stroke((100, 40), (100, 90))
    window.keys("b")
    window.wait_for_state("brush", "pixel")
    frame = render(shot.save(), tmp_path, "--frames", 0)[0]
    assert set(frame[..., 0].flat) == {26, 255}
    assert list((frame[:, 49:152, 0] == 26).sum(axis=0)) == [0] + [1] * 50 + [0] + [1] * 50 + [0]

    window.activate("brush", "'Ink'")
    wait_for(lambda: window.shows("33 px"), "the ink's size")
    window.activate("reset-brush")
    wait_for(lambda: window.shows("8 px"), "the first size")
    window.activate("brush", "'<b>%s'")
    wait_for(lambda: window.shows("There is no brush named “<b>%s”"), "the refusal")


def test_the_docker_and_favourites(shot):
    window = shot.window
    window.click("Brushes")
    window.click("Add “Pencil” to Favourites")
    wait_for(lambda: window.shows("Brush Pen"), "the other brushes")
    window.click("Show Only Favourites")
    wait_for(lambda: not window.shows("Brush Pen"), "the others to go")
    window.click("Pencil (Built in)")
    window.wait_for_state("brush", "pencil")
    window.keys("Right")
    window.wait_for_state("frame", 1)
    window.click("Remove “Pencil” from Favourites")
    wait_for(lambda: window.shows("Star a brush"), "the empty list")


def test_a_saved_brush_is_there_next_time(launch_blank):
    name = "a/b <i>&\"%s"
    window = launch_blank()
    use(window, "mypaint/classic/pencil")
    window.set_field("Brush size", 21)
    window.activate("save-brush")
    window.wait_for_title("Save the Brush")
    window.type(f"{name}\n")
    window.wait_for_state("brush", f"own/{name}")

    window = launch_blank()
    use(window, f"own/{name}")
    assert window.shows("21 px")
    window.activate("delete-brush", repr(name))
    window.wait_for_state("brush", "ink")
    window.click("Bring it back")
    window.wait_for_state("brush", f"own/{name}")


def test_loading_a_mypaint_brush(shot, tmp_path):
    window = shot.window
    (tmp_path / "fat.myb").write_text("\ufeff" + json.dumps(MYB, indent=1), newline="\r\n")
    window.activate("load-brushes")
    window.choose_file("Load a Brush", tmp_path / "fat.myb")
    window.wait_for_state("brush", "own/Fat")
    shot.stroke((50, 100), (350, 100))
    assert pixels(shot, tmp_path, (200, 108), (200, 116)) == [INK, WHITE]
    window.keys("ctrl+z")
    wait_for(lambda: not window.is_enabled("undo"), "the one undo step")

    (tmp_path / "old.myb").write_text("# mypaint brush file\nversion 2\n")
    window.activate("load-brush", repr(str(tmp_path / "old.myb")))
    wait_for(lambda: window.shows("old.myb: This brush is in MyPaint’s old text format"), "the error")


def test_straight_lines(shot, tmp_path):
    shot.stroke((50, 50), (100, 200), (250, 50), holding="shift")
    shot.stroke((250, 300), holding="shift")
    shot.stroke((50, 350), (100, 380), (200, 350), holding="shift")
    assert pixels(shot, tmp_path, (150, 50), (250, 180), (120, 350), (100, 200), (150, 325)) == [INK] * 3 + [WHITE] * 2


def test_the_stabiliser_finishes_the_line(shot, tmp_path):
    shot.window.set_field("Stabiliser", 80)
    shot.stroke(*[(50 + 5 * i, 200 + 12 * math.sin(i * math.pi / 2)) for i in range(61)])
    frame = render(shot.save(), tmp_path, "--frames", 0)[0]
    rows, columns = (frame[..., 0] < 128).nonzero()
    assert rows.min() > 192 and rows.max() < 208 and columns.max() >= 350


def test_paint_behind_and_alpha_lock(shot, tmp_path):
    window = shot.window
    shot.stroke((50, 100), (350, 100))
    window.click("Red pencil")
    window.click("Paint Behind")
    shot.stroke((120, 50), (120, 150))
    shot.stroke((120, 100))
    wait_for(lambda: window.shows("Paint Behind is on"), "the reason")
    window.keys("alt+b", "shift+a")
    window.wait_for_state("toggle-alpha-lock", True)
    shot.stroke((250, 50), (250, 150))
    assert pixels(shot, tmp_path, (120, 100), (120, 120), (250, 100), (250, 120)) == [INK, RED, RED, WHITE]
    window.keys("ctrl+z", "ctrl+z")
    window.wait_for_state("toggle-alpha-lock", False)


def test_namesakes_show_their_set(launch_blank):
    window = launch_blank()
    use(window, "mypaint/classic/pencil")
    window.keys("shift+b")
    wait_for(lambda: window.shows("Search brushes"), "the chooser")
    window.type("2b pencil")
    wait_for(lambda: window.shows("2B pencil (deevad)") and window.shows("2B pencil (ramon)"), "both sets")
