"""Damaged files on the command line."""
import io
import json
import shutil
import zipfile

import pytest
from krita_files import rezip
from programs import DATA, DEMO, cli, info, render

KRA = DATA / "krita/holds.kra"


def salvage(source, target):
    """Gives the list of losses."""
    assert "--salvage" in cli("convert", source, target, status=1).stderr and not target.exists()
    return cli("convert", source, target, "--salvage").stderr


def assert_same_frames(a, b, folder):
    for first, second in zip(*(render(path, folder / name, "--frames", "3-9").values()
                               for name, path in (("a", a), ("b", b))), strict=True):
        assert (first == second).all()


def count_drawings(path):
    def count(layer):
        return len({key["drawing"] for key in layer.get("keys", []) if key["drawing"]})
    return sum(map(count, info(path)["layers"]))


def without(source, target, ending):
    return rezip(source, target, lambda name, data: None if name.endswith(ending) else (name, data))


class Pipe(io.BytesIO):
    """A zip that is written to this has each entry's sizes after its data."""

    def seek(self, *place):
        raise OSError


@pytest.mark.parametrize("source", [KRA, DATA / "version-1.pegbar", DEMO], ids=lambda path: path.name)
@pytest.mark.parametrize("streamed", [False, True])
def test_a_zip_without_its_directory_loses_nothing(tmp_path, source, streamed):
    data = rezip(source, Pipe()).getvalue() if streamed else source.read_bytes()
    cut = tmp_path / f"cut{source.suffix}"
    cut.write_bytes(data[:zipfile.ZipFile(io.BytesIO(data)).start_dir])
    assert salvage(cut, tmp_path / "rest.pegbar").count("warning") == 1
    assert_same_frames(source, tmp_path / "rest.pegbar", tmp_path)


