import os
import resource
import shutil

from desktop import wait_for
from krita_files import patch, rezip, write_kra
from programs import DATA, info, render, rgba, sheet


def test_unsaved_work_is_asked_about(shot):
    window = shot.window
    shot.stroke((50, 50))
    for leave in ("new", "open", "open-demo", None):
        window.activate(leave) if leave else window.keys("ctrl+q")
        window.wait_for_title("Save Changes?")
        window.keys("Escape")
        window.wait_for_title("Untitled *")
    window.keys("ctrl+w")
    window.wait_for_title("Save Changes?")
    window.keys("Return")
    window.choose_file("Save As", shot.path)
    assert window.process.wait(30) == 0 and sheet(shot.path) == {0: "1"}


def test_discarding_and_closing_during_an_export(shot, tmp_path):
    window = shot.window
    window.set_field("Last frame of the range", 999999)
    window.keys("ctrl+e")
    window.wait_for_title("Export")
    window.type(f"{tmp_path}/out/long.mp4\n")
    wait_for(lambda: window.shows("You can go on drawing"), "progress")
    window.activate("close")
    window.wait_for_title("Stop Exporting?")
    window.keys("alt+s")
    window.wait_for_title("Save Changes?")
    window.keys("alt+d")
    assert window.process.wait(30) == 0 and os.listdir(tmp_path / "out") == []


def test_a_failed_save_keeps_the_work(shot):
    window = shot.window
    shot.save().unlink()
    shot.path.mkdir()
    shot.stroke((50, 50))
    window.keys("ctrl+w")
    window.wait_for_title("Save Changes?")
    window.keys("Return")
    window.wait_for_title("Could Not Save")
    window.keys("Escape")
    window.wait_for_title(f"{shot.path.name} *")


