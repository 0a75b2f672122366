"""Handing a shot to other programs and opening theirs; and lip-sync files."""
import wave

from desktop import wait_for
from exchange_files import RED, picture, write_mouths, write_xdts
from programs import info, render, sheet


def close_list(window, heading, line):
    window.wait_for_title(heading)
    wait_for(lambda: window.shows(line), "the list")
    window.keys("Escape")
    window.wait_for_title("Pegbar")


def save(window, path):
    window.activate("save-as")
    window.choose_file("Save As", path)
    window.wait_for_title(f"{path.name} – ")
    return path


def test_exporting_an_oca_twice_and_opening_it(shot, tmp_path):
    window, target = shot.window, tmp_path / "walk <1>.oca"
    shot.draw_dots(2)
    window.activate("export-oca")
    window.choose_file("Export as OCA", target.with_suffix(""))
    wait_for(lambda: window.shows("Exported “walk <1>.oca”"), "the message")
    assert sheet(target) == {0: "1", 1: "2"}

    window.activate("set-layer-fade", "'linear'")
    window.activate("export-oca")
    window.choose_file("Export as OCA", target.with_suffix(""))
    window.click("Replace")
    close_list(window, "Exported with Changes", "cross-fades")
    before = render(shot.save(), tmp_path / "before")

    window.activate("open")
    window.choose_file("Open", target / target.name)
    window.wait_for_title(target.name)
    after = render(save(window, tmp_path / "again.pegbar"), tmp_path / "after")
    assert before.keys() == after.keys() and all(abs(before[frame] - after[frame]).max() <= 1 for frame in before)


def test_exporting_a_sheet_and_the_current_frame(shot, tmp_path):
    window = shot.window
    shot.draw_dots(2)
    window.activate("export-xdts")
    window.choose_file("Export as XDTS", tmp_path / "cut")
    wait_for(lambda: window.shows("Exported “cut.xdts”"), "the message")
    assert sheet(tmp_path / "cut.xdts") == {0: "1", 1: "2"}
    window.activate("export-openraster")
    window.choose_file("Export the Frame as OpenRaster", tmp_path / "pose")
    close_list(window, "Exported with Changes", "Only frame 1")
    assert abs(render(tmp_path / "pose.ora", tmp_path / "a")[0] - render(shot.save(), tmp_path / "b")[1]).max() <= 1


def test_a_sheet_with_a_missing_cel_opens_and_says_so(launch, tmp_path):
    picture(tmp_path / "A/A_0001.png", RED)
    window = launch(write_xdts(tmp_path / "cut.xdts", [("A", [(0, "1"), (2, "2")])]), settled="Not Everything")
    close_list(window, "Not Everything Came Across", "“A” is missing")
    assert sheet(save(window, tmp_path / "cut.pegbar")) == {0: "1", 2: "2"}


def test_lip_sync_from_the_playhead_is_one_undo_step(launch, tmp_path):
    (tmp_path / "line.dat").write_text("MohoSwitch1\n1 MBP\n2 O\n4 MBP\n5 rest\n")
    window = launch(write_mouths(tmp_path / "mouths.oca", "rest", "mbp").parent)
    window.wait_for_title("mouths.oca")
    window.activate("frame", "6")
    window.activate("import-lip-sync")
    window.choose_file("Import Lip Sync", tmp_path / "line.dat")
    window.wait_for_title("Time the Mouths")
    window.set_field("The file’s frame rate", 12)
    wait_for(lambda: window.shows("new, empty drawing to paint: O"), "the message")
    assert sheet(save(window, tmp_path / "a.pegbar")) == {0: "rest", 1: "mbp", 6: "mbp", 8: "O", 12: "mbp", 14: "rest"}
    window.activate("undo")
    assert info(save(window, tmp_path / "b.pegbar"))["layers"][0]["drawings"] == ["rest", "mbp"]


def test_lip_sync_follows_the_sounds_bar(launch, tmp_path):
    (tmp_path / "line.tsv").write_text("0.00\tX\n0.25\tA\n0.50\tX\n")
    with wave.open(str(tmp_path / "line.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(16000))
    window = launch(write_mouths(tmp_path / "mouths.oca", "MBP", "rest"))
    window.wait_for_title("mouths.oca")
    window.activate("frame", "5")
    window.activate("new-sound", f"b'{tmp_path}/line.wav'")
    window.wait_for_title("mouths.oca *")
    window.activate("row-below")
    window.activate("frame", "20")
    window.activate("import-lip-sync")
    window.choose_file("Import Lip Sync", tmp_path / "line.tsv")
    window.wait_for_title("Time the Mouths")
    window.click("Apply")
    wait_for(lambda: window.shows("Exposed from frame 5 to 17"), "the message")
    assert sheet(save(window, tmp_path / "a.pegbar"), 1) == {0: "MBP", 1: "rest", 5: "rest", 11: "MBP", 17: "rest"}
