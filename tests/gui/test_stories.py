"""Whole pieces of work, from start to exported pixels."""
import math

import numpy as np
from desktop import wait_for
from programs import decode, info, rgba, sheet

POSES = [(60, 80), (130, 170), (200, 320), (270, 190), (340, 110)]
IN_BETWEEN = (165, 240)
RADIUS = 30


def draw_ball(shot, x, y):
    shot.stroke(*((x + RADIUS * math.cos(i * math.pi / 20), y + RADIUS * math.sin(i * math.pi / 20))
                  for i in range(42)))


def ball_in(pixels):
    """The middle of the one ball on a frame."""
    rows, columns = np.nonzero(pixels[..., :3].max(axis=2) < 128)
    assert abs(np.ptp(columns) - 2 * RADIUS - 7) < 6 and abs(np.ptp(rows) - 2 * RADIUS - 7) < 6
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2


def test_bouncing_ball(shot, launch, tmp_path):
    window = shot.window
    for number, pose in enumerate(POSES):
        if number:
            window.keys("n")
        draw_ball(shot, *pose)
    window.keys("ctrl+a", "alt+2", "o")

    window.click_at(*shot.cell(-1, 3))
    window.keys("n")
    wait_for(lambda: np.subtract(*shot.screen_pixel(130, 170 + RADIUS)[:2]) > 40, "the red onion skin")
    assert np.subtract(*shot.screen_pixel(200, 320 + RADIUS)[:2]) < -30  # and the green one
    draw_ball(shot, *IN_BETWEEN)
    window.keys("period", "apostrophe")
    assert sheet(shot.save()) == {0: "1", 2: "2", 3: "6", 4: "3", 7: "4", 9: "5"}

    window.keys("Return")
    wait_for(lambda: window.state("frame") > 6, "the end of the range")
    wait_for(lambda: window.state("frame") < 4, "the loop")
    window.keys("Return")
    window.wait_for_state("play", False)

    window.keys("ctrl+z", "ctrl+z", "ctrl+z")
    window.wait_for_state("frame", 3)
    shot.save()
    window.keys("ctrl+q")
    assert window.process.wait(30) == 0

    window = launch(shot.path)
    window.wait_for_title(shot.path.name)
    window.export(tmp_path / "frames/ball ##.png")
    window.export(tmp_path / "ball.mp4")
    pictures = [rgba(tmp_path / f"frames/ball {frame:02}.png") for frame in range(10)]
    expected = [POSES[frame // 2] for frame in range(10)]
    for frames in (pictures, decode(tmp_path / "ball.mp4")):
        assert np.abs(np.subtract([ball_in(frame) for frame in frames], expected)).max() <= 2.5
    assert all(np.ptp(frame[..., :3], axis=2).max() < 8 for frame in pictures)  # no onion skin's tint


def ink_in(pixels, darker_than=128):
    """The middle of the ink on a frame."""
    rows, columns = np.nonzero(pixels[..., :3].max(axis=2) < darker_than)
    return (columns.min() + columns.max()) / 2, (rows.min() + rows.max()) / 2


def test_timing_a_walk_cycle(shot, tmp_path):
    window = shot.window
    heights = [100 + 20 * pose for pose in range(8)]
    for pose, y in enumerate(heights):
        if pose:
            window.keys("n")
        shot.stroke((30, y), (50, y), (70, y))
    window.keys("ctrl+a", "alt+2", "l")
    window.set_field("Last frame of the range", 47)
    window.set_field("Opacity", 30)

    # A clean-up drawing over the faded rough, and both in a group.
    window.keys("Home", "ctrl+shift+n")
    shot.stroke((40, 40), (50, 40), (60, 40))
    window.click("New Group")
    window.keys("Down", "ctrl+Up", "Down", "ctrl+Up", "Up", "Up")
    assert [layer["name"] for layer in shot.layers()[0]["layers"]] == ["Layer 2", "Layer 1"]

    window.click("Key “Offset” on This Frame")
    window.set_field("Current frame", 36)
    window.keys("k", "m")
    shot.stroke((60, 350), (200, 350), (360, 350))
    graph = shot.show_curves(0, 300, hide=[1])
    window.drag([graph(40, 330), graph(20, 100), graph(-0.3, -30)])
    window.click("Bezier")
    window.drag([graph(12, 0), graph(15, 0), graph(24, 0)])
    window.export(tmp_path / "24/##.png")
    shot.set_rate("30")
    window.export(tmp_path / "30/##.png")

    at_24, at_30 = ([rgba(path) for path in sorted((tmp_path / rate).iterdir())] for rate in ("24", "30"))
    assert (len(at_24), len(at_30), info(shot.save())["fps"]) == (48, 60, [30, 1])
    gone = [ink_in(frame)[0] - 50 for frame in at_24]
    for number, frame in enumerate(at_24):
        x, y = ink_in(frame[70:], darker_than=220)
        assert abs(y + 70 - heights[number // 2 % 8]) <= 1 and abs(x - 50 - gone[number]) <= 1.5
    steps = np.diff(gone[:37])
    assert abs(gone[36] - 300) <= 1 and steps.min() >= 0 and max(steps[0], steps[-1]) < 3
    assert abs(gone[24] - 176) < 4  # the Bezier with its first handle at frame 24; before the drag it was 222
    assert all(np.array_equal(at_24[4 * n], at_30[5 * n]) for n in range(12))


def test_dialogue(shot, tmp_path):
    window = shot.window
    mouths = dict(zip(["rest", "MBP", "Ah", "Oh", "FV", "Ee"], range(50, 350, 50)))
    for number, (name, x) in enumerate(mouths.items()):
        if number:
            window.keys("n")
        shot.stroke((x, 100), (x, 120), (x, 140))
        window.keys("shift+F2")
        window.wait_for_title("Rename Drawing")
        window.type(f"{name}\n")
        window.wait_for_title("Pegbar")
    window.keys("ctrl+a", "Delete", "F8")
    wait_for(lambda: window.shows("Not exposed"), "the drawing list")

    window.drag([shot.cell(-1, frame) for frame in (9, 4, 0)])
    window.keys("slash")
    for name in ["rest", "", "mbp", "ah", "", "", "oh", "", "fv", "ee", "mbp", "ah", ""]:
        window.type(f"{name}\n")
    window.keys("Escape")
    window.wait_for_state("frame", 13)
    window.click("rest")
    spoken = ["rest", "rest", "MBP", "Ah", "Ah", "Ah", "Oh", "Oh", "FV", "Ee", "MBP", "Ah", "Ah", "rest", "rest", "rest"]
    assert sheet(shot.save()) == {n: name for n, name in enumerate(spoken) if n == 0 or name != spoken[n - 1]}

    window.click_at(*shot.cell(0, 11))
    shot.stroke((150, 200), (150, 220))
    window.export(tmp_path / "frames/##.png")
    for frame, name in enumerate(spoken):
        x, y = ink_in(rgba(tmp_path / f"frames/{frame:02}.png"))
        assert abs(x - mouths[name]) <= 1 and abs(y - (160 if name == "Ah" else 120)) <= 1
