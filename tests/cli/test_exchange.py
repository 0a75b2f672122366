"""OCA, XDTS and OpenRaster, read and written."""
import codecs
import io
import json
import shutil
import xml.etree.ElementTree as ElementTree
import zipfile

import numpy as np
import pytest
from exchange_files import (BLUE, CLEAR, GREEN, HEADING, RED, oca_frame, oca_layer, picture, write_oca, write_ora,
                            write_xdts)
from PIL import Image
from programs import DATA, cli, info, render, sheet

AWKWARD = ["a/b", "A/B", "..", "線 <&>\"", "same", "same", "nul", "x" * 300]


def colours(path, folder, x=4, y=3):
    return [tuple(frame[y, x]) for frame in render(path, folder).values()]


def apart(a, b):
    """The mean difference of the premultiplied channels, out of 255."""
    colour = (a[..., :3] * a[..., 3:] - b[..., :3] * b[..., 3:]) / 255
    return np.abs(np.dstack([colour, a[..., 3] - b[..., 3]])).mean()


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def names(layers):
    return [layer["name"] for layer in layers]


@pytest.fixture
def source(tmp_path):
    """An OCA of red, green, a blank and red again."""
    folder = tmp_path / "source/in.oca"
    picture(folder / "Ink/1.png", RED)
    picture(folder / "Ink/2.png", GREEN)
    write_oca(folder, oca_layer("Ink", oca_frame(0, 2, "Ink/1.png"), oca_frame(2, 1, "Ink/2.png"), oca_frame(3, 1, ""),
                                oca_frame(4, 2, "Ink/1.png")))
    return folder


@pytest.mark.parametrize("extension", ["oca", "xdts", "ora"])
def test_a_shot_of_every_kind_looks_the_same(tmp_path, extension):
    shot, target = DATA / "version-4.pegbar", tmp_path / f"out/shot.{extension}"
    notes = cli("convert", shot, target, "--frame", 4).stderr
    assert "camera is baked" in notes and "“Adjust HSL 1” is merged" in notes
    before, after = render(shot, tmp_path / "before"), render(target, tmp_path / "after")
    if extension == "ora":
        before = {0: before[4]}
    assert before.keys() == after.keys() and all(apart(before[frame], after[frame]) < 0.1 for frame in before)
    if extension != "xdts":
        _, hidden = info(target)["layers"]
        assert not hidden["visible"] and "Vector Layer 1" in names(hidden["layers"])


@pytest.mark.parametrize("name", ["groups", "clones-offsets", "opacity-curves", "transparency-mask", "holds"])
@pytest.mark.parametrize("extension", ["oca", "xdts"])
def test_krita_shots_look_the_same(tmp_path, name, extension):
    shot, target = DATA / f"krita/{name}.kra", tmp_path / f"shot.{extension}"
    cli("convert", shot, target)
    after = render(target, tmp_path / "after")
    assert all(apart(pixels, after[frame]) < 0.5 for frame, pixels in render(shot, tmp_path / "before").items())


def test_an_oca_is_written_as_the_format_says(source, tmp_path):
    assert cli("convert", source, f"{tmp_path}/Shot.oca/", "--fps", "23.976").stderr == ""
    root = json.loads((tmp_path / "Shot.oca/Shot.oca").read_bytes().decode("ascii"))
    layer, = root["layers"]
    assert (root["name"], root["startTime"], root["endTime"], layer["position"]) == ("Shot", 0, 6, [4, 3])
    assert [(each["name"], each["frameNumber"], each["duration"], each["fileName"]) for each in layer["frames"]] == [
        ("1", 0, 2, "Ink/Ink_00000.png"), ("2", 2, 1, "Ink/Ink_00002.png"), ("_blank", 3, 1, ""),
        ("1", 4, 2, "Ink/Ink_00000.png")]
    assert Image.open(tmp_path / "Shot.oca/Ink/Ink_00002.png").size == (8, 6)
    for opened in (tmp_path / "Shot.oca", tmp_path / "Shot.oca/Shot.oca"):
        assert sheet(opened) == {0: "1", 2: "2", 3: None, 4: "1"} and info(opened)["fps"] == [24000, 1001]


