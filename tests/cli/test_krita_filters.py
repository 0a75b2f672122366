"""Krita's filters look as they do in Krita, and go back as filters."""
import numpy as np
import pytest
from krita_files import difference, patch, write_kra
from programs import DATA, cli, info, render, rgba

PICTURES = DATA / "krita-filters"
LEVELS, UNCHANGED = "0.12;0.86;1.4;0.04;0.94", "0;1;1;0;1"
SHIFTS = {"h": -60, "s": 25, "v": -15, "compatibilityMode": "false"}

# The picture's name: Krita's filter, its settings, and how far off ours may be on average.
CASES = {
    "gaussian": ("gaussian blur", {"horizRadius": 8, "vertRadius": 8}, 1),
    "motion": ("motion blur", {"blurAngle": 30, "blurLength": 15}, 2),
    "unsharp": ("unsharp", {"halfSize": 3, "amount": 0.8}, 0.5),
    "hsl": ("hsvadjustment", {**SHIFTS, "type": 1}, 0.1),
    "hsv": ("hsvadjustment", {**SHIFTS, "type": 0}, 0.1),
    "colorize": ("hsvadjustment", {"h": 200, "s": 50, "v": 10, "colorize": "true"}, 0.1),
    "desaturate": ("desaturate", {"type": 2}, 0.1),
    "curves": ("perchannel", {"nTransfers": 8, "curve0": "0,0;0.3,0.4;1,1;", "curve1": "0,0.1;1,0.8;"}, 0.3),
    "levels": ("levels", {"mode": "channels", "lightness": UNCHANGED, "channel_0": LEVELS}, 0.1),
    "lightness": ("levels", {"mode": "lightness", "lightness": LEVELS}, 1.5),
    "pixelize": ("pixelize", {"pixelWidth": 10, "pixelHeight": 10}, 0.2),
    "posterize": ("posterize", {"steps": 4}, 0.2),
    "invert": ("invert", {}, 0.1),
}


def filtered(path, name, settings, as_layer=False):
    def build(kra):
        file = kra.new_file()
        params = "".join(f'<param name="{key}">{value}</param>' for key, value in settings.items())
        kra.put(f"shot/layers/{file}.filterconfig", f"<params>{params}</params>")
        kra.pixels(f"{file}.pixelselection", patch((255,)), b"\xff")
        node = kra.node("adjustmentlayer" if as_layer else "filtermask", "filter", file, filtername=name,
                        compositeop="copy")
        pixels = np.zeros((128, 128, 4), np.uint8)
        pixels[:96] = rgba(PICTURES / "source.png")[..., [2, 1, 0, 3]]
        return [kra.paint("paint", pixels), node] if as_layer else [kra.paint("paint", pixels, masks=[node])]
    return write_kra(path, build, frames=1, size=(128, 96))


@pytest.mark.parametrize("picture", CASES)
def test_a_filter_there_and_back(picture, tmp_path):
    name, settings, most = CASES[picture]
    as_layer = list(CASES).index(picture) % 2
    cli("convert", filtered(tmp_path / "a.kra", name, settings, as_layer), tmp_path / "back.kra")
    for source in (tmp_path / "a.kra", tmp_path / "back.kra"):
        assert difference(render(source, tmp_path)[0], rgba(PICTURES / f"{picture}.png")).mean() < most
        top = info(source)["layers"][0]
        assert (top if as_layer else top["masks"][0])["name"] == "filter"
        assert bool(info(source)["warnings"]) == (picture in ("motion", "unsharp", "lightness"))


def test_an_unknown_filter_is_named(tmp_path):
    assert info(filtered(tmp_path / "a.kra", "oilpaint", {}))["warnings"] == [
        "Layer “paint”: “filter” was left out: the filter “oilpaint” is not supported"]


@pytest.mark.parametrize("name, settings", [
    ("gaussian blur", {"horizRadius": "1e308", "vertRadius": "1e308"}), ("pixelize", {"pixelWidth": -4}),
    ("perchannel", {"curve0": "0,0;0,1;nan,3;;"}), ("levels", {"mode": "channels", "channel_1": "1;1;0;;"}),
    ("desaturate", {"type": 2.7e9}), ("colortoalpha", {"targetcolor": "&lt;color"})])
def test_odd_settings_still_render(name, settings, tmp_path):
    assert render(filtered(tmp_path / "a.kra", name, settings), tmp_path)[0].shape == (96, 128, 4)
