""".fmtion scenes in the window."""
import json
import math
import shutil

import numpy as np
import pytest
from desktop import PARAM_ROW_HEIGHT, ROW_HEIGHT, wait_for
from programs import decode, render
from scenes import SCENES

INK, WHEEL, LAMP = (0x1a, 0x1a, 0x1f), (0x4a, 0x49, 0x48), (0xe0, 0xa0, 0x20)


def copy_of(name, folder):
    return shutil.copy(SCENES / name, folder / name)


def middle_of(frame, colour):
    rows, columns = np.nonzero(np.abs(frame[..., :3] - colour).max(axis=-1) < 8)
    return np.median(columns) + 0.5, np.median(rows) + 0.5


def save_back(window, path):
    before = path.read_bytes()
    window.keys("ctrl+alt+s")
    window.find("Replace")
    assert not window.shows("has changed")
    window.click("Replace")
    wait_for(lambda: path.read_bytes() != before, "the scene to be saved")
    window.wait_for_title("Pegbar")
    return json.loads(path.read_text())["canvas"]


def test_retime_paint_over_and_export(launch, tmp_path):
    window = launch(SCENES / "shapes.fmtion")
    at, cell = window.actual_size(640, 360), window.timeline()

    # The cart's turn of 450° ends on frame 24, and not on 48.
    x, y = cell(1, 48)
    y += (ROW_HEIGHT + PARAM_ROW_HEIGHT) / 2
    window.drag([(x, y), (x - 100, y), (cell(1, 24)[0], y)])
    window.click_at(*cell(0, 0))
    window.click("New Animated Layer")
    window.drag([at(500, 150), at(540, 150), at(580, 150)])
    window.export(tmp_path / "over.mp4")
    wait_for((tmp_path / "over.mp4").exists, "the video")

    frames = decode(tmp_path / "over.mp4")
    assert frames.shape == (48, 360, 640, 3)
    for number, degrees in (0, 0), (12, 225), (24, 450), (36, 450):
        x, y = 320 + 50 * math.cos(math.radians(degrees)), 180 + 50 * math.sin(math.radians(degrees))
        assert frames[number, round(y), round(x)] == pytest.approx(WHEEL, abs=10)
        assert frames[number, 150, 540] == pytest.approx(INK, abs=10)


def test_a_shape_and_its_curves_go_back_to_the_file(launch, tmp_path):
    path = copy_of("shapes.fmtion", tmp_path)
    wanted = json.loads(path.read_text())["canvas"]
    window = launch(path)
    at = window.actual_size(640, 360)
    window.activate("tool", "'vector'")
    window.click("Select Shapes")
    window.click_at(*at(60, 70))
    wait_for(lambda: window.shows("Shape: Sun"), "the sun to be chosen")
    window.activate("set-property", "('stroke-width', [5.0])")
    window.click("Curves")
    x, y, _, height = window.find("Curve editor")
    window.desktop.xdotool("mousemove", x + 100, y + 60, *["click", 5] * 12)
    window.click_at(x + 100, y + height - 3.5 * 24)  # the fill's green is the fourth channel from below
    window.set_field("Value 2 of the key", 0x80)

    wanted[0]["objects"][0]["properties"]["strokeWidth"] = 5
    wanted[0]["tracks"][1]["keyframes"] = [{"time": 0, "value": "#e08020"}, {"time": 2000, "value": "#2080e0"}]
    assert save_back(window, path) == wanted


def test_keying_a_parameter_and_saving_two_scenes(launch, tmp_path):
    path = copy_of("rig.fmtion", tmp_path)
    window = launch(path)
    cell = window.timeline()
    window.click_at(*cell(1, 0))
    window.click("Key “Busy” on This Frame")
    window.activate("frame", "24")
    window.click("Key “Busy” on This Frame")
    window.click("Busy")
    window.keys("ctrl+shift+s")
    window.choose_file("Save As", tmp_path / "busy.pegbar")
    window.wait_for_title("busy.pegbar – ")
    frames = render(tmp_path / "busy.pegbar", tmp_path / "frames")
    for number, boom, lift in (12, 10, 10), (44, -80, 0):
        turn = math.radians(boom)
        assert middle_of(frames[number], LAMP) == pytest.approx(
            (150 + 85 * math.cos(turn), 160 - lift + 85 * math.sin(turn)), abs=1)

    window.click_at(*cell(0, 0))
    window.activate("choose-scene", "'Reach'")
    window.wait_for_title("Imported with Warnings")
    assert window.shows("the keys of “Busy” are not written")
    window.keys("Escape")
    window.wait_for_title("Pegbar")
    window.click_at(*cell(1, 0))
    window.set_field("Goal X", 200)
    assert save_back(window, path)[1]["ikTargets"][0]["x"] == 200
