"""Fill, clone and filter layers and masks, made and edited in the window; and the way back to Krita."""
import shutil
import time
from pathlib import Path

from desktop import wait_for
from PIL import Image
from programs import DATA, info, render, rgba, tracks

WHITE, BLACK = (255, 255, 255), (0, 0, 0)


def wait_for_pixel(shot, x, y, colour):
    shot.window.desktop.xdotool("mousemove", 600, 5)
    wait_for(lambda: shot.screen_pixel(x, y)[:3] == colour, f"{colour} at {x}, {y}")


def add(window, *items):
    window.click("New Layer or Mask of Another Kind")
    window.choose(*items)


def test_masks_clones_and_filters(shot):
    window = shot.window
    window.activate("colour", "'#000000'")
    shot.stroke((40, 50), (140, 50))
    add(window, "Transparency Mask")
    shot.stroke((60, 30), (60, 70))
    wait_for_pixel(shot, 60, 50, WHITE)
    wait_for_pixel(shot, 100, 50, BLACK)

    add(window, "Clone Layer")
    window.set_field("Offset Y", 100)
    wait_for_pixel(shot, 100, 150, BLACK)
    wait_for_pixel(shot, 60, 150, WHITE)
    add(window, "Filter Layer", "Invert")
    wait_for_pixel(shot, 100, 150, WHITE)
    wait_for_pixel(shot, 60, 150, BLACK)
    window.keys("ctrl+z")
    window.click("Source", 1)  # the first is its label
    window.choose("Paper")
    wait_for_pixel(shot, 100, 50, WHITE)
    window.keys("ctrl+z")

    window.activate("colour", "'#ff0000'")
    add(window, "Fill Layer")
    window.activate("set-property", "('opacity', [20.0])")
    wait_for_pixel(shot, 100, 50, (51, 0, 0))
    fill, clone, lines, _ = shot.layers()
    assert (fill["colour"], clone["source"], lines["masks"][0]["kind"]) == ("#ff0000", "Layer 1", "transparency-mask")


def test_k_keys_a_shapes_pose(shot):
    shot.window.activate("add-rectangle", "(20.0, 20.0, 90.0, 70.0)")
    shot.window.keys("k")
    assert [track["property"] for track in tracks(shot.save(), 0)] == ["position", "rotation", "scale"]


def test_exporting_for_krita(shot, tmp_path):
    window, target = shot.window, tmp_path / "for <krita>.kra"
    shot.draw_dots(2)
    window.activate("export-krita")
    window.choose_file("Export for Krita", target.with_suffix(""))
    wait_for(lambda: window.shows("Exported “for <krita>.kra”"), "the message")
    assert "Untitled" in window.title()
    assert [key["frame"] for key in info(target)["layers"][0]["keys"]] == [0, 1]

    window.activate("set-layer-fade", "'linear'")
    window.activate("export-krita")
    window.choose_file("Export for Krita", target.with_suffix(""))
    window.click("Replace")
    window.wait_for_title("Exported with Changes")
    wait_for(lambda: window.shows("Krita has no cross-fades"), "the list")
    window.keys("Escape")
    window.wait_for_title("Untitled")
    assert (render(target, tmp_path / "a")[1] == render(shot.save(), tmp_path / "b")[1]).all()


def make_every_kind(shot, picture):
    """Every kind of layer and mask, and every type of key."""
    window, do = shot.window, shot.window.activate

    def new(kind, **keys):
        do("new-layer-of-kind", repr(kind))
        for name, values in keys.items():
            shot.key_property(name, values)
        do("frame", "0")

    def box(colour, corners):
        do("colour", repr(colour))
        do("draw-shape", str(("ellipse", *map(float, corners))))

    do("set-range", "(0, 5)")
    do("auto-key")
    do("shape-filled")
    for frame, (colour, left) in enumerate((("#e03030", 20), ("#3060e0", 60))):
        do("frame", str(2 * frame))
        box(colour, (left, 30, left + 120, 130))
    do("set-layer-fade", "'in-out'")
    do("frame", "4")
    do("set-cycle", "'ping-pong'")
    shot.key_property("blend", {0: [0], 3: [4]})
    shot.key_property("default-pixel", {0: [0, 0, 0, 0], 5: [0, 1, 0, 0.1]})
    new("free-transform", rotation={0: [0], 5: [25]})
    for kind in ("perspective", "warp", "cage", "mesh", "liquify"):
        new(kind)
        do("key-mask")
        do("frame", "4")
        if kind == "liquify":
            do("liquify", "('push', 90.0, 80.0, [(80.0, 80.0), (110.0, 100.0)])")
        else:
            do("move-mask-points", "([0], 14.0, 9.0)")
    new("transparency-mask", opacity={0: [100], 5: [30]})
    box("#000000", (70, 0, 100, 200))
    new("blur-mask", radius={0: [0], 5: [9]}, visible={0: [1], 2: [0], 4: [1]})
    do("frame", "3")
    do("bake-masks")
    new("clone", offset={0: [150, 0], 5: [190, 60]})
    do("set-property", "('delay', [1.0])")
    do("set-property", "('depth', [100.0])")
    new("fill", colour={0: [1, 1, 0, 0.2], 3: [0, 1, 1, 0.2]})
    do("new-file-layer", f"b'{picture}'")
    do("add-rectangle", "(200.0, 220.0, 330.0, 300.0)")
    shot.key_property("rotation", {0: [0], 5: [40]})
    do("frame", "0")
    do("add-path", "'M30 350C80 200 150 400 200 330'")
    new("adjust-hsl-layer", hue={0: [0], 5: [60]})
    new("camera", zoom={0: [40], 5: [50]})
    do("set-property", "('resolution', [160.0, 120.0])")
    wait_for(lambda: window.shows("camera 160 × 120"), "the last actions")


def outline(layers):
    return [(layer["kind"], list(layer["curves"]), outline(layer.get("masks", []))) for layer in layers]


def test_every_kind_survives_saving(shot, tmp_path):
    Image.new("RGBA", (150, 200), (0, 160, 0, 90)).save(tmp_path / "version-4.link.png")
    make_every_kind(shot, tmp_path / "version-4.link.png")
    shot.window.export(tmp_path / "before/####.png")
    wait_for(lambda: len(list(tmp_path.glob("before/0*.png"))) == 6, "the export")
    assert outline(shot.layers()) == outline(info(DATA / "version-4.pegbar")["layers"])
    for frame, pixels in render(shot.path, tmp_path / "after").items():
        assert (pixels == rgba(tmp_path / f"before/{frame:04}.png")).all()


def test_a_window_at_rest_follows_a_linked_file(shot, tmp_path):
    def wait_for_rest():
        def is_still():
            before = turns.read_text()
            time.sleep(1.2)
            return turns.read_text() == before
        wait_for(is_still, "the main thread to rest")
    turns, picture = Path(f"/proc/{shot.window.process.pid}/schedstat"), tmp_path / "art/deep/sky.png"
    picture.parent.mkdir(parents=True)
    Image.new("RGB", (400, 400), (255, 0, 0)).save(picture)
    shot.window.activate("new-file-layer", f"b'{picture}'")
    wait_for_pixel(shot, 200, 200, (255, 0, 0))
    wait_for_rest()
    shutil.rmtree(tmp_path / "art")
    wait_for(lambda: shot.window.is_enabled("ask-relink-missing"), "the file to be missed")
    wait_for_rest()
    picture.parent.mkdir(parents=True)
    Image.new("RGB", (400, 400), (0, 0, 255)).save(picture)
    wait_for_pixel(shot, 200, 200, (0, 0, 255))
