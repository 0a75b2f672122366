"""File layers through the command line: picture formats, scaling, and links that survive a move."""
import os
import shutil
import zipfile
from xml.sax.saxutils import escape

import numpy as np
import pytest
from krita_files import linear_profile, write_kra
from PIL import Image, ImageOps
from programs import cli, info, render

WIDTH, HEIGHT = 100, 70


def linking(path, source, size=(WIDTH, WIDTH), **attributes):
    """A Krita file of one frame that shows the file source."""
    attributes = {"source": escape(source), "scalingmethod": 0, **attributes}
    return write_kra(path, lambda kra: [kra.node("filelayer", "plate", "layer1", **attributes)], 1, size)


def ramps():
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    return Image.fromarray(np.dstack([2 * x + 20, 3 * y + 20, 220 - x - y, 255 - x]).astype(np.uint8))


def shown(folder, name, **attributes):
    return render(linking(folder / "shot.kra", name, **attributes), folder / "out")[0]


def difference(frame, picture):
    expected = np.asarray(picture.convert("RGBA")).astype(int)
    assert not frame[picture.height:, :, 3].any() and not frame[:, picture.width:, 3].any()
    return np.abs(frame[:picture.height, :picture.width] - expected).max()


@pytest.mark.parametrize("name, mode, tolerance", [
    *((f"a.{extension}", mode, 0) for extension in ("png", "tif") for mode in ("RGBA", "RGB", "P", "L", "LA", "1")),
    ("a.webp", "RGBA", 0), ("a.bmp", "RGB", 0), ("a.gif", "P", 0), ("a.tga", "RGBA", 0),
    ("a.jpg", "RGB", 4), ("a.jpg", "L", 1), ("a.jpg", "CMYK", 4), ("lossy.webp", "RGB", 4),
])
def test_formats(tmp_path, name, mode, tolerance):
    picture = ramps() if "A" in mode else ramps().convert("RGB")
    picture.convert(mode).save(tmp_path / name, **({"lossless": True} if name == "a.webp" else {}))
    assert difference(shown(tmp_path, name), Image.open(tmp_path / name)) <= tolerance


def test_krita_document(tmp_path):
    ramps().save(tmp_path / "a.png")
    cli("convert", linking(tmp_path / "inner.kra", "a.png"), tmp_path / "plate.kra")
    assert difference(shown(tmp_path, "plate.kra")[:HEIGHT], ramps()) == 0


def test_depth_and_profile(tmp_path):
    Image.fromarray(np.full((4, 4), 128 * 257, np.uint16)).save(tmp_path / "deep.png")
    assert shown(tmp_path, "deep.png")[0, 0].tolist() == [128, 128, 128, 255]
    for name in "a.png", "a.jpg", "a.tif", "a.webp":
        Image.new("RGB", (16, 16), (128,) * 3).save(tmp_path / name, icc_profile=linear_profile())
        assert np.abs(shown(tmp_path, name)[0, 0, :3] - 188).max() <= 2, name


@pytest.mark.parametrize("name, orientation", [
    *(("a.png", number) for number in range(2, 9)), ("a.jpg", 6), ("a.webp", 8), ("a.tif", 3)])
def test_orientation(tmp_path, name, orientation):
    picture = ramps().convert("RGB")
    picture.getexif()[0x0112] = orientation
    picture.save(tmp_path / name, exif=picture.getexif(), progressive=True, lossless=True)
    assert difference(shown(tmp_path, name), ImageOps.exif_transpose(picture)) <= 10


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.tif"])
def test_scaling(tmp_path, name):
    Image.new("RGB", (40, 20), "red").save(tmp_path / name, dpi=(144, 144))
    for method, width in enumerate((40, 100, 20)):
        alpha = shown(tmp_path, name, scalingmethod=method, y=7)[:, :, 3]
        assert alpha[7:7 + width // 2, :width].min() == 255 and alpha.sum() == 255 * width * width // 2


def test_links_survive_moving(tmp_path):
    name = "a & <b> %d #é.png"
    (tmp_path / "project/plates").mkdir(parents=True)
    Image.new("RGB", (9, 9), "red").save(tmp_path / "project/plates" / name)
    cli("convert", linking(tmp_path / "project/shot.kra", f"plates/{name}"), tmp_path / "project/shots/a.pegbar")
    assert info(tmp_path / "project/shots/a.pegbar")["layers"][0]["files"] == {
        name: str(tmp_path / "project/plates" / name)}

    def colour(path):
        return render(path, tmp_path / "out")[0][0, 0].tolist()

    shutil.copy(tmp_path / "project/shots/a.pegbar", tmp_path / "alone.pegbar")
    shutil.copytree(tmp_path / "project", tmp_path / "copy")
    Image.new("RGB", (9, 9), "blue").save(tmp_path / "copy/plates" / name)
    assert colour(tmp_path / "alone.pegbar") == [255, 0, 0, 255]
    assert colour(tmp_path / "copy/shots/a.pegbar") == [0, 0, 255, 255]

    cli("convert", tmp_path / "copy/shots/a.pegbar", tmp_path / "copy/back.kra")
    assert b'source="plates/a &amp;' in zipfile.ZipFile(tmp_path / "copy/back.kra").read("maindoc.xml")
    assert colour(tmp_path / "copy/back.kra") == [0, 0, 255, 255]


def cut_short(path):
    ramps().convert("RGB").save(path)
    path.write_bytes(path.read_bytes()[:path.stat().st_size * 3 // 4])


@pytest.mark.parametrize("name, make, cause", [
    ("gone.png", lambda path: None, "No such file"),
    ("folder.png", os.mkdir, "folder or a device"),
    ("pipe.png", os.mkfifo, "folder or a device"),
    ("empty.png", lambda path: path.touch(), "not a PNG"),
    ("text.png", lambda path: path.write_text("ffconcat version 1.0\nfile a.png\n"), "not a PNG"),
    ("bare.kra", lambda path: linking(path, "a.png"), "no merged picture"),
    ("%d.png", lambda path: ramps().save(path.with_name("1.png")), "No such file"),
    *((f"cut.{extension}", cut_short, "damaged") for extension in ("png", "jpg", "tif", "webp")),
])
def test_unreadable_file_is_named(tmp_path, name, make, cause):
    make(tmp_path / name)
    cli("convert", linking(tmp_path / "shot.kra", name), tmp_path / "shot.pegbar")
    for command in ("render", tmp_path / "shot.pegbar", "-o", tmp_path / "#.png"), \
            ("convert", tmp_path / "shot.pegbar", tmp_path / "back.kra"):
        message = cli(*command, status=1, timeout=60).stderr
        assert str(tmp_path / name) in message and cause in message
    assert not (tmp_path / "0.png").exists() and not (tmp_path / "back.kra").exists()
