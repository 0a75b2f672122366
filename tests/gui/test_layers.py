import numpy as np
from desktop import wait_for
from programs import info, render, sheet


def names(layers):
    return [(layer["name"], names(layer["layers"])) if "layers" in layer else layer["name"] for layer in layers]


def frames(shot, folder):
    return render(shot.save(), shot.path.parent / folder)


def assert_same(first, second):
    assert first.keys() == second.keys()
    assert all(np.abs(first[frame] - second[frame]).max() <= 1 for frame in first)


def run(window, keys):
    """A command that leaves the cursor on a new layer."""
    layer = window.state("layer")
    window.keys(keys)
    wait_for(lambda: window.state("layer") != layer, f"{keys} to end")


def test_merging_and_flattening_keep_every_frame(shot):
    window = shot.window
    shot.draw_dots(3)
    window.keys("l")
    run(window, "ctrl+j")
    shot.key_property("offset", {0: (0, 40), 4: (10, 81)})
    shot.key_property("opacity", {0: (100,), 4: (40,)})
    before = frames(shot, "before")
    assert names(shot.layers()) == ["Layer 1 copy", "Layer 1", "Paper"]

    run(window, "ctrl+m")
    assert_same(before, frames(shot, "merged"))
    assert names(shot.layers()) == ["Layer 1", "Paper"]
    assert list(sheet(shot.path)) == list(range(8))  # four frames of movement, a lap of three, and the loop
    window.keys("ctrl+m")
    wait_for(lambda: window.shows("“Paper” is locked"), "the refusal")

    run(window, "ctrl+z")
    assert len(shot.layers()) == 3
    run(window, "ctrl+shift+m")
    assert_same(before, frames(shot, "flat"))
    assert names(shot.layers()) == ["Flattened"]


def test_grouping_the_selected_rows(shot):
    window = shot.window
    shot.stroke((50, 50), (150, 50))
    run(window, "ctrl+shift+n")
    shot.stroke((100, 20), (100, 90))
    window.activate("set-property", str(("opacity", [50.0])))
    before = frames(shot, "before")
    window.keys("ctrl+shift+a")
    run(window, "ctrl+g")
    assert names(shot.layers()) == [("Group 1", ["Layer 2", "Layer 1"]), "Paper"]
    assert_same(before, frames(shot, "grouped"))

    window.activate("set-property", str(("offset", [30.0, 5.0])))
    moved = frames(shot, "moved")
    run(window, "ctrl+shift+g")
    assert names(shot.layers()) == ["Layer 2", "Layer 1", "Paper"]
    assert_same(moved, frames(shot, "loose"))


def test_canvas_size_crop_and_scale(shot):
    window = shot.window
    shot.stroke((50, 50), (90, 50))
    before = frames(shot, "before")[0]
    window.activate("ask-canvas-size")
    window.wait_for_title("Canvas Size")
    window.type("500\t420")
    window.click("Bottom right")
    window.click("Apply")
    wait_for(lambda: window.shows("500 × 420"), "the larger canvas")
    larger = frames(shot, "larger")[0]
    assert (larger[20:, 100:] == before).all() and (larger[:, :100] == 255).all()

    window.activate("crop", "(100, 20, 200, 100)")
    window.activate("ask-scale")
    window.wait_for_title("Scale the Shot")
    window.click("Nearest pixel, for pixel art")
    window.keys("alt+p")
    window.type("300\n")
    wait_for(lambda: window.shows("600 × 300"), "the scaled shot")
    assert (frames(shot, "scaled")[0] == before[:100, :200].repeat(3, 0).repeat(3, 1)).all()

    window.activate("scale-shot", "(10, 10, 'cubic')")
    wait_for(lambda: window.shows("is not one of: smooth, nearest"), "the refusal")
    window.keys(*["ctrl+z"] * 3)
    assert info(shot.save())["width"] == 400


def test_the_menu_of_kinds_has_headings(shot):
    shot.window.click("New Layer or Mask of Another Kind")
    wait_for(lambda: shot.window.shows("New Other Layer"), "the heading")
    shot.window.choose("Transform Mask", "Warp")
    assert shot.layers()[0]["masks"][0]["kind"] == "warp"
