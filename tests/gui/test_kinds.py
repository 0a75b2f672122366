"""Fill, clone and filter layers and masks, made and edited in the window; and the way back to Krita."""
from desktop import wait_for
from programs import info, render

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
