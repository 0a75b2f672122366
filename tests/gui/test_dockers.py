from desktop import REMEMBERS, wait_for
from programs import sheet


def test_a_detached_docker_works_as_part_of_the_window(shot):
    window = shot.window
    window.click("Detach Layers")
    window.wait_for_title("Layers")
    window.click("New Animated Layer")
    window.keys("Right", "Right")
    window.wait_for_state("frame", 2)
    window.click("Put Back in the Main Window")
    window.wait_for_title("Untitled")
    assert not window.state("detach-layers-docker")
    window.click("Raise Layer")
    assert [layer["name"] for layer in shot.layers()] == ["Layer 2", "Layer 1", "Paper"]


def test_the_canvas_gets_the_room_of_dockers_that_are_elsewhere(launch_blank):
    window = launch_blank()
    _, _, width, height = window.find("Canvas")
    window.click("Collapse or Expand the Timeline")
    wait_for(lambda: window.find("Canvas")[3] > height + 150 and window.shows("Play or Stop"), "a taller canvas")
    for docker in "colour brushes onion history layers properties timeline".split():
        window.activate(f"detach-{docker}-docker")
    wait_for(lambda: window.find("Canvas")[2] > width + 250, "a wider canvas")
    window.activate("reset-layout")
    wait_for(lambda: window.find("Canvas")[2:] == (width, height), "the first layout")
    assert window.shows("Colour wheel") and not window.shows("Onion skin 1 before")


def test_the_layout_is_remembered(launch_blank, launch):
    window = launch_blank(**REMEMBERS)
    x, y, width, height = window.find("Canvas")
    window.drag([(x + width, y + 100), (x + width - 50, y + 100), (x + width - 100, y + 100)])
    wait_for(lambda: window.find("Canvas")[2] < width - 90, "a wider sidebar")
    window.drag([(x + 300, y + height), (x + 300, y + height - 30), (x + 300, y + height - 60)])
    wait_for(lambda: window.find("Canvas")[3] < height - 50, "a taller timeline")
    size = window.find("Canvas")[2:]
    window.click("Onion Skins")
    window.click("Layers")
    window.wait_for_state("show-layers-docker", False)
    window.activate("detach-history-docker")
    window.wait_for_title("Undo History")
    window.keys("ctrl+q")
    assert window.process.wait(30) == 0

    window = launch(**REMEMBERS)
    assert not window.shows("Undo steps")
    window.keys("Return")
    window.wait_for_title("Undo History")
    assert window.find("Canvas")[2:] == size and window.shows("Onion skin 1 before")
    assert not window.state("show-layers-docker") and not window.state("show-colour-docker")


def test_the_history_goes_back_and_forth_by_many_steps(shot):
    window = shot.window
    shot.draw_dots(3)
    window.keys("ctrl+h")
    window.click("As it was opened")
    window.wait_for_state("go-to-step", 0)
    assert not window.is_enabled("undo") and window.state("frame") == 0
    window.click("New Blank Drawing")
    window.wait_for_state("go-to-step", 2)
    assert sheet(shot.save()) == {0: "1", 1: None}
    window.activate("go-to-step", "uint32 999")
    window.wait_for_state("go-to-step", 5)
    assert sheet(shot.save()) == {0: "1", 1: "2", 2: "3"} and window.state("frame") == 2


def test_no_stroke_is_lost_where_a_hidden_dockers_edge_was(shot):
    window = shot.window
    x, y, width, height = window.find("Canvas")
    window.keys("Tab", "ctrl+0", "ctrl+plus", "ctrl+plus", "ctrl+plus", "ctrl+plus")
    wait_for(lambda: window.find("Canvas")[2] > width, "the dockers to go")
    for step, start in enumerate([(x + 500, y + height), (x + width, y + 300)], 1):
        window.drag([start, (start[0] - 20, start[1] - 20), (start[0] - 40, start[1] - 40)])
        window.wait_for_state("go-to-step", step)


def test_dockers_go_with_their_shot_and_quitting_asks_about_one_shot_at_a_time(shot):
    window = shot.window
    shot.stroke((50, 50))
    window.keys("ctrl+n")
    window.wait_for_title("New Shot")
    window.keys("Return")
    wait_for(lambda: window.title().startswith("Untitled –") and window.shows("2 Shots"), "a second window")
    window.keys("n")
    window.wait_for_title("Untitled *")
    window.keys("ctrl+k")
    window.wait_for_title("Search")
    window.type("detach the timeline\n")
    window.wait_for_title("Timeline")
    window.keys("ctrl+q")
    window.wait_for_title("Save Changes?")
    window.keys("alt+d")
    wait_for(lambda: not window.shows("2 Shots") and window.title() == "Save Changes?", "the next question")
    window.keys("Escape")
    window.wait_for_title("Untitled *")
    assert not window.shows("Put Back in the Main Window") and not window.shows("Save Changes?")


def test_controls_beside_a_dockers_edge_take_clicks(launch_blank):
    window = launch_blank()
    size = window.find("Colour wheel")[2:]
    x, y, width, _ = window.find("Next Frame")
    window.click_at(x + width // 2, y + 1)
    window.wait_for_state("frame", 1)
    x, y, _, height = window.find("Properties")
    window.click_at(x + 5, y + height // 2)
    window.wait_for_state("show-properties-docker", False)
    window.click("Detach the Open Panel")
    window.wait_for_title("Colour")
    window.click("Put Back in the Main Window")
    window.wait_for_state("detach-colour-docker", False)
    assert window.find("Colour wheel")[2:] == size
