"""Finding commands, and changing their keys."""
from desktop import REMEMBERS, wait_for
from programs import sheet


def search(window, text):
    window.keys("ctrl+k")
    window.wait_for_title("Search the Commands")
    window.type(text)


def assign(window, command, keys, takes=False):
    window.keys("ctrl+a")
    window.type(f"{command}\n")
    window.wait_for_title(command)
    window.keys(keys)
    if takes:
        wait_for(lambda: window.shows("which would lose it"), "the warning")
        window.keys("Return")
    window.wait_for_title("Preferences")


def test_the_search_runs_commands_and_remembers_them(shot):
    window = shot.window
    shot.draw_dots(2)
    window.keys("ctrl+a")
    search(window, "THREES put\n")
    window.wait_for_title("Untitled")
    assert sheet(shot.save()) == {0: "1", 3: "2"}
    window.keys("ctrl+z", "ctrl+a")
    search(window, "\n")
    window.wait_for_title(f"{shot.path.name} *")
    assert sheet(shot.save()) == {0: "1", 3: "2"}
    search(window, "save clips back")
    wait_for(lambda: window.shows("No command has those words"), "a command that cannot run to be left out")
    window.keys("Escape")
    window.wait_for_title(shot.path.name)
    search(window, "blur")
    wait_for(lambda: window.shows("Filter Mask"), "the places of namesakes")


def test_changed_keys_work_show_and_last(launch_blank):
    window = launch_blank(**REMEMBERS)
    window.activate("preferences-page", "'shortcuts'")
    window.wait_for_title("Preferences")
    assign(window, "Gradient", "q")
    assign(window, "Move", "e", takes=True)
    window.keys("Escape")
    window.wait_for_title("Untitled")
    window.kill()

    window = launch_blank(**REMEMBERS)
    window.keys("q")
    window.wait_for_state("tool", "gradient")
    window.keys("e")
    window.wait_for_state("tool", "move")
    window.keys("shift+f", "Right")
    window.wait_for_state("frame", 1)
    assert window.state("tool") == "move"
    window.keys("ctrl+question")
    window.wait_for_title("Keyboard Shortcuts")
    names = [name for name, _, top in window.widgets() if name]
    assert names[len(names) - names[::-1].index("Gradient")] == "Q"
    window.click("Change…")
    window.wait_for_title("Preferences")
    window.click("Reset All…")
    window.wait_for_title("Reset All")
    window.keys("alt+r")
    window.wait_for_title("Preferences")
    window.keys("Escape")
    window.wait_for_title("Untitled")
    window.keys("e")
    window.wait_for_state("tool", "eraser")


def test_a_held_key_can_be_changed_and_a_letter_never_stops_typing(shot):
    window = shot.window
    window.activate("preferences-page", "'shortcuts'")
    window.wait_for_title("Preferences")
    assign(window, "Pan the View by Dragging", "z")
    assign(window, "Export Again", "y")
    window.keys("Escape")
    window.wait_for_title("Untitled")
    shot.stroke((200, 200), (260, 200), (300, 200), holding="z")
    wait_for(lambda: shot.screen_pixel(450, 200) == (255, 255, 255), "the paper to move")
    assert not window.is_enabled("undo")
    window.keys("slash")
    window.type("y\n")
    window.keys("Escape")
    assert sheet(shot.save())[0] == "y"


def test_about_names_the_version(launch):
    window = launch()
    window.activate("about")
    window.wait_for_title("About")
    wait_for(lambda: window.shows("0.1.0"), "the version")


def test_the_search_finds_what_an_animator_means(launch_blank):
    window = launch_blank()
    search(window, "")
    field = wait_for(window.focused_field, "the search")
    for typed, meant in {"gif": "Export…", "onion": "Onion Skins", "hold": "Longer Hold", "settings": "Preferences",
                         "audio": "Link a Sound…", "bucket": "Fill", "alt+2": "Put on Twos"}.items():
        window.keys("ctrl+a")
        window.type(typed)
        wait_for(lambda: window.description(field) == meant, f"{typed} to find {meant}")
