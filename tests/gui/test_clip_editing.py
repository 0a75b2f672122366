"""Game clips in the window: tracing, editing, placing, following, checking and saving them."""
import json
import shutil

import numpy as np
import pytest
from clips import SAMPLES, clips, curves, findings
from desktop import wait_for
from programs import info, render, rgba

INK = (0x1a, 0x1a, 0x1f)


@pytest.fixture
def pack(tmp_path):
    return shutil.copytree(SAMPLES / "gwo/clean", tmp_path / "my pack")


def clip_of(path, name):
    return next(clip for clip in clips(path) if clip["name"] == name)


def frames_of(clip, target, name):
    track = next(track for track in clip["tracks"] if (track["target"], track["property"]) == (target, name))
    return [key["frame"] for key in next(iter(track["curves"].values()))]


def pick(window, name):
    window.click("Find a clip")
    window.keys("ctrl+a")
    window.type(name)
    window.click(name)
    wait_for(lambda: window.shows(f"Editing the clip “{name}”"), "the clip to open")


def on_canvas(window, across, down):
    x, y, width, height = window.find("Canvas")
    return x + width * across, y + height * down


def save_as(window, path):
    window.keys("ctrl+shift+s")
    window.choose_file("Save As", path)
    window.wait_for_title(f"{path.name} – ")
    wait_for(path.exists, "the save")
    return path