def test_a_krita_file_is_opened_drawn_on_and_never_overwritten(launch, tmp_path):
    source = tmp_path / "holds.kra"
    shutil.copy(DATA / "krita/holds.kra", source)
    window = launch()
    window.keys("ctrl+o")
    window.choose_file("Open", source)
    window.wait_for_title("holds.kra")
    x, y, width, height = window.find("Canvas")
    window.activate("frame", "40")
    window.keys("n")
    window.click_at(x + width // 2, y + height // 2)
    window.click("Unlock alpha")
    window.click_at(x + width // 2, y + height // 2)
    window.keys("ctrl+s")
    window.wait_for_title("Save As")
    window.keys("Return")
    window.wait_for_title("holds.pegbar – ")
    assert source.read_bytes() == (DATA / "krita/holds.kra").read_bytes()
    assert any(key["frame"] == 40 and key["drawing"]
               for layer in info(tmp_path / "holds.pegbar")["layers"] for key in layer["keys"])


def test_warnings_and_errors_are_shown(launch, tmp_path):
    source = write_kra(tmp_path / "styled.kra", lambda kra: [kra.paint("cel", patch((0, 0, 0, 9)), layerstyle="{1}")])
    window = launch(source, settled="Not Everything")
    wait_for(lambda: window.shows("“cel” is drawn without its layer style"), "the warning")
    window.keys("Escape")
    window.wait_for_title("styled.kra")
    (tmp_path / "<i>.kra").write_text("no")
    window.keys("ctrl+o")
    window.choose_file("Open", tmp_path / "<i>.kra")
    window.wait_for_title("Could Not Open")
    wait_for(lambda: window.shows("<i>.kra: This is not"), "the cause")


def test_a_damaged_drawing_does_not_keep_the_rest_from_being_saved(launch, tmp_path):
    source = rezip(DATA / "version-1.pegbar", tmp_path / "bad.pegbar",
                   lambda name, data: (name, b"\0" * 8 + data[8:] if name.endswith(".pack") else data))
    window = launch(source, settled="Damaged")
    wait_for(lambda: window.shows("drawing “"), "the list")
    window.keys("Escape")
    window.wait_for_title("bad.pegbar *")
    window.keys("ctrl+s")
    window.wait_for_title("Save As")
    window.keys("Return")
    window.wait_for_title("bad (salvaged).pegbar – ")
    rest = render(tmp_path / "bad (salvaged).pegbar", tmp_path / "a")
    assert (rest[3] == rgba(DATA / "version-1.png")[300:]).all()


def test_a_krita_file_that_is_cut_off_opens_with_a_list(launch, tmp_path):
    source = tmp_path / "cut.kra"
    source.write_bytes((DATA / "krita/holds.kra").read_bytes()[:30000])
    window = launch(source, settled="The File Is Damaged")
    assert window.shows("table of contents") and window.shows("is empty: all its pixels are lost")
    window.keys("Escape")
    window.wait_for_title("cut.kra *")


def test_a_full_disk_and_a_vanished_drive_lose_nothing(shot, tmp_path):
    window, drive = shot.window, tmp_path / "drive"
    drive.mkdir()
    shot.path = drive / "shot.pegbar"
    before = shot.save().read_bytes()
    shot.stroke((50, 50))
    resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (600, resource.RLIM_INFINITY))
    window.keys("ctrl+s")
    window.wait_for_title("Could Not Save")
    resource.prlimit(window.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    window.keys("Escape")
    window.wait_for_title("shot.pegbar *")
    assert os.listdir(drive) == ["shot.pegbar"] and shot.path.read_bytes() == before

    shutil.rmtree(drive)
    window.keys("ctrl+s")
    window.wait_for_title("Could Not Save")
    assert window.shows("no longer there") and not drive.exists()
    window.keys("Return")
    window.choose_file("Save As", tmp_path / "elsewhere.pegbar")
    window.wait_for_title("elsewhere.pegbar – ")
    assert sheet(tmp_path / "elsewhere.pegbar") == {0: "1"}


def test_a_file_that_something_else_changed_is_asked_about(launch, tmp_path):
    path = tmp_path / "shot.pegbar"
    shutil.copy(DATA / "version-1.pegbar", path)
    window = launch(path, settled="shot.pegbar – ")
    path.write_bytes(b"someone else's")
    window.wait_for_title("shot.pegbar *")
    window.keys("ctrl+s")
    window.wait_for_title("The File Has Changed")
    assert path.read_bytes() == b"someone else's"
    window.keys("alt+r")
    window.wait_for_title("shot.pegbar – ")
    assert (tmp_path / "shot.pegbar~").read_bytes() == b"someone else's"
    assert (render(path, tmp_path / "a")[3] == rgba(DATA / "version-1.png")[300:]).all()
    path.unlink()
    window.wait_for_title("shot.pegbar *")
    window.keys("ctrl+s")
    window.wait_for_title("shot.pegbar – ")
    assert info(path)["layers"] == info(DATA / "version-1.pegbar")["layers"]


def test_drawing_goes_on_during_an_export_which_can_be_cancelled(shot, tmp_path):
    window = shot.window
    window.set_field("Last frame of the range", 999999)
    window.keys("ctrl+e")
    window.wait_for_title("Export")
    window.type(f"{tmp_path}/out/long.mp4\n")
    wait_for(lambda: window.shows("of 1000000. You can go on drawing"), "progress")
    shot.stroke((50, 20), (90, 20))
    wait_for(lambda: shot.screen_pixel(70, 20)[0] < 50, "the ink on the screen")
    window.click("Cancel", -1)
    wait_for(lambda: window.shows("Export cancelled"), "the export to stop")
    assert os.listdir(tmp_path / "out") == []


def test_exporting_asks_before_replacing(shot, tmp_path):
    window = shot.window
    shot.stroke((50, 50))
    (tmp_path / "07.png").write_text("earlier")
    window.keys("ctrl+e")
    window.wait_for_title("Export")
    window.type(f"{tmp_path}/##.png\n")
    window.wait_for_title("Replace?")
    assert not (tmp_path / "00.png").exists()
    window.keys("alt+r")
    wait_for(lambda: window.shows("Exported 16 frames"), "the export")
    window.wait_for_title("Pegbar")
    assert (rgba(tmp_path / "07.png") == render(shot.save(), tmp_path / "cli")[7]).all()


def test_a_damaged_file_offers_its_backup_and_never_replaces_it(launch, tmp_path):
    path, backup, whole = tmp_path / "shot.pegbar", tmp_path / "shot.pegbar~", (DATA / "version-1.pegbar").read_bytes()
    path.write_bytes(whole[:-30])
    backup.write_bytes(whole)
    window = launch(path, settled="The File Is Damaged")
    assert window.shows("Open the Previous Version")
    window.keys("Escape")
    window.wait_for_title("shot.pegbar *")
    window.keys("ctrl+s")
    window.choose_file("Save As", path.with_suffix(""))
    window.wait_for_title("Replace?")
    window.keys("alt+r")
    window.wait_for_title("shot.pegbar – ")
    assert backup.read_bytes() == whole and info(path)["layers"] == info(backup)["layers"]

    window.activate("open-file", f"b'{backup}'")
    window.wait_for_title("shot.pegbar~ – ")
    window.keys("ctrl+s")
    window.wait_for_title("Save As")


def test_closing_asks_when_the_folder_has_gone(shot, tmp_path):
    (tmp_path / "drive").mkdir()
    shot.path = tmp_path / "drive/shot.pegbar"
    shot.save()
    (tmp_path / "drive").rename(tmp_path / "away")
    shot.window.keys("ctrl+q")
    shot.window.wait_for_title("Save Changes?")
    assert shot.window.shows("may have the only copy")
