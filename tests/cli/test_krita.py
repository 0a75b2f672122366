"""Krita files look as they do in Krita."""
import io
import zipfile

import numpy as np
import pytest
from krita_files import difference, linear_profile, patch, replace_in, rezip, write_kra
from make_kra import curve
from PIL import Image, ImageCms
from programs import DATA, cli, decode, info, render, rgba, sheet

KRITA = DATA / "krita"
HOLDS = KRITA / "holds.kra"
RED, BLUE = patch((0, 0, 255, 255)), patch((255, 0, 0, 255))


def assert_same_frames(a, b):
    assert a.keys() == b.keys() and all((a[frame] == b[frame]).all() for frame in a)


@pytest.mark.parametrize("route", ["direct", "saved", "written"])
@pytest.mark.parametrize("name", sorted(path.stem for path in KRITA.glob("*.frames")))
def test_frames_match_kritas(name, route, tmp_path):
    source = KRITA / f"{name}.kra"
    assert info(source)["warnings"] == []
    if route != "direct":
        cli("convert", source, tmp_path / "saved.pegbar")
        source = tmp_path / "saved.pegbar"
    if route == "written":
        assert cli("convert", source, tmp_path / "written.kra").stderr == ""
        assert info(tmp_path / "written.kra") == info(KRITA / f"{name}.kra")
        source = tmp_path / "written.kra"
    ours = render(source, tmp_path)
    theirs = {int(path.stem): rgba(path) for path in (KRITA / f"{name}.frames").iterdir()}
    assert ours.keys() == theirs.keys()
    for frame in theirs:
        off = difference(ours[frame], theirs[frame])
        assert off.max() <= (6 if name.startswith("blend") else 3) and off.mean() < 0.6, frame


@pytest.mark.parametrize("kind, attributes, why", [
    ("colorizemask", {}, "colorize masks"), ("selectionmask", {}, "saved selections"),
    ("generatorlayer", {"generatorname": "screentone"}, "“screentone”"), ("newlayer", {}, "“newlayer”"),
    ("clonelayer", {"clonefromuuid": "{9}"}, "is missing")])
def test_what_is_left_out_is_named(kind, attributes, why, tmp_path):
    def build(kra):
        node = kra.node(kind, "odd", kra.new_file(), **attributes)
        return [kra.paint("cel", RED, masks=[node])] if kind.endswith("mask") else [kra.paint("cel", RED), node]
    source = write_kra(tmp_path / "a.kra", build)
    warning, = info(source)["warnings"]
    assert "“odd” was left out" in warning and why in warning
    assert warning in cli("render", source, "-o", tmp_path / "#.png").stderr


def test_writing_keeps_the_depth_and_the_profile(tmp_path):
    pixels = patch((0, 300, 65535, 65535), np.uint16)
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("deep", pixels)], space="RGBA16",
                       icc=linear_profile())
    cli("convert", source, tmp_path / "a.pegbar")
    cli("convert", tmp_path / "a.pegbar", tmp_path / "b.kra")
    with zipfile.ZipFile(tmp_path / "b.kra") as written:
        assert written.namelist()[0] == "mimetype" and b'colorspacename="RGBA16"' in written.read("maindoc.xml")
        assert written.read("shot/annotations/icc") == linear_profile()


def test_writing_lists_what_krita_lacks(tmp_path):
    notes = cli("convert", DATA / "version-2.pegbar", tmp_path / "a.kra", "--fps", "23.976").stderr
    assert all(word in notes for word in ("a.kra: warning", "markers", "cross-fades", "not 23.976"))


def test_unknown_settings_warn(tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [
        kra.paint("odd &lt;mode&gt; %s", RED, compositeop="heat"), kra.paint("styled", RED, layerstyle="{1}"),
        kra.paint("print", RED, colorspacename="CMYK"), kra.paint("keyed", RED, curve("spin", [(0, 1, "linear")]))])
    warnings = "\n".join(info(source)["warnings"])
    assert all(word in warnings for word in ("“odd <mode> %s”", "heat", "“styled”", "“print”", "CMYK", "spin"))


def test_keys_blanks_and_clones(tmp_path):
    keys = [(2, RED, 0, 0), (3, patch((0, 0, 0, 0)), 0, 0), (5, 2, 9, 9), (-4, BLUE, 0, 0)]
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("cel", keys)])
    assert sheet(source) == {0: "2", 2: "1", 3: None, 5: "1"}


def test_a_mask_faded_right_out_still_masks(tmp_path):
    fade = curve("opacity", [(0, 100, "linear"), (2, 0, "linear")])
    source = write_kra(tmp_path / "a.kra", lambda kra: [
        kra.paint("cel", RED), kra.paint("mask", BLUE, fade, compositeop="destination-in")])
    assert [frame[0, 0, 3] for frame in render(source, tmp_path).values()] == [255, 128, 0, 0]


def test_krita_4_counts_opacity_to_255(tmp_path):
    fade = curve("opacity", [(0, 255, "linear"), (2, 51, "linear")])
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("cel", RED, fade)])
    old = replace_in(source, tmp_path / "b.kra", "maindoc.xml", b"<DOC ", b'<DOC kritaVersion="4.4.8" ')
    assert [frame[0, 0, 3] for frame in render(old, tmp_path).values()] == [255, 153, 51, 51]


@pytest.mark.parametrize("space, pixels, expected", [
    ("RGBA16", patch((0, 32896, 65535, 65535), np.uint16), (255, 128, 0, 255)),
    ("GRAYA", patch((77, 200)), (77, 77, 77, 200)),
    ("GRAYAU16", patch((77 * 257, 65535), np.uint16), (77, 77, 77, 255)),
    ("RGBAF16", patch((3, 0.25, -1, 1), np.float16), (255, 64, 0, 255)),
    ("RGBAF32", patch((1, 0.25, np.nan, 1), np.float32), (255, 64, 0, 255))])