def test_a_file_that_is_cut_short_keeps_its_timing_and_lists_the_lost_drawings(tmp_path):
    whole, cut = tmp_path / "whole.pegbar", tmp_path / "cut.pegbar"
    cli("convert", DEMO, whole)  # so that its sound is linked from here
    cut.write_bytes(whole.read_bytes()[:whole.stat().st_size * 2 // 3])
    assert "is empty: all its pixels are lost" in salvage(cut, tmp_path / "rest.pegbar")
    assert info(tmp_path / "rest.pegbar")["layers"] == info(DEMO)["layers"]
    assert len(json.loads(cli("info", cut, "--json", "--salvage").stdout)["warnings"]) > 1


def test_a_bad_tile_costs_only_itself(tmp_path):
    source = DATA / "version-1.pegbar"
    bad = rezip(source, tmp_path / "bad.pegbar",
                lambda name, data: (name, data[:-8] + b"\0" * 8 if name.endswith(".pack") else data))
    assert salvage(bad, tmp_path / "rest.pegbar").count("\n") == 1
    for whole, rest in zip(render(source, tmp_path / "a").values(),
                           render(tmp_path / "rest.pegbar", tmp_path / "b").values()):
        assert (whole != rest).any(axis=2).sum() <= 65 * 65


@pytest.mark.parametrize("source, part, message", [
    (DATA / "version-1.pegbar", "document.xml", "Rescued drawings"),
    (KRA, "maindoc.xml", "Rescued layer 4"),
    (KRA, "layer4.keyframes.xml", "has lost its timing from frame 0"),
], ids=["document", "maindoc", "keyframes"])
def test_drawings_outlive_their_description(tmp_path, source, part, message):
    assert message in salvage(without(source, tmp_path / f"bad{source.suffix}", part), tmp_path / "rest.pegbar")
    if source == KRA:
        assert count_drawings(tmp_path / "rest.pegbar") == count_drawings(source)
        assert info(tmp_path / "rest.pegbar")["width"] == info(source)["width"]
    else:
        assert count_drawings(tmp_path / "rest.pegbar") > 1


def test_a_damaged_file_is_not_saved_over(tmp_path):
    cut = tmp_path / "cut.pegbar"
    cut.write_bytes(DEMO.read_bytes()[:-30])
    (tmp_path / "link.pegbar").symlink_to(cut)
    assert "not saved over" in cli("convert", cut, tmp_path / "link.pegbar", "--salvage", status=2).stderr
    assert cut.read_bytes() == DEMO.read_bytes()[:-30]


@pytest.mark.parametrize("source", [KRA, DEMO], ids=lambda path: path.name)
def test_a_sound_file_has_nothing_to_list(source):
    assert cli("info", source, "--salvage").stderr == ""


@pytest.mark.parametrize("name", ["shot.pegbar", "shot.kra"])
def test_the_previous_version_is_kept(tmp_path, name):
    shutil.copy(KRA, tmp_path / name)
    cli("convert", DATA / "version-1.pegbar", tmp_path / name)
    assert (tmp_path / f"{name}~").read_bytes() == KRA.read_bytes()


def garble(data):
    return data[:len(data) // 2] + bytes(50 * [85]) + data[len(data) // 2 + 50:]


@pytest.mark.parametrize("spoil", [lambda data: data[:500], garble], ids=["cut", "garbled"])
@pytest.mark.parametrize("name", ["shot.pegbar", "shot.kra"])
def test_a_damaged_file_does_not_take_the_place_of_its_backup(tmp_path, name, spoil):
    path, backup = tmp_path / name, tmp_path / f"{name}~"
    for _ in range(2):
        cli("convert", DEMO, path)
    whole, damaged = backup.read_bytes(), spoil(path.read_bytes())
    path.write_bytes(damaged)
    cli("convert", backup, path)
    assert backup.read_bytes() == whole and (tmp_path / f"{name}.damaged~").read_bytes() == damaged

    mended = path.read_bytes()
    cli("convert", KRA, path)
    assert backup.read_bytes() == mended


def test_a_krita_file_of_ours_that_is_cut_in_its_pixels_keeps_its_timing(tmp_path):
    cli("convert", KRA, tmp_path / "ours.kra")
    last = zipfile.ZipFile(tmp_path / "ours.kra").infolist()[-1]
    (tmp_path / "cut.kra").write_bytes((tmp_path / "ours.kra").read_bytes()[:last.header_offset + 200])
    salvage(tmp_path / "cut.kra", tmp_path / "rest.pegbar")
    whole, rest = info(tmp_path / "ours.kra"), info(tmp_path / "rest.pegbar")
    assert [whole[fact] for fact in ("width", "fps")] == [rest[fact] for fact in ("width", "fps")]
    assert [layer["name"] for layer in rest["layers"]] == [layer["name"] for layer in whole["layers"]]
    assert count_drawings(tmp_path / "rest.pegbar") == count_drawings(tmp_path / "ours.kra")


def test_drawings_are_rescued_when_all_the_xml_is_lost(tmp_path):
    salvage(without(KRA, tmp_path / "bare.kra", ".xml"), tmp_path / "rest.pegbar")
    assert count_drawings(tmp_path / "rest.pegbar") == count_drawings(KRA)


def test_a_krita_file_with_only_its_first_part_is_called_damaged(tmp_path):
    stub = rezip(KRA, tmp_path / "stub.kra", lambda name, data: (name, data) if name == "mimetype" else None)
    assert "so damaged" in cli("info", stub, "--salvage", status=1).stderr


def test_a_journal_of_each_version_opens_whole(tmp_path):
    assert info(DATA / "version-1.journal") == {**info(DATA / "version-2.pegbar"), "format": "journal"}
    assert_same_frames(DATA / "version-1.journal", DATA / "version-2.pegbar", tmp_path)


@pytest.mark.parametrize("part", ["tiles/0.pack", "tiles/index"])
def test_a_bad_sector_on_a_header_costs_only_what_it_covers(tmp_path, part):
    data, start = bytearray(DEMO.read_bytes()), zipfile.ZipFile(DEMO).getinfo(part).header_offset
    data[start:start + 100] = bytes(100)
    (tmp_path / "bad.pegbar").write_bytes(data)
    assert "all its pixels" not in salvage(tmp_path / "bad.pegbar", tmp_path / "rest.pegbar")
    assert (tmp_path / "rest.pegbar").stat().st_size > len(data) * 0.98


def test_an_error_names_the_backup(tmp_path):
    (tmp_path / "shot.pegbar").touch()
    shutil.copy(DEMO, tmp_path / "shot.pegbar~")
    assert "shot.pegbar~" in cli("info", tmp_path / "shot.pegbar", status=1).stderr
