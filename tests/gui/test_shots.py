"""The welcome view, several shots at once, and files that are dropped on the window."""
import shutil
import subprocess
import sys
import wave
from pathlib import Path

from desktop import REMEMBERS, wait_for
from PIL import Image
from programs import DATA, info, sheet


def drop(window, *paths):
    desktop = window.desktop
    command = [sys.executable, Path(__file__).with_name("drag_files.py"), *paths]
    with subprocess.Popen(command, env=desktop.env) as source:
        try:
            window.wait_for_title("Files")
            geometry = desktop.xdotool("getactivewindow", "getwindowgeometry", "--shell")
            place = dict(line.split("=") for line in geometry.split())
            x, y = int(place["X"]) + 60, int(place["Y"]) + 60
            desktop.xdotool("mousemove", x, y, "sleep", 0.2, "mousedown", 1)
            for step in range(1, 13):
                desktop.xdotool("mousemove", x + 30 * step, y + 20 * step, "sleep", 0.1)
            desktop.xdotool("sleep", 0.3, "mouseup", 1)
            source.wait(60)
        finally:
            source.kill()


def test_the_welcome_view_makes_a_shot_and_lists_it_next_time(launch, tmp_path):
    path = tmp_path / "a_b & <i>.pegbar"
    window = launch(**REMEMBERS)
    window.keys("n", "Right")
    window.click("Usual Frame Rates")
    window.choose("12, for sketches and sprites")
    window.keys("shift+Tab", "shift+Tab")
    window.type("320\t200\n")
    window.wait_for_title("Untitled")
    window.keys("ctrl+s")
    window.choose_file("Save As", path)
    window.wait_for_title(path.name)
    window.kill()
    facts = info(path)
    assert (facts["width"], facts["height"], facts["fps"], sheet(path)) == (320, 200, [12, 1], {0: None})

    window = launch(**REMEMBERS)
    window.click(path.name)
    window.wait_for_title(path.name)
    path.rename(tmp_path / "moved")
    window = launch(**REMEMBERS)
    wait_for(lambda: window.shows("Moved, deleted"), "the file to be missed")
    window.click("Remove from the List")
    wait_for(lambda: window.shows("Files that you open or save will be here"), "an empty list")


def test_a_script_can_work_on_the_shot_under_the_welcome_view(launch):
    window = launch()
    window.activate("new-drawing")
    window.wait_for_title("Untitled *")
    assert window.shows("Exposure sheet") and not window.shows("Start Drawing")


def test_shots_open_beside_each_other_and_share_the_clipboard(shot, tmp_path):
    window, other = shot.window, tmp_path / "other.pegbar"
    shot.draw_dots(2)
    window.keys("ctrl+a")
    window.activate("copy-from-timeline")
    window.keys("ctrl+n")
    window.wait_for_title("New Shot")
    window.keys("Return")
    wait_for(lambda: window.title().startswith("Untitled –") and window.shows("2 Shots"), "a second window")
    window.keys("ctrl+v")
    window.wait_for_title("Untitled *")
    window.keys("ctrl+s")
    window.choose_file("Save As", other)
    window.wait_for_title("other.pegbar")
    assert list(sheet(other)) == [0, 1]
    window.keys("ctrl+Tab")
    window.wait_for_title("Untitled *")
    window.keys("ctrl+o")
    window.choose_file("Open", other)
    window.wait_for_title("other.pegbar")
    assert window.shows("That file is open here already")
    window.keys("ctrl+w")
    window.wait_for_title("Untitled *")
    wait_for(lambda: not window.shows("2 Shots"), "one shot")


def test_dropped_files_join_the_shot_and_documents_open_beside_it(shot, tmp_path):
    window = shot.window
    pictures = [tmp_path / f"é #{number}.png" for number in range(3)]
    for number, path in enumerate(pictures):
        Image.new("RGB", (40, 40), (number, 0, 0)).save(path)
    with wave.open(str(tmp_path / "tone.WAV"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    (tmp_path / "box.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"><rect width="9" height="9"/></svg>')
    (tmp_path / "inks.gpl").write_text("GIMP Palette\n1 2 3 Nearly black\n")
    drop(window, *pictures, tmp_path / "tone.WAV", tmp_path / "box.svg", tmp_path / "inks.gpl")
    wait_for(lambda: window.state("go-to-step") == 4, "four edits")
    assert sorted(layer["kind"] for layer in shot.layers()) == ["paint", "paint", "reference", "sound", "vector"]

    shutil.copy(DATA / "krita/holds.kra", tmp_path / "no extension")
    drop(window, tmp_path / "no extension")
    window.wait_for_title("no extension")
    assert window.shows("2 Shots")


def test_a_file_dropped_on_the_welcome_view_opens_or_says_why_not(launch, tmp_path):
    window = launch()
    (tmp_path / "notes.doc").write_text("nothing to see")
    drop(window, tmp_path / "notes.doc")
    window.wait_for_title("Could Not Open")
    assert window.shows("notes.doc")
    window.keys("Escape")
    Image.new("RGB", (48, 30)).save(tmp_path / "still.png")
    drop(window, tmp_path / "still.png")
    window.wait_for_title("still.png")
    assert window.shows("48 × 30")