def test_an_xdts_is_written_as_opentoonz_reads_it(source, tmp_path):
    assert "set 12 fps" in cli("convert", source, tmp_path / "slow/cut.xdts", "--fps", 12).stderr
    assert cli("convert", source, tmp_path / "cut.xdts").stderr == ""
    heading, text = (tmp_path / "cut.xdts").read_text().split("\n", 1)
    table, = json.loads(text)["timeTables"]
    assert (heading, table["duration"], table["timeTableHeaders"][0]["names"]) == (HEADING, 6, ["Ink"])
    assert [(entry["frame"], *entry["data"][0]["values"]) for entry in table["fields"][0]["tracks"][0]["frames"]] == [
        (0, "1"), (2, "2"), (3, "SYMBOL_NULL_CELL"), (4, "1")]
    assert sorted(path.name for path in (tmp_path / "Ink").iterdir()) == ["Ink_0001.png", "Ink_0002.png"]


def test_an_openraster_file_is_written_as_the_format_says(source, tmp_path):
    assert "Only frame 2" in cli("convert", source, tmp_path / "a.ora", "--frame", 2).stderr
    with zipfile.ZipFile(tmp_path / "a.ora") as archive:
        first = archive.infolist()[0]
        assert (first.filename, first.compress_type, archive.read(first)) == ("mimetype", 0, b"image/openraster")
        layer, = ElementTree.fromstring(archive.read("stack.xml")).find("stack")
        for name in (layer.get("src"), "mergedimage.png", "Thumbnails/thumbnail.png"):
            assert Image.open(io.BytesIO(archive.read(name))).convert("RGBA").getcolors() == [(48, GREEN)]
    cli("convert", source, tmp_path / "a.ora", "--frame", "last", status=2)


@pytest.mark.parametrize("extension", ["oca", "xdts", "ora"])
def test_names_stay_text(tmp_path, extension):
    for number in range(len(AWKWARD)):
        picture(tmp_path / f"in.oca/{number}.png", (30 * number, 0, 0, 255), (1, 6))
    write_oca(tmp_path / "in.oca", *(oca_layer(name, oca_frame(0, 6, f"{number}.png", "..", position=[number + 0.5, 3]))
                                     for number, name in enumerate(AWKWARD)))
    target = tmp_path / f"out/shot.{extension}"
    cli("convert", tmp_path / "in.oca", target)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.oca", "out"]
    written = [str(path).casefold() for path in contents(tmp_path / "out")]
    assert len(set(written)) == len(written)
    assert list(render(target, tmp_path / "frames")[0][0, :, 0]) == [30 * number for number in range(8)]
    assert names(info(target)["layers"])[::-1] == {
        "ora": AWKWARD, "oca": ["a/b", "A/B (2)", "..", "線 <&>\"", "same", "same (2)", "nul", "x" * 300],
        "xdts": ["a_b", "A_B (2)", "__", "線 _&__", "same", "same (2)", "nul_", "x" * 100]}[extension]


@pytest.mark.parametrize("name, cel", [("a.oca", "a.oca/Ink/Ink_00002.png"), ("a.xdts", "Ink/Ink_0002.png")])
@pytest.mark.parametrize("repainted", [False, True])
def test_writing_again_removes_only_our_own_files(source, tmp_path, name, cel, repainted):
    target, cel = tmp_path / "out" / name, tmp_path / "out" / cel
    cli("convert", source, target)
    (cel.parent / "notes.txt").write_text("mine")
    if repainted:
        picture(cel, BLUE)
    write_oca(source, oca_layer("Ink", oca_frame(0, 6, "Ink/1.png")))
    assert cli("convert", source, target).stderr == ""
    assert cel.exists() == repainted and (cel.parent / "notes.txt").exists() and sheet(target) == {0: "1"}


