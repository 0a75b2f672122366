"""pegbar-cli thumbnail, which file managers run."""
import io
import os
import zipfile

import pytest
from krita_files import patch, write_kra
from PIL import Image
from programs import DATA, cli, rgba

RED, BLUE, WHITE = [255, 0, 0, 255], [0, 0, 255, 255], [255] * 4


@pytest.fixture
def shot(tmp_path):
    """512 × 128, with a red square in its top left corner."""
    source = write_kra(tmp_path / "in.kra", lambda kra: [kra.paint("red", patch((0, 0, 255, 255)))], size=(512, 128))
    cli("convert", source, tmp_path / "shot.pegbar")
    return tmp_path / "shot.pegbar"


def thumbnail(path, *options):
    cli("thumbnail", path, path.parent / "small.png", *options)
    return rgba(path.parent / "small.png")


def replace(path, entries):
    with zipfile.ZipFile(path) as old:
        whole = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(path, "w") as new:
        for name, content in {**whole, **entries}.items():
            new.writestr(name, content)


def blue_png(size):
    png = io.BytesIO()
    Image.new("RGBA", size, tuple(BLUE)).save(png, "PNG")
    return png.getvalue()


@pytest.mark.parametrize("options, shape", [((), (64, 256)), (("--size", 128), (32, 128)), (("-s", 900), (64, 256))])
def test_it_is_shrunk_to_the_size_and_never_enlarged(shot, options, shape):
    pixels = thumbnail(shot, *options)
    assert pixels.shape[:2] == shape and pixels[2, 2].tolist() == RED and pixels[-1, -1].tolist() == WHITE


def test_a_side_is_at_least_one_pixel(shot):
    assert thumbnail(shot, "--size", 1).shape == (1, 1, 4)


@pytest.mark.parametrize("name, stored, description", [
    ("a.pegbar", "thumbnail.png", "document.xml"), ("a.kra", "preview.png", "maindoc.xml"),
    ("a.ora", "Thumbnails/thumbnail.png", "stack.xml")])
def test_the_stored_one_is_taken_without_reading_the_document(shot, tmp_path, name, stored, description):
    cli("convert", shot, tmp_path / name)
    replace(tmp_path / name, {stored: blue_png((20, 40)), description: "<"})
    pixels = thumbnail(tmp_path / name, "--size", 10)
    assert pixels.shape == (10, 5, 4) and (pixels == BLUE).all()


@pytest.mark.parametrize("stored", [b"", b"not a picture", blue_png((3000, 1))], ids=["empty", "junk", "huge"])
def test_a_bad_one_is_drawn_again(shot, stored):
    before = thumbnail(shot)
    replace(shot, {"thumbnail.png": stored})
    assert (thumbnail(shot) == before).all()


def test_a_file_that_stores_none_is_drawn(tmp_path):
    cli("thumbnail", DATA / "clips/fmtion/fair.fmtion", tmp_path / "a.png", "--size", 64)
    pixels = rgba(tmp_path / "a.png")
    assert max(pixels.shape[:2]) == 64 and pixels[..., :3].std() > 10


@pytest.mark.parametrize("arguments, status, words", [
    ("gone.pegbar a.png", 1, "gone.pegbar: No such file"),
    ("cut.pegbar a.png", 1, "cut.pegbar: "),
    ("pipe a.png", 1, "pipe: This is a device or a pipe"),
    ("shot.pegbar shot.pegbar/a.png", 1, "shot.pegbar/a.png: "),
    ("shot.pegbar a.png --size 0", 2, "--size: “0” is not a number from 1 to"),
    ("shot.pegbar in.kra", 2, "in.kra: A thumbnail is a PNG"),
    ("picture.png ./picture.png", 2, "picture.png: A thumbnail is a PNG"),
])
def test_a_failure_is_explained_and_changes_no_file(shot, tmp_path, arguments, status, words):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    (tmp_path / "cut.pegbar").write_bytes(shot.read_bytes()[:100])
    (tmp_path / "picture.png").write_bytes(blue_png((300, 300)))
    os.mkfifo(tmp_path / "pipe")
    before = contents()
    assert words in cli("thumbnail", *arguments.split(), status=status, cwd=tmp_path, timeout=90).stderr
    assert contents() == before
