"""Transform masks in Krita's files and in ours."""
import re
import zipfile

import numpy as np
import pytest
from krita_files import patch, replace_in, write_kra
from make_kra import curve
from programs import DATA, cli, info, render, rgba

SAMPLES = DATA / "transforms"


def premultiplied(pixels):
    return np.dstack([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3]])


def convert(source, target):
    cli("convert", source, target)
    return target


def modes_in(path):
    with zipfile.ZipFile(path) as kra:
        return sorted(re.search(rb'mode="(\d)"', kra.read(name))[1] for name in kra.namelist()
                      if name.endswith(".transformconfig"))


@pytest.mark.parametrize("name", sorted(path.stem for path in SAMPLES.glob("*.kra")))
def test_masks_look_as_in_krita_and_stay_editable(name, tmp_path):
    source = SAMPLES / f"{name}.kra"
    saved = convert(source, tmp_path / "saved.pegbar")
    assert cli("convert", saved, tmp_path / "back.kra").stderr == ""
    assert info(source)["warnings"] == [] and modes_in(tmp_path / "back.kra") == modes_in(source)
    theirs = {int(path.stem): rgba(path) for path in source.with_suffix(".frames").iterdir()}
    most, share = (32, 0.015) if re.search("warp|cage|mesh", name) else (6, 0.002)
    for path in (source, saved, tmp_path / "back.kra"):
        ours = render(path, tmp_path / f"frames of {path.name}")
        for frame in theirs:
            difference = np.abs(premultiplied(ours[frame]) - premultiplied(theirs[frame]))
            assert (difference.max(axis=2) > most).mean() <= share and difference.mean() < 1, (path, frame)


def test_a_warp_in_an_animation_is_baked_for_krita(tmp_path):
    saved = convert(SAMPLES / "transform-warp.kra", tmp_path / "still.pegbar")
    animated = replace_in(saved, tmp_path / "a.pegbar", "document.xml", b'animated="0"', b'animated="1"')
    assert "“rigid” is baked into the drawings" in cli("convert", animated, tmp_path / "a.kra").stderr
    assert modes_in(tmp_path / "a.kra") == [b"1"]  # on the hidden original
    ours, back = (premultiplied(render(path, tmp_path / path.suffix)[0]) for path in (animated, tmp_path / "a.kra"))
    assert np.abs(ours - back).max() <= 1


@pytest.mark.parametrize("version, corner", [("5.1.5", (8, 8)), ("5.3.0", (16, 16))])
def test_the_pivot_is_that_of_the_version(version, corner, tmp_path):
    channels = curve("transform_scale_x", [(0, 0.5, "linear")]) + curve("transform_scale_y", [(0, 0.5, "linear")])
    source = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("square", patch((0, 0, 255, 255)), masks=[
        kra.transform("half", (16, 16), (16, 16), channels, offset=(16, 16))])])
    source = replace_in(source, tmp_path / "b.kra", "maindoc.xml", b"<DOC ", f'<DOC kritaVersion="{version}" '.encode())
    assert tuple(np.argwhere(render(source, tmp_path)[0][..., 3] > 0).min(axis=0)) == corner


@pytest.mark.parametrize("name, old, new, cause", [
    ("warp", b'<item_4 y="40" type="pointf" x="58"/>', b"", "do not match"),
    ("warp", b'x="58"', b'x="far"', "far"),
    ("mesh-liquify", b"<data", b"<data><", "transformconfig"),
])
def test_a_damaged_krita_mask_is_named(name, old, new, cause, tmp_path):
    source = replace_in(SAMPLES / f"transform-{name}.kra", tmp_path / "a.kra", ".transformconfig", old, new)
    message = cli("info", source, status=1).stderr
    assert "a.kra" in message and "Layer “" in message and cause in message


def test_an_unknown_mode_is_left_out_with_a_warning(tmp_path):
    source = replace_in(SAMPLES / "transform-warp.kra", tmp_path / "a.kra", "config", b'mode="1"', b'mode="9"')
    assert ["“rigid” was left out" in line for line in info(source)["warnings"]] == [True]


@pytest.mark.parametrize("name, old, new, cause", [
    ("warp", b'points="5"', b'points="6"', "from"),
    ("warp", b'points="5"', b'points="5000"', "at most 1024"),
    ("cage", b'points="4"', b'points="2"', "three points"),
    ("mesh-liquify", b'across="96.5 133.5', b'across="133.5 96.5', "out of order"),
    ("mesh-liquify", b'rows="2"', b'rows="3"', "rows"),
])
def test_a_damaged_deformation_is_refused(name, old, new, cause, tmp_path):
    saved = convert(SAMPLES / f"transform-{name}.kra", tmp_path / "saved.pegbar")
    message = cli("info", replace_in(saved, tmp_path / "a.pegbar", "document.xml", old, new), status=1).stderr
    assert "a.pegbar" in message and cause in message
