"""What a screen reader is told, and what can be done with no pointer."""
import re

from desktop import FOCUSED, wait_for
from gi.repository import GLib
from programs import DATA, sheet

FOCUSABLE = 1 << 11


def nameless_controls(window):
    """Scrolled windows are groups, which take the focus only to be scrolled. What has no width is not on show."""
    found = []
    for name, path, _ in window.widgets():
        try:
            if ((not name or re.search(r"^(Gtk|Adw|Pb)[A-Z]|_", name)) and window.states(path) & FOCUSABLE
                    and window.ask(path, "a11y.atspi.Component.GetExtents", "(u)", 1)[2] > 0
                    and (role := window.ask(path, "a11y.atspi.Accessible.GetRoleName")) != "group"):
                found.append((role, name))
        except GLib.Error:  # it went away meanwhile
            pass
    return found


def focused(window):
    """The name and the description of the innermost widget with the focus."""
    found = [(name, path) for name, path, _ in window.widgets() if window.states(path) & FOCUSED]
    name, path = found[-1] if found else ("", None)
    return name, path and window.description(path)


def test_every_control_of_the_window_has_a_name(launch):
    window = launch()
    wait_for(lambda: window.shows("Start Drawing"), "the welcome view")
    assert nameless_controls(window) == [] and not window.shows("Exposure sheet")
    window.activate("open-file", f"b'{DATA}/clips/fmtion/rig.fmtion'")
    window.wait_for_title("rig.fmtion")
    steps = [("tool", f"'{tool}'") for tool in "eraser fill gradient shape pick select transform move vector".split()]
    steps += [(f"show-{docker}-docker", None) for docker in ("brushes", "onion", "history")]
    steps += [("new-layer", None), ("show-drawings", None), ("switch-tab", None), ("ask-filter", "'levels'"),
              ("new-layer-of-kind", "'warp'"), ("new-layer-of-kind", "'camera'"), ("detach-layers-docker", None)]
    for step in steps:
        window.activate(*step)
        assert nameless_controls(window) == [], step


def test_every_control_of_the_dialogs_has_a_name(launch_blank):
    window = launch_blank()
    dialogs = [("new-shot", None, "New Shot"), ("export", None, "Export"), ("shot-settings", None, "Frame Rate"),
               ("ask-canvas-size", None, "Canvas Size"), ("ask-scale", None, "Scale"), ("ask", "'easing'", "Custom"),
               ("rename-layer", None, "Rename"), ("search", None, "Search"), ("show-shortcuts", None, "Keyboard")]
    dialogs += [("preferences-page", f"'{page}'", "Preferences")
                for page in ("pen", "shortcuts", "onion-skins", "memory")]
    for action, parameter, title in dialogs:
        window.activate(action, parameter)
        window.wait_for_title(title)
        assert nameless_controls(window) == [], (action, parameter)
        window.keys("Escape")
        window.wait_for_title("Untitled")


def test_the_timeline_works_by_keys_and_says_where_it_is(shot):
    window = shot.window
    shot.draw_dots(2)

    def says(text):
        wait_for(lambda: focused(window) == ("Exposure sheet", text), text)
    window.keys("shift+F6", "Home", "apostrophe", "apostrophe")
    says("Frame 0. Layer 1. Drawing 1, key, 3 frames.")
    window.keys("Right")
    says("Frame 1. Layer 1. Drawing 1, held.")
    window.keys("period", "k", "alt+Down")
    says("Frame 3. Layer 1. Opacity, key.")
    window.keys("alt+Up", "Home", "shift+Right", "shift+Right", "shift+Right")
    wait_for(lambda: focused(window)[1].endswith("2 keys selected."), "the selection")
    window.keys("Menu")
    window.choose("Hold", "Put on Twos")
    assert sheet(shot.save()) == {0: "1", 2: "2"}
    window.keys("shift+F6", "Tab")
    wait_for(lambda: focused(window)[0] != "Exposure sheet", "Tab to move on")
    assert not window.state("hide-dockers")


def test_the_layers_work_by_keys(shot):
    window = shot.window

    def is_on(name, description):
        wait_for(lambda: focused(window) == (name, description), f"{name}: {description}")
    window.keys("ctrl+shift+n", "ctrl+g", "F6")
    is_on("Group 1", "Group")
    window.keys("Left")
    is_on("Group 1", "Group, collapsed")
    window.keys("Down", "shift+v")
    is_on("Layer 1", "Layer, hidden")
    window.keys("Menu")
    window.choose("Locked")
    wait_for(lambda: focused(window)[0] == "Canvas", "the canvas")
    assert [(layer["name"], layer["locked"], layer["visible"]) for layer in shot.layers()[:2]] == [
        ("Group 1", False, True), ("Layer 1", True, False)]


def test_tab_goes_through_every_part_of_the_window(launch_blank):
    window, visited = launch_blank(), []
    window.keys("F6")
    while "Canvas" not in visited:
        window.keys("Tab")
        visited.append(wait_for(lambda: focused(window)[0], "a control with the focus"))
        assert len(visited) < 120
    assert {"Opacity", "Play or Stop", "Exposure sheet", "Main Menu", "Eraser", "Brush size"} <= set(visited)


def test_tab_goes_both_ways_through_the_welcome_view(launch):
    window = launch()
    for key, wanted in ("shift+Tab", "Main Menu"), ("Tab", "Size"):
        wait_for(lambda: focused(window)[0] == wanted or window.keys(key), wanted)