def test_two_sheets_in_one_folder_keep_their_own_cels(source, tmp_path):
    cli("convert", source, tmp_path / "one.xdts")
    picture(source / "Ink/1.png", BLUE)
    for _ in range(2):
        assert "“Ink” is written as “Ink (2)”" in cli("convert", source, tmp_path / "two.xdts").stderr
    assert (colours(tmp_path / "one.xdts", tmp_path / "a")[0], colours(tmp_path / "two.xdts", tmp_path / "b")[0]) == (
        RED, BLUE)


@pytest.mark.parametrize("name", ["a.oca", "a.xdts", "a.ora"])
def test_a_damaged_picture_leaves_the_earlier_result(source, tmp_path, name):
    cli("convert", source, tmp_path / "out" / name)
    before = contents(tmp_path / "out")
    picture(source / "Ink/1.png", BLUE)
    (source / "Ink/2.png").write_bytes((source / "Ink/2.png").read_bytes()[:50])
    assert "Ink/2.png: The picture is damaged" in cli("convert", source, tmp_path / "out" / name, "--frame", 2,
                                                      status=1).stderr
    assert contents(tmp_path / "out") == before


def test_a_failure_while_replacing_puts_everything_back(source, tmp_path):
    cli("convert", source, tmp_path / "a.oca")
    (tmp_path / "a.oca/Ink/Ink_00002.png").unlink()
    (tmp_path / "a.oca/Ink/Ink_00002.png").mkdir()
    before = contents(tmp_path / "a.oca")
    picture(source / "Ink/1.png", BLUE)
    assert "Ink_00002.png" in cli("convert", source, tmp_path / "a.oca", status=1).stderr
    assert contents(tmp_path / "a.oca") == before


def test_an_oca_can_replace_itself(source, tmp_path):
    cli("convert", source, source / "in.oca")
    assert colours(source, tmp_path / "frames") == [RED, RED, GREEN, CLEAR, RED, RED]


def test_an_oca_from_windows(source, tmp_path):
    text = (source / "in.oca").read_text().replace("Ink/1.png", "ink\\\\1.PNG", 1).replace("\n", "\r\n")
    (source / "in.oca").unlink()
    (source / "Other.JSON").write_bytes(codecs.BOM_UTF8 + text.encode())
    assert sheet(source) == {0: "1", 2: "2", 3: None, 4: "1"} and info(source)["warnings"] == []
    assert colours(source / "Other.JSON", tmp_path / "frames")[0] == RED


def test_oca_places_opacity_and_gaps(source, tmp_path):
    picture(source / "dot.png", BLUE, (2, 2))
    dot = oca_layer("Dot", oca_frame(3, 1, "dot.png", position=[7, 5], opacity=0.5),
                    oca_frame(1, 1, "dot.png", position=[1, 1]), position=[7, 5], width=2, height=2)
    write_oca(source, {"name": "Group", "type": "grouplayer", "passThrough": True, "childLayers": [dot]},
              oca_layer("Guide", oca_frame(0, 6, "Ink/1.png"), reference=True, blendingMode="allanon"),
              {"name": "Noise", "type": "filterlayer"}, backgroundColor=[1, 1, 1, 1])
    white, frames = (255,) * 4, render(source, tmp_path / "frames")
    assert [tuple(frame[0, 0]) for frame in frames.values()] == [white, BLUE] + [white] * 4
    assert np.abs(frames[3][5, 7] - (128, 128, 255, 255)).max() <= 1 and tuple(frames[4][5, 7]) == white
    assert all(word in " ".join(info(source)["warnings"]) for word in ("“Guide” is only", "allanon", "“Noise” is left"))