def test_a_layer_of_another_depth(space, pixels, expected, tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("deep", pixels, colorspacename=space)])
    assert tuple(render(source, tmp_path)[0][5, 5]) == expected


def test_a_linear_layer_is_converted_to_the_images_profile(tmp_path):
    pixels = patch((0, 32896, 65535, 65535), np.uint16)
    source = write_kra(tmp_path / "a.kra",
                       lambda kra: [kra.paint("deep", pixels, colorspacename="RGBA16", icc=linear_profile())])
    assert tuple(render(source, tmp_path)[0][5, 5]) == (255, 188, 0, 255)


def test_a_linear_image_keeps_its_profile(tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("grey", patch((128, 128, 128, 255)))],
                       icc=linear_profile())
    cli("convert", source, tmp_path / "a.pegbar")
    cli("render", tmp_path / "a.pegbar", "-o", tmp_path / "a.mp4")
    assert tuple(render(tmp_path / "a.pegbar", tmp_path)[0][5, 5]) == (128, 128, 128, 255)
    with Image.open(tmp_path / "0000.png") as picture:
        shown = ImageCms.profileToProfile(picture, io.BytesIO(picture.info["icc_profile"]),
                                          ImageCms.createProfile("sRGB"))
    assert abs(shown.getpixel((5, 5))[0] - 188) <= 1
    assert np.abs(decode(tmp_path / "a.mp4")[0, 5, 5] - 188).max() <= 2


@pytest.mark.parametrize("change", [
    lambda name, data: (name, b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") if name.endswith(".xml") else data),
    lambda name, data: (name.replace("shot/", "Scène 1/"), data),
    lambda name, data: (name.replace("/", "\\"), data),
    lambda name, data: None if name == "mimetype" else (name, data),
], ids=["bom-and-crlf", "other-folder", "backslashes", "no-mimetype"])
def test_files_as_people_save_them(change, tmp_path):
    changed = rezip(HOLDS, tmp_path / "Ünï code %s.ZIP", change)
    assert_same_frames(render(changed, tmp_path / "a"), render(HOLDS, tmp_path / "b"))


@pytest.mark.parametrize("entry, old, new, cause", [
    ("maindoc.xml", b"</IMAGE>", b"", "not valid XML"),
    ("maindoc.xml", b'width="64"', b'width="900000"', "limit"),
    ("maindoc.xml", b'width="64"', b'width="wide"', "“wide”"),
    ("maindoc.xml", b'to="3"', b'to="2000000000"', "limit"),
    ("maindoc.xml", b'value="24"', b'value="0"', "limit"),
    ("maindoc.xml", b"<!DOCTYPE DOC>", b'<!DOCTYPE DOC [<!ENTITY a "b">]>', "entities"),
    ("keyframes.xml", b"layer1.f1", b"layer9", "Layer “cel”: The part “shot/layers/layer9” is missing"),
    ("layer1.f1", b"DATA 1", b"DATA 2", "Layer “cel”: Its pixels are damaged"),
    ("layer1.f1", b"DATA 1", b"DATA 90000000", "limit"),
    ("layer1.f1", b"PIXELSIZE 4", b"PIXELSIZE 8", "Layer “cel”: Its pixels are damaged"),
    ("layer1.f1", b"\n\x01\x00\xff", b"\n\x01\xff\xff", "Layer “cel”: The compressed pixels are damaged")])
def test_bad_files_are_refused_with_the_cause(entry, old, new, cause, tmp_path):
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("cel", [(0, RED, 0, 0), (1, BLUE, 0, 0)])])
    bad = replace_in(source, tmp_path / "bad.kra", entry, old, new)
    message = cli("convert", bad, tmp_path / "out.pegbar", status=1).stderr
    assert "bad.kra" in message and cause in message
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.kra", "bad.kra"]


def test_groups_past_the_limit(tmp_path):
    def nested(kra):
        layer = kra.paint("cel", RED)
        for _ in range(65):
            layer = kra.node("grouplayer", "g", kra.new_file(), layers=[layer])
        return [layer]
    assert "at most 64 deep" in cli("info", write_kra(tmp_path / "a.kra", nested), status=1).stderr


def test_a_documents_palettes_come_with_it(tmp_path):
    source = rezip(HOLDS, tmp_path / "a.kra")
    kpl = io.BytesIO()
    with zipfile.ZipFile(kpl, "w") as palette:
        palette.writestr("colorset.xml", '<ColorSet><ColorSetEntry name="Fur"><sRGB r="1" g="0.6" b="0"/>'
                                         '</ColorSetEntry></ColorSet>')
    with zipfile.ZipFile(source, "a") as kra:
        folder = next(name for name in kra.namelist() if "/layers/" in name).split("/layers/")[0]
        kra.writestr(f"{folder}/palettes/fox.kpl", kpl.getvalue())
        kra.writestr(f"{folder}/palettes/cut.kpl", kpl.getvalue()[:40])
        kra.writestr(f"{folder}/palettes/sky.gpl", "GIMP Palette\n0 0 255 Sky\n0 0\n")
    found = info(source)
    assert found["palette"] == [{"name": "Fur", "colour": "#ff9900"}, {"name": "Sky", "colour": "#0000ff"}]
    cut, sky = found["warnings"]
    assert "“cut.kpl” was left out" in cut and "“sky.gpl”: Line 3" in sky