def read_all(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.story
def test_game_clip(launch, pack, tmp_path):
    before = read_all(pack)
    window = launch(pack)
    pick(window, "reload_loop")
    window.click("Use Alone")
    cell = window.timeline()
    window.click_at(*cell(0, 0))
    for number in range(3):
        if number:
            window.keys("Right", "Right", "n")
        window.drag([on_canvas(window, 0.3 + number / 10, down) for down in (0.3, 0.4, 0.5)])

    # The shell's last key comes early, and then with another value, so that the loop no longer closes.
    pick(window, "reload_loop")
    window.click("Problems")
    wait_for(lambda: window.shows("No problems found"), "the first check")
    window.click_at(*cell(1, 14))
    window.click("Curves")
    window.set_field("Frame of the key", 12)
    window.click("Timeline")
    window.click_at(*cell(1, 18))
    window.click("Curves")
    window.set_field("Value 1 of the key", 0.5)
    wait_for(lambda: any("W20" in name for name, _, _ in window.widgets()), "the finding")
    window.keys("Escape", "Escape")
    window.click(next(name for name, _, _ in window.widgets() if "W20" in name))
    window.wait_for_state("frame", 18)
    window.set_field("Value 1 of the key", 0.32)
    wait_for(lambda: not any("W20" in name or "W21" in name for name, _, _ in window.widgets()), "it to be mended")

    window.keys("ctrl+alt+s")
    window.click("Replace")
    wait_for(lambda: read_all(pack) != before, "the clips to be saved")
    assert [name for name, data in read_all(pack).items() if data != before.get(name)] == [
        "assets/demo/gltf/animations/shotgun.anim.glb"]
    assert frames_of(clip_of(pack, "reload_loop"), "tag_weapon", "translation") == [0, 12, 18]
    assert all(finding["level"] == "info" for finding in findings(pack))

    window.wait_for_title("Pegbar")
    window.click("Back to the Shot")
    window.activate("export-rig")
    window.export(tmp_path / "sheet.json")
    assert len(json.loads((tmp_path / "sheet.json").read_text())["frames"]) == 3
    sheet = rgba(tmp_path / "sheet.png")
    colours = sheet[sheet[..., 3] > 0][:, :3]
    assert (colours == INK).all(-1).any() and (colours < 250).any(-1).mean() < 0.01


def test_a_chain_with_a_flash_that_follows(launch, pack, tmp_path):
    window = launch(pack)
    for name, button in (("reload_start", "Use Alone"), ("reload_loop", "Append"), ("reload_end", "Append")):
        pick(window, name)
        window.click(button)
    window.click_at(*window.timeline()(0, 0))
    window.drag([on_canvas(window, 0.7, 0.3)])
    window.activate("ask-follow")
    window.wait_for_title("Follow a Node")
    window.keys("Return")
    window.wait_for_title("Pegbar")
    window.activate("export-rig")

    def places(name):
        frames = render(save_as(window, tmp_path / f"{name}.pegbar"), tmp_path / name, "--size", "960x", "--frames",
                        "0-12")
        return np.array([np.argwhere(frame[..., 0] < 200).mean(0) for frame in frames.values()])
    first = places("first")
    bars = [layer for layer in info(tmp_path / "first.pegbar")["layers"][1]["layers"] if layer["kind"] == "clip"]
    assert [bar["name"] for bar in bars] == ["reload_end", "reload_loop", "reload_start"]
    assert bars[0]["start"] - bars[1]["start"] == 18 and np.ptp(first, axis=0).max() > 10

    window.activate("open-clip-named", "'reload_start'")
    window.activate("retime-clip", str(round(2 * bars[1]["start"])))
    window.activate("close-clip")
    slower = places("slower")
    assert np.abs(slower[::2] - first[:7]).max() < 1
    assert clip_of(tmp_path / "slower.pegbar", "reload_start")["markers"][0]["frame"] == 2 * clip_of(
        pack, "reload_start")["markers"][0]["frame"]

    window.activate("bake-drivers")
    window.activate("rig-view", "'top'")
    assert np.abs(places("baked") - slower).max() < 0.1


def test_editing_an_imported_clip_with_undo(shot, tmp_path):
    window = shot.window
    source = shutil.copy(SAMPLES / "psx/door_open.asset", tmp_path / "a door.asset")
    window.activate("ask-clips")
    window.choose_file("Import Clips", source)
    pick(window, "door_open")
    original = curves(clips(source)[0])
    window.click("Find tracks")
    window.type("door pos\n")
    cell = window.timeline()
    moved = frames_of(clips(source)[0], "Door", "position")[1]
    window.drag([cell(1, moved), cell(1, moved + 1), cell(1, moved + 2)])
    window.click_at(*cell(-1, 3))
    window.keys("shift+m")
    window.wait_for_title("Marker")
    window.type("creak\n")
    window.wait_for_title("Pegbar")

    edited = clips(shot.save())[0]
    assert frames_of(edited, "Door", "position")[1] == moved + 2
    assert sum(keys != original[channel] for channel, keys in curves(edited).items()) == 1
    assert (3, "creak") in [(marker["frame"], marker["name"]) for marker in edited["markers"]]

    window.keys("Escape", "Escape", "ctrl+z", "ctrl+z")
    assert clips(shot.save()) == clips(source)
    window.activate("save-clips-to", f"b'{tmp_path / 'copy.asset'}'")
    wait_for((tmp_path / "copy.asset").exists, "the copy")
    assert (tmp_path / "copy.asset").read_bytes() == source.read_bytes()


def test_the_window_knows_what_was_saved_back(launch, tmp_path):
    def save_back():
        before = source.read_bytes()
        window.keys("ctrl+alt+s")
        wait_for(lambda: window.shows("Saving the clips replaces"), "the question")
        assert not window.shows("has changed since")
        window.click("Replace")
        wait_for(lambda: source.read_bytes() != before and not window.shows("●"), "the save")
        window.wait_for_title("Pegbar")

    def retime(frames):
        window.activate("open-clip", "(uint32 0, 0)")
        window.activate("retime-clip", str(frames))
        wait_for(lambda: window.shows("●"), "the dot")
    source = shutil.copy(SAMPLES / "psx/door_open.asset", tmp_path / "door.asset")
    window = launch(source)
    retime(90)
    save_back()
    window.keys("ctrl+z")
    wait_for(lambda: window.shows("●"), "the dot")
    window.keys("ctrl+w")
    wait_for(lambda: window.shows("only Save Clips Back"), "the question")
    window.click("Cancel")
    window.wait_for_title("Pegbar")
    window.keys("ctrl+shift+z")
    wait_for(lambda: not window.shows("●"), "the dot to go")

    shot = save_as(window, tmp_path / "door.pegbar")
    window.activate("new")
    window.wait_for_title("New Shot")
    window.keys("Return")
    window.wait_for_title("Untitled")
    window.activate("open-file", f"b'{shot}'")
    window.wait_for_title("door.pegbar")
    retime(120)
    save_back()

    window.activate("frame", "3")
    window.keys("shift+m")
    window.wait_for_title("Marker")
    window.type("sound creak\n")
    window.wait_for_title("Pegbar")
    window.keys("ctrl+alt+s")
    wait_for(lambda: window.shows("creak”"), "the note that it is left out")


def test_the_shots_commands_leave_an_open_clip_alone(launch, tmp_path):
    source = SAMPLES / "stf/hop_layout_c.stf"
    window = launch(source)
    window.activate("open-clip", "(uint32 0, 0)")
    window.drag([on_canvas(window, across, 0.5) for across in (0.5, 0.45, 0.3)])
    window.find("Back to the shot")
    window.keys("t")
    window.drag([on_canvas(window, across, 0.5) for across in (0.4, 0.45, 0.5)])
    for action in ("new-layer", "new-drawing", "delete-layer", "duplicate-layer", "raise-layer", "split-layer"):
        window.activate(action)
    saved = save_as(window, tmp_path / "hop.pegbar")
    before, after = info(source)["layers"], info(saved)["layers"]
    assert clips(saved) == clips(source) and after[0] == before[0] and len(after) == 3
    assert after[1]["turn"] < before[1]["turn"] - 10


def test_curves_angles_and_hidden_rows(launch, pack, tmp_path):
    window = launch(pack)
    pick(window, "reload_loop")
    cell = window.timeline()
    window.click("Curves")
    size = window.find("Curve editor")
    window.click("Timeline")
    window.click_at(*cell(2, 14))
    window.click("Curves")
    window.set_field("Value 3 of the key", 90)
    assert window.find("Curve editor") == size
    window.click("Timeline")
    window.click("Find tracks")
    window.type("right_arm\n")
    window.keys("Delete")
    window.click_at(*cell(1, 18))
    window.keys("ctrl+Right")

    clip = clip_of(save_as(window, tmp_path / "a.pegbar"), "reload_loop")
    x, y, z, w = next(keys for (_, name), keys in curves(clip).items() if name == "rotation")[1]["value"]
    assert frames_of(clip, "tag_weapon", "rotation") == [0, 14, 18]
    assert np.degrees(np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))) == pytest.approx(90)
    assert (clip["markers"][-1]["name"], clip["markers"][-1]["frame"]) == ("phase insert ends", 19)


def test_waiving_a_rule(launch, tmp_path):
    source = SAMPLES / "psx/faulty.asset"
    window = launch(source, settled="")
    window.activate("clips-tab", "'problems'")
    window.keys("Escape")
    found = findings(source)
    wait_for(lambda: window.shows(f"Problems ({len(found)})"), "the findings")
    window.click("Waive")
    left = findings(save_as(window, tmp_path / "faulty.pegbar"))
    assert len({finding["rule"] for finding in found} - {finding["rule"] for finding in left}) == 1
    wait_for(lambda: window.shows(f"Problems ({len(left)})"), "the rest")