def test_kritas_inclusive_end(source):
    write_oca(source, oca_layer("Ink", oca_frame(0, 6, "Ink/1.png"), oca_frame(6, 0, "Ink/2.png")))
    assert (info(source)["last_frame"], sheet(source)) == (6, {0: "1", 6: "2"})
    write_oca(source, oca_layer("Ink", oca_frame(0, 6, "Ink/1.png")))
    assert info(source)["last_frame"] == 5
    (source / "in_meta.json").write_text('{"originApp": "Krita"}')
    assert (info(source)["last_frame"], sheet(source)) == (6, {0: "1"})


def test_missing_and_unreadable_pictures_are_named_empty_drawings(source, tmp_path):
    (source / "Ink/1.png").unlink()
    (source / "Ink/2.png").write_text("not a picture")
    assert sheet(source) == {0: "1", 2: "2", 3: None, 4: "1"} and set(colours(source, tmp_path / "frames")) == {CLEAR}
    assert all(any(name in line for line in info(source)["warnings"]) for name in ("Ink/1.png", "Ink/2.png"))


@pytest.mark.parametrize("name", ["../outside.png", "Ink\\..\\..\\outside.png", "ABSOLUTE", "link.png", "C:\\a.png"])
def test_paths_that_leave_the_folder_are_refused(source, name):
    picture(source.parent / "outside.png", BLUE)
    (source / "link.png").symlink_to("../outside.png")
    write_oca(source, oca_layer("Ink", oca_frame(0, 6, name.replace("ABSOLUTE", f"{source.parent}/outside.png"))))
    assert "lies outside" in cli("info", source, status=1).stderr


@pytest.mark.parametrize("change, cause", [
    (lambda text: text[:200], "cut short, on line"),
    (lambda text: text.replace('"width": 8', '"width": 99999'), "from 1 to 16384"),
    (lambda text: text.replace('"width": 8,', ""), "needs a “width”"),
    (lambda text: text.replace('"frameNumber": 2', '"frameNumber": "two"'), "The layer “Ink”: “frameNumber”"),
    (lambda text: text.replace('"frameRate": 24', '"frameRate": 0'), "“frameRate” is 0"),
    (lambda text: text.replace('"layers": [', '"layers": ' + "[" * 100000), "nested more than")])
def test_a_bad_oca_is_named_with_the_cause(source, change, cause):
    (source / "in.oca").write_text(change((source / "in.oca").read_text()))
    message = cli("info", source, status=1).stderr
    assert "in.oca" in message and cause in message


@pytest.mark.parametrize("layout", ["A/A_000{}.png", "A/A000{}.tga", "a/000{}.PNG", "A/{}.tif", "A_000{}.png",
                                    "A.000{}.png", "A{}.png", "A/c012_A_00{}.png", "cut/A/A_000{}.png"])
def test_xdts_cels_in_every_layout(tmp_path, layout):
    for number, colour in ((1, RED), (2, GREEN)):
        picture(tmp_path / layout.format(number), colour)
    picture(tmp_path / "AB_0001.png", BLUE)
    path = write_xdts(tmp_path / "cut.xdts", [("A", [(0, "1"), (1, "2"), (2, "A1")])], 3)
    assert colours(path, tmp_path / "frames") == [RED, GREEN, RED] and info(path)["warnings"] == []
    assert sheet(path) == {0: "1", 1: "2", 2: "1"}


def test_an_xdts_from_clip_studio(tmp_path):
    picture(tmp_path / "BG.png", BLUE)
    picture(tmp_path / "A/A_0012a.png", RED, (2, 2))
    entries = [(120, "SYMBOL_NULL_CELL"), (4, "7"), (-1, "12a"), (-3, "9"), (1, "SYMBOL_HYPHEN"), (2, "SYMBOL_TICK_1")]
    path = write_xdts(tmp_path / "cut.xdts", [("BG", [(0, "1")]), ("A", entries), ("A", [])],
                      fields=[{"fieldId": 5, "tracks": [{"trackNo": 0, "frames": []}]}])
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    facts = info(path)
    assert (names(facts["layers"]), facts["width"], facts["last_frame"]) == (["A", "A", "BG"], 8, 5)
    assert sheet(path, 1) == {0: "12a", 4: "7", 120: None}
    assert colours(path, tmp_path / "frames") == [RED] * 4 + [BLUE] * 2
    assert all(word in " ".join(facts["warnings"]) for word in ("camera", "in-between", "“A” is missing"))


