"""The export dialog, its questions, and exporting again."""
import json

import numpy as np
from desktop import wait_for
from programs import animation, cli, decode, render, rgba


def open_dialog(window, name):
    window.keys("ctrl+e")
    window.wait_for_title("Export")
    window.keys("ctrl+a")
    window.type(str(name))


def set_number(window, field, number):
    x, y, _, height = window.find(field, -1)
    window.click_at(x + 12, y + height // 2)
    window.keys("ctrl+a")
    window.type(f"{number}\t")


def confirm(window):
    window.click("Export", -1)
    window.wait_for_title("Pegbar")


def names(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def test_it_writes_what_the_command_line_does(shot, tmp_path):
    window = shot.window
    shot.draw_dots(4)
    shot.save()
    open_dialog(window, tmp_path / "window/###.png")
    set_number(window, "First frame Frames", 1)
    set_number(window, "Last frame", 2)
    set_number(window, "Size in percent", 50)
    set_number(window, "First file number", 101)
    window.click("Burn in the frame number")
    window.click("Burn in the shot’s name")
    wait_for(lambda: window.shows("2 frames of 200 × 200 to 101.png, 102.png"), "the summary")
    confirm(window)
    wanted = render(shot.path, tmp_path / "script", "--frames", "1-2", "--size", "200x", "--first-file", 101,
                    "--burn-frame", "--burn-name")
    assert names(tmp_path / "window") == ["101.png", "102.png"]
    assert all((rgba(tmp_path / f"window/{number}.png") == pixels).all() for number, pixels in wanted.items())


def test_passes_and_a_sheet(shot, tmp_path):
    window = shot.window
    shot.draw_dots(3)
    open_dialog(window, tmp_path / "passes/dots.mkv")
    window.click("One pass for each layer")
    confirm(window)
    assert names(tmp_path / "passes") == ["dots_Layer 1.mkv", "dots_Paper.mkv"]
    assert decode(tmp_path / "passes/dots_Layer 1.mkv", "rgba")[1, 50, (50, 100), 3].tolist() == [0, 255]

    open_dialog(window, tmp_path / "sheet/dots.json")
    window.click("One pass for each layer")
    set_number(window, "Columns", 3)
    confirm(window)
    assert rgba(tmp_path / "sheet/dots.png").shape == (400, 1200, 4)
    frames = json.loads((tmp_path / "sheet/dots.json").read_text())["frames"]
    assert [frame["duration"] for frame in frames] == [42, 41, 584]


def test_declining_to_replace(shot, tmp_path):
    window, target = shot.window, tmp_path / "a & <b>.gif"
    shot.draw_dots(2)
    target.write_text("earlier")
    open_dialog(window, f"{target}\n")
    wait_for(lambda: window.shows("“a & <b>.gif” already exists."), "the question")
    window.keys("Escape")
    wait_for(lambda: window.title() == "Export", "the dialog")
    assert target.read_text() == "earlier"
    window.click("Export", -1)
    window.click("Replace")
    window.wait_for_title("Pegbar")
    assert len(animation(target)[1]) == 2


def test_export_again_and_remembered_settings(shot, launch, tmp_path):
    window, target = shot.window, tmp_path / "out/dots.apng"
    shot.draw_dots(2)
    window.keys("F12")  # with nothing to repeat, it is the dialog
    window.wait_for_title("Export")
    window.keys("ctrl+a")
    window.type(str(target))
    set_number(window, "Size in percent", 50)
    confirm(window)
    window.keys("n")
    shot.stroke((300, 300))
    window.keys("F12")
    wait_for(lambda: animation(target)[1].shape == (3, 200, 200, 4), "the same export, with no question")
    written = animation(target)[1]
    shot.save()
    window.keys("ctrl+q")
    assert window.process.wait(90) == 0

    target.unlink()
    cli("render", shot.path, "--as-saved")
    assert np.array_equal(animation(target)[1], written)
    target.write_text("someone else’s")
    window = launch(shot.path, settled=shot.path.name)
    window.keys("F12")
    window.click("Replace")
    wait_for(lambda: target.read_bytes().startswith(b"\x89PNG"), "the export")
    assert np.array_equal(animation(target)[1], written)
