"""The colour docker: wheel, sliders and the palette."""
import pytest
from desktop import wait_for
from programs import info


def rgb(window):
    return tuple(bytes.fromhex(window.state("colour")[1:]))


def palette(shot):
    return [(swatch["colour"], swatch["name"]) for swatch in info(shot.save())["palette"]]


def swatch(window, index):
    x, y, _, _ = window.find("The shot’s palette")
    return x + 10 + 19 * index, y + 10


def test_the_wheel_remembers_the_hue_of_black(launch_blank):
    window = launch_blank()
    x, y, width, height = window.find("Colour wheel")
    x, y = x + width // 2, y + height // 2
    window.drag([(x, y), (x + 80, y - 80)])
    window.click_at(x, y + height // 2 - 5)
    window.wait_for_state("colour", "#00ffff")
    window.drag([(x, y), (x, y + 80)])
    window.wait_for_state("colour", "#000000")
    window.click_at(x, y)
    wait_for(lambda: rgb(window) == pytest.approx((64, 128, 128), abs=4), "a dull cyan")
    window.keys("Right")
    window.wait_for_state("frame", 1)


def test_sliders_are_dragged_or_typed(launch_blank):
    window = launch_blank()
    window.click("Sliders")
    x, y, width, height = window.find("Red of the colour")
    window.drag([(x + 40, y + height // 2), (x + width + 50, y)])
    window.wait_for_state("colour", "#ff1a1f")
    for name, number, colour in (("Green", 128, "#ff801f"), ("Saturation", 0, "#ffffff"), ("Value", 20, "#333333")):
        x, y, width, height = window.find(f"{name} of the colour")
        window.click_at(x + width - 16, y + height // 2)
        window.type(f"{number}\n")
        window.wait_for_state("colour", colour)


def test_editing_the_palette(shot):
    window = shot.window
    for pencil in ("Red pencil", "Green pencil", "Blue pencil"):
        window.click(pencil)
        window.click("Add the Colour to the Palette")
    window.drag([swatch(window, 0), swatch(window, 1), swatch(window, 2)])
    window.wait_for_state("colour", "#e5484d")
    window.click_at(*swatch(window, 0), button=3)
    window.choose("Rename")
    window.find("Name of the swatch")
    window.type("<b>leaf & %s\n")
    window.click("Black ink")
    window.click_at(*swatch(window, 1), button=3)
    window.choose("Change to the Current Colour")
    assert palette(shot) == [("#3fae62", "<b>leaf & %s"), ("#1a1a1f", ""), ("#e5484d", "")]
    window.click_at(*swatch(window, 0))
    wait_for(lambda: window.shows("<b>leaf & %s"), "the marked swatch’s name")
    window.click("Palette Menu")
    window.choose("Remove")
    assert len(palette(shot)) == 2
    window.keys(*["ctrl+z"] * 4)
    assert palette(shot) == [("#e5484d", ""), ("#3fae62", ""), ("#4aa3e8", "")]


def test_importing(shot, tmp_path):
    window, source = shot.window, tmp_path / "a & <b>.gpl"
    source.write_text("GIMP Palette\n255 0 0 Red\n0 0 255 Blue\n")
    window.click("Palette")
    window.click("Import a Palette…")
    window.choose_file("Import a Palette", source)
    wait_for(lambda: window.shows("Added 2 colours from “a & <b>.gpl”"), "the import")
    window.desktop.xdotool("mousemove", 600, 5)  # GTK 4.8 logs a critical for a tooltip that outlasts a dialog
    for text, message in (("GIMP Palette\n255 0 0 Red\n0 300 0\n0 9 0\n", "Line 3"), ("red", "a & <b>.gpl: This is")):
        source.write_text(text)
        window.activate("import-palette-file", repr(str(source)))
        wait_for(lambda: window.shows(message) and "Pegbar" not in window.title(), message)
        window.keys("Return")
        window.wait_for_title("Pegbar")
    assert palette(shot) == [("#ff0000", "Red"), ("#0000ff", "Blue"), ("#000900", "")]


def test_panels_are_tabs_unless_shift_is_down(launch_blank):
    window = launch_blank()
    window.click("Onion Skins")
    wait_for(lambda: window.shows("Onion skin 1 before") and not window.shows("Colour wheel"), "one panel")
    x, y, _, _ = window.find("Colour")
    window.click_at(x + 10, y + 10, holding="shift")
    wait_for(lambda: window.shows("Onion skin 1 before") and window.shows("Colour wheel"), "both")


def test_recent_colours_are_remembered(launch_blank, tmp_path):
    settings = tmp_path / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True)
    settings.write_text("[org/pegbar/Pegbar]\nrecent-colours=['#102030', 'mud', '#405060']\ncolour-page='gone'\n")
    window = launch_blank(GSETTINGS_BACKEND="keyfile")
    x, y, _, _ = window.find("Recent colours")
    window.click_at(x + 30, y + 10)
    window.wait_for_state("colour", "#405060")
    assert window.shows("Colour wheel")


def test_a_shot_that_has_a_palette_opens_on_it(shot, launch):
    shot.window.activate("add-to-palette")
    launch(shot.save(), settled=shot.path.name).wait_for_state("colour-page", "palette")