def test_fps_gives_an_xdts_its_rate_and_keeps_its_frames(tmp_path):
    picture(tmp_path / "A/1.png", RED)
    path = write_xdts(tmp_path / "cut.xdts", [("A", [(0, "1"), (3, "SYMBOL_NULL_CELL")])])
    cli("convert", path, tmp_path / "a.pegbar", "--fps", 12)
    shutil.rmtree(tmp_path / "A")
    facts = info(tmp_path / "a.pegbar")
    assert (facts["fps"], facts["last_frame"], sheet(tmp_path / "a.pegbar")) == ([12, 1], 5, {0: "1", 3: None})
    assert colours(tmp_path / "a.pegbar", tmp_path / "frames")[2] == RED


def test_an_openraster_file_from_elsewhere(tmp_path):
    path = write_ora(tmp_path / "a.ora", """
        <layer name="Off" src="data/g.png" visibility="hidden" composite-op="svg:dst-atop"/><text name="Title"/>
        <stack name="Through" x="50"><layer name="Dot" src="data\\G.PNG" x="-1" y="4" composite-op="svg:plus"/></stack>
        <stack name="Apart" isolation="isolate"><layer src="data/g.png" composite-op="svg:src-atop"/></stack>
        <layer name="Gone" src="data/none.png"/><layer name="Red" src="/data/r.png"/>""",
                     {"data/r.png": (RED, (8, 6)), "data/g.png": (GREEN, (2, 2))})
    frame, facts = render(path, tmp_path / "frames")[0], info(path)
    assert [tuple(frame[y, x]) for x, y in ((0, 0), (0, 5), (1, 5))] == [RED, (255, 255, 0, 255), RED]
    assert names(facts["layers"]) == ["Off", "Through", "Apart", "Gone", "Red"]
    assert all(word in " ".join(facts["warnings"]) for word in ("dst-atop", "“Title”", "data/none.png"))


@pytest.mark.parametrize("stack, cause", [('<layer src="../a.png"/>', "lies outside"), ("<layer", "not valid XML"),
                                          ('<layer src="a.png" opacity="half"/>', "opacity"),
                                          ("<stack>" * 70 + "</stack>" * 70, "64 deep")])
def test_a_bad_openraster_file_is_named_with_the_cause(tmp_path, stack, cause):
    message = cli("info", write_ora(tmp_path / "a.ora", stack, {}), status=1).stderr
    assert "a.ora" in message and cause in message


def test_an_svg_layer_stays_editable(source, tmp_path):
    (source / "box.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="6">'
                                    '<rect width="8" height="6" fill="blue"/></svg>')
    write_oca(source, oca_layer("Box", oca_frame(0, 6, "box.svg"), type="vectorlayer", animated=False))
    assert info(source)["layers"][0]["kind"] == "vector" and colours(source, tmp_path / "frames")[0] == BLUE


def test_an_exported_reference_is_baked(tmp_path):
    for number, colour in enumerate((RED, GREEN, BLUE)):
        picture(tmp_path / f"plates/plate{number}.png", colour)
    assert "baked into drawings" in cli("convert", tmp_path / "plates", tmp_path / "a.oca").stderr
    assert colours(tmp_path / "a.oca", tmp_path / "frames") == [RED, GREEN, BLUE]


def test_render_points_to_convert(source, tmp_path):
    assert "“convert”" in cli("render", source, "-o", tmp_path / "a.oca", status=2).stderr
