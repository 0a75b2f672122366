from desktop import wait_for
from programs import render

SIZE = 400
WHITE = (255, 255, 255)


def wait_for_pixel(shot, x, y, colour):
    """The picture stays in the middle of the canvas, which is narrower while a filter's panel is open."""
    def shown():
        left, top, width, height = shot.window.find("Canvas")
        place = left + (width - SIZE) // 2 + x, top + (height - SIZE + 1) // 2 + y
        return shot.window.desktop.screenshot().getpixel(place)[:3]
    shot.window.desktop.xdotool("mousemove", 600, 5)
    wait_for(lambda: shown() == colour, f"{colour} at {x}, {y}")


def test_preview_cancel_reset_and_apply(shot, tmp_path):
    window = shot.window
    window.activate("colour", "'#000000'")
    shot.stroke((40, 50), (90, 50))
    window.keys("F10")
    window.choose("Filters", "Levels…")
    window.click("Output Black")
    window.type("100\t")
    wait_for_pixel(shot, 60, 50, (100, 100, 100))
    canvas, panel = window.find("Canvas"), window.find("Black Point")
    assert canvas[0] + canvas[2] <= panel[0]
    window.click("Preview")
    wait_for_pixel(shot, 60, 50, (0, 0, 0))
    window.click("Preview")
    wait_for_pixel(shot, 60, 50, (100, 100, 100))
    window.activate("tool", "'move'")
    shot.stroke((200, 200))  # ends a drag, which must not apply the filter
    window.activate("delete-marker")
    wait_for_pixel(shot, 60, 50, (100, 100, 100))
    window.keys("Escape")
    wait_for(lambda: not window.shows("Black Point"), "the panel to close")
    wait_for_pixel(shot, 60, 50, (0, 0, 0))

    window.activate("ask-filter", "'levels'")
    window.set_field("Output Black", 51)
    wait_for(lambda: not window.shows("Black Point"), "the panel to close")
    wait_for_pixel(shot, 60, 50, (51, 51, 51))
    window.activate("ask-filter", "'levels'")
    wait_for_pixel(shot, 60, 50, (92, 92, 92))  # the values are remembered
    window.click("Reset")
    wait_for_pixel(shot, 60, 50, (51, 51, 51))
    window.click("Cancel")
    window.keys("ctrl+f")
    wait_for_pixel(shot, 60, 50, (92, 92, 92))
    window.keys("ctrl+z", "ctrl+z")
    wait_for_pixel(shot, 60, 50, (0, 0, 0))
    assert [path.name for path in tmp_path.glob("[!.]*")] == ["pegbar.log"]  # GEGL leaves no swap folder


def test_selected_keys_are_one_step(shot, tmp_path):
    window = shot.window
    window.activate("colour", "'#000000'")
    shot.draw_dots(3)
    window.keys("shift+d")
    window.activate("select-all-keys")
    window.activate("ask-filter", "'levels'")
    wait_for(lambda: window.shows("Changes 3 drawings"), "the count")
    window.set_field("Output Black", 51)
    window.activate("first-frame")
    wait_for_pixel(shot, 50, 50, (51, 51, 51))
    frames = render(shot.save(), tmp_path / "filtered", "--frames", "0-3")
    assert [frames[frame][50, x, 0] for frame, x in enumerate((50, 100, 150, 150))] == [51] * 4
    window.keys("ctrl+z")
    frames = render(shot.save(), tmp_path / "undone", "--frames", "0-3")
    assert [frames[frame][50, x, 0] for frame, x in enumerate((50, 100, 150, 150))] == [0] * 4


def test_refusals_and_auto_key(shot):
    window = shot.window
    window.activate("colour", "'#000000'")
    shot.stroke((40, 50), (90, 50))
    for action, parameter, message in [
        ("repeat-filter", None, "No filter has been used yet"),
        ("filter", "('<b>', @a{sv} {})", "There is no filter “<b>”"),
        ("filter", "('blur', {'radius': <-1>})", "“radius” must be a number from 0 to 300"),
    ]:
        window.activate(action, parameter)
        wait_for(lambda: window.shows(message), message)
    window.activate("frame", "5")
    window.activate("ask-filter", "'blur'")
    wait_for(lambda: window.shows("No key on this frame"), "the refusal")
    assert not window.shows("Radius")
    window.keys("a")
    window.activate("filter", "('drop-shadow', {'x': <0>, 'y': <60>, 'radius': <0>, 'opacity': <100>})")
    wait_for_pixel(shot, 60, 110, (0, 0, 0))
    window.activate("frame", "4")
    wait_for_pixel(shot, 60, 110, WHITE)
