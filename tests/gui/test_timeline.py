from desktop import FRAME_WIDTH, PARAM_ROW_HEIGHT, ROW_HEIGHT, wait_for
from programs import info, render, sheet


def test_dragging_keys_and_holds(shot):
    window, cell = shot.window, shot.cell
    shot.stroke((50, 50))
    window.keys("n")
    shot.stroke((100, 50))
    window.drag([cell(0, 1), cell(0, 2), cell(0, 3)])
    window.drag([cell(0, 0), cell(0, 3), cell(0, 6)], holding="ctrl")
    window.drag([cell(0, 3), cell(0, 5), cell(0, 9)], holding="ctrl+shift")
    assert sheet(shot.save()) == {0: "1", 3: "2", 6: "3", 9: "2"}

    x, y = cell(0, 2)
    window.drag([(x + FRAME_WIDTH / 2 - 3 + FRAME_WIDTH * step, y) for step in range(3)])
    assert sheet(shot.save()) == {0: "1", 5: "2", 8: "3", 11: "2"}

    window.click_at(*cell(0, 5))
    window.click_at(*cell(0, 9), holding="shift")
    window.keys("semicolon")
    assert sheet(shot.save()) == {0: "1", 5: "2", 7: "3", 9: "2"}
    window.keys("Delete")
    assert sheet(shot.save()) == {0: "1", 9: "2"}
    window.keys(*["ctrl+z"] * 6)
    assert sheet(shot.save()) == {0: "1", 1: "2"}


def test_scrubbing_and_stepping(shot):
    window, cell = shot.window, shot.cell
    window.drag([cell(-1, 1), cell(-1, 4), cell(-1, 7)])
    window.wait_for_state("frame", 7)
    window.click("New Blank Drawing")
    window.click("How to Play")
    window.choose("Play Once")
    for key, frame in (("comma", 0), ("period", 7), ("Right", 8), ("End", 15), ("Left", 14), ("Home", 0)):
        window.keys(key)
        window.wait_for_state("frame", frame)
    window.keys("Return")
    window.wait_for_state("frame", 15)
    window.wait_for_state("play", False)


def test_layers_stay_in_step_with_the_timeline(shot):
    window = shot.window
    first = window.state("layer")
    window.click("New Group")
    window.click("New Layer or Mask of Another Kind")
    window.choose("New Still Layer")
    window.keys("F2")
    window.wait_for_title("Rename Layer")
    window.type("<b>sky & %s\n")
    window.wait_for_title("Pegbar")
    window.keys("Right")
    shot.stroke((50, 50), (90, 50))

    window.click_at(*shot.cell(0, 3))
    window.wait_for_state("layer", first)
    window.keys("ctrl+Up")
    window.click("<b>sky & %s")
    wait_for(lambda: window.state("layer") != first, "the other layer")
    window.click("Locked", 1)
    shot.stroke((50, 90), (90, 90))
    wait_for(lambda: window.shows("“<b>sky & %s” is locked"), "the refusal")
    window.click("Unlock")
    window.click("Visible", 2)
    inside = shot.layers()[0]["layers"]
    assert [(layer["name"], layer["animated"], layer["locked"], layer["visible"]) for layer in inside] == [
        ("<b>sky & %s", False, False, True), ("Layer 1", True, False, False)]


def test_keying_opacity_and_offset(shot, tmp_path):
    window = shot.window
    shot.stroke((50, 50))
    window.click("Key “Offset” on This Frame")
    window.set_field("Current frame", 8)
    window.set_field("Offset X", 200)
    window.click("Add key")
    window.set_field("Offset X", 200)
    x, y = shot.cell(0, 8)
    below = y + (ROW_HEIGHT + PARAM_ROW_HEIGHT) / 2
    window.drag([(x, below), (x + FRAME_WIDTH, below), (x + 2 * FRAME_WIDTH, below)])

    x, y, width, height = window.find("Opacity", 1)
    window.drag([(x + width * part, y + height / 2) for part in (0.9, 0.7, 0.5, 0.4)])
    layer = shot.layers()[0]
    assert layer["curves"]["offset"] == [{"frame": 0, "value": [0, 0]}, {"frame": 10, "value": [200, 0]}]
    assert abs(layer["opacity"] - 50) <= 1
    assert abs(render(shot.path, tmp_path, "--frames", 5)[5][50, 150, 0] - 140) <= 3
    window.keys("ctrl+z")  # the whole drag is one step
    assert info(shot.save())["layers"][0]["opacity"] == 100
