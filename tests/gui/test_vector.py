import numpy as np
from desktop import wait_for
from programs import render, tracks

BLUE, RED, WHITE = [51, 153, 255], [255, 0, 0], [255, 255, 255]


def frames(shot):
    return {number: frame[..., :3] for number, frame in render(shot.save(), shot.path.parent / "frames").items()}


def colours(frame, *points):
    return [list(frame[y, x]) for x, y in points]


def test_drawing_and_editing_shapes(shot):
    window = shot.window
    window.keys("w")
    for point in (40, 140), (40, 40), (140, 40), (300, 300):
        shot.stroke(point)
    window.keys("ctrl+z")
    shot.stroke((40, 140))
    window.click("Edit Points")
    shot.stroke((140, 40), (160, 40), (190, 40))
    window.click("Draw a Rectangle")
    shot.stroke((100, 20), (130, 60), (160, 100))
    window.activate("colour", "'#ff0000'")
    window.click("Write Text")
    shot.stroke((40, 300))
    wait_for(lambda: window.shows("Enter finishes"), "the text box")
    window.type("HH\n")
    wait_for(lambda: window.shows("Shape: Text"), "the text")
    drawn = frames(shot)[0]
    assert [layer["kind"] for layer in shot.layers()] == ["vector", "paint", "paint"]
    assert colours(drawn, (60, 60), (170, 46), (120, 50), (200, 200)) == [BLUE, BLUE, RED, WHITE]
    assert (drawn[230:300, 40:160] == RED).all(axis=2).sum() > 500

    window.click("Select Shapes")
    shot.stroke((130, 90))
    window.keys("ctrl+bracketleft", "ctrl+c", "ctrl+v")
    shot.stroke((140, 80), (200, 80), (290, 80))
    shot.stroke((20, 200), (100, 300), (220, 340))
    window.keys("Delete")
    arranged = frames(shot)[0]
    assert colours(arranged, (120, 50), (130, 90), (280, 60)) == [BLUE, RED, RED]
    assert (arranged[200:] == WHITE).all()


def test_enter_ends_a_path_and_saving_keeps_the_text_being_typed(shot):
    window = shot.window
    window.keys("w")
    for point in (40, 140), (40, 40), (140, 40):
        shot.stroke(point)
    window.keys("Return")
    shot.stroke((140, 140))
    assert colours(frames(shot)[0], (60, 60), (125, 125)) == [BLUE, WHITE]

    window.click("Write Text")
    shot.stroke((40, 300))
    wait_for(lambda: window.shows("Enter finishes"), "the text box")
    window.type("HH")
    assert (frames(shot)[0][230:300, 40:160] == BLUE).all(axis=2).sum() > 500


def test_an_imported_shape_is_keyed_and_converted(shot, tmp_path):
    window = shot.window
    (tmp_path / "art.svg").write_text('<svg viewBox="0 0 400 400"><image/>'
                                      '<rect id="box" x="40" y="40" width="40" height="40" fill="red"/></svg>')
    window.activate("import-svg")
    window.choose_file("Import SVG", tmp_path / "art.svg")
    wait_for(lambda: window.shows("<image> is not supported"), "the list of what differs")
    window.keys("Return")
    window.wait_for_title("Pegbar")
    window.click("Key “Position” on This Frame")
    window.activate("frame", "4")
    shot.stroke((52, 52), (100, 52), (252, 52))
    window.click("Add key")
    shot.stroke((52, 52), (100, 52), (252, 52))
    window.drag([shot.cell(1, 4), shot.cell(1, 6), shot.cell(1, 8)])
    track = tracks(shot.save(), 0, 4, 8)[0]
    assert (track["target"], track["values"]) == ("art/1/box", [[60, 60], [160, 60], [260, 60]])
    before = frames(shot)
    assert colours(before[4], (160, 60), (60, 60)) == [RED, WHITE]

    window.keys("b")
    shot.stroke((300, 300))
    window.click("Convert to paint")
    wait_for(lambda: shot.layers()[0]["kind"] == "paint", "the conversion")
    assert all(np.array_equal(before[number], frame) for number, frame in frames(shot).items())


def test_a_shape_drawn_by_hand_takes_the_colour_chosen_before(shot):
    window = shot.window
    window.activate("colour", "'#ff0000'")
    window.activate("tool", "'vector'")
    window.activate("add-rectangle", "(200.0, 20.0, 300.0, 100.0)")
    window.click("Draw a Rectangle")
    shot.stroke((20, 20), (60, 60), (100, 100))
    assert colours(frames(shot)[0], (250, 60), (60, 60)) == [BLUE, RED]


def test_properties_leave_out_a_stroke_that_is_not_there(shot):
    window = shot.window
    window.activate("tool", "'vector'")
    window.activate("add-rectangle", "(20.0, 20.0, 100.0, 100.0)")
    wait_for(lambda: window.shows("Key “Stroke Width”"), "the stroke's rows")
    window.activate("shape-stroke", "'none'")
    wait_for(lambda: not window.shows("Key “Stroke Width”"), "the stroke's rows to go")
