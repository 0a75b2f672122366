"""Whole pieces of work, from start to exported pixels."""
import math

import numpy as np
import pytest
from desktop import wait_for
from programs import animation, decode, info, rgba, sheet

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


@pytest.mark.story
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


@pytest.mark.story
def test_walk_cycle(shot, tmp_path):
    window = shot.window
    heights = [100 + 20 * pose for pose in range(8)]
    orange = (240, 160, 48)
    for pose, y in enumerate(heights):
        window.keys(*["n"] * (pose > 0))
        shot.stroke((30, y + 130), (50, y + 130), (70, y + 130))
    window.keys("ctrl+a", "alt+2", "l")
    window.set_field("Last frame of the range", 47)
    window.click("Opacity", index=-1)
    window.type("30\n")

    # Clean-up over the faded rough: a body whose outline has a gap, a little higher or lower on each drawing.
    window.keys("Home", "ctrl+shift+n")
    window.set_field("Brush size", 4)
    for pose in range(8):
        window.keys(*["n"] * (pose > 0))
        shot.stroke(*((50 + 35 * math.sin(angle), 60 + pose + 35 * math.cos(angle))
                      for angle in np.linspace(0.14, 2 * math.pi - 0.14, 40)))
    window.keys("ctrl+a", "alt+2", "l")

    # A colour layer below it, with the same timing, filled on every drawing by one click.
    window.keys("Home", "ctrl+shift+n", "ctrl+Down", *["n"] * 7, "ctrl+a", "alt+2", "l", "Home", "f", "ctrl+a")
    window.click("Line art to read")
    window.choose("Layer 2")
    window.activate("colour", repr("#%02x%02x%02x" % orange))
    shot.stroke((50, 64))
    assert len(sheet(shot.save(), 1)) == 9
    window.keys("Escape", "Up")
    window.click("New Group")
    window.keys(*["Down", "ctrl+Up"] * 3, "Up", "Up", "Up")
    assert [layer["name"] for layer in shot.layers()[0]["layers"]] == ["Layer 2", "Layer 3", "Layer 1"]

    window.keys("Home")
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
    window.keys("ctrl+e")
    window.wait_for_title("Export")
    window.click("As in the shot")
    wait_for(lambda: window.shows("Transparent"), "the backgrounds")
    window.keys("Down", "Return")
    wait_for(lambda: window.shows("All but “Paper”"), "the paper to be left out")
    window.click("File", index=1)
    window.keys("ctrl+a")
    window.type(f"{tmp_path}/walk.gif\n")
    window.wait_for_title("Pegbar")

    at_24, at_30 = ([rgba(path) for path in sorted((tmp_path / rate).iterdir())] for rate in ("24", "30"))
    assert (len(at_24), len(at_30), info(shot.save())["fps"]) == (48, 60, [30, 1])
    gone = [ink_in(frame)[0] - 50 for frame in at_24]
    for number, frame in enumerate(at_24):
        x, y = ink_in(frame[200:], darker_than=220)
        assert abs(y + 70 - heights[number // 2 % 8]) <= 1 and abs(x - 50 - gone[number]) <= 1.5
        rows, columns = np.ogrid[:200, :400]
        radii = np.hypot(columns - 50 - gone[number], rows + 0.5 - 60 - number // 2 % 8)
        assert (frame[:200][radii < 30][:, :3] == orange).all() and (frame[:200][radii > 40] == 255).all()
        assert frame[:200][(radii < 35) & (rows < 80)][:, 2].max() <= orange[2]  # no halo inside the line
    steps = np.diff(gone[:37])
    assert abs(gone[36] - 300) <= 1 and steps.min() >= 0 and max(steps[0], steps[-1]) < 3
    assert abs(gone[24] - 176) < 4  # the Bezier with its first handle at frame 24; before the drag it was 222
    assert all(np.array_equal(at_24[4 * n], at_30[5 * n]) for n in range(12))

    delays, pictures = animation(tmp_path / "walk.gif")
    assert sum(delays) == 2000 and min(delays) >= 20
    for start, picture in zip(np.cumsum([0, *delays]), pictures):
        frame = at_30[round(start * 30 / 1000)]
        assert not picture[(frame == 255).all(axis=2)][:, 3].any()
        assert (picture[(frame[..., :3] == orange).all(axis=2)] == (*orange, 255)).all()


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
    spoken = ["rest", "rest", "MBP", "Ah", "Ah", "Ah", "Oh", "Oh", "FV", "Ee", "MBP", "Ah", "Ah"] + ["rest"] * 3
    assert sheet(shot.save()) == {n: name for n, name in enumerate(spoken) if n == 0 or name != spoken[n - 1]}

    window.click_at(*shot.cell(0, 11))
    shot.stroke((150, 200), (150, 220))
    window.export(tmp_path / "frames/##.png")
    for frame, name in enumerate(spoken):
        x, y = ink_in(rgba(tmp_path / f"frames/{frame:02}.png"))
        assert abs(x - mouths[name]) <= 1 and abs(y - (160 if name == "Ah" else 120)) <= 1


@pytest.mark.story
def test_ball_round_the_body(shot, tmp_path):
    window = shot.window
    red, blue, green = (255, 0, 0), (0, 0, 255), (0, 160, 0)

    def figure(colour, kind, *boxes):
        window.activate("colour", repr("#%02x%02x%02x" % colour))
        window.click(kind)
        for left, top, right, bottom in boxes:
            shot.stroke((left, top), (left + 5, top + 5), (right, bottom))

    # From the bottom: a girl who reaches out, the boy, and the ball, which crosses him and comes back.
    window.keys("v")
    window.click("Rectangle")
    window.click("Filled")
    for frame in range(4):
        window.keys(*["n"] * (frame > 0))
        figure(green, "Rectangle", (20, 200, 60, 380), (60, 300 + 4 * frame, 210, 320 + 4 * frame))
    window.keys("Home", "ctrl+shift+n")
    figure(blue, "Rectangle", (170, 40, 230, 380))
    window.keys("ctrl+shift+n")
    for frame, x in enumerate((160, 240, 240, 160)):
        window.keys(*["n"] * (frame > 0))
        figure(red, "Ellipse", (x - 30, 70, x + 30, 130))

    window.keys("Left", "shift+x", "ctrl+Down", "ctrl+Down")

    # Her hand, on every drawing, goes to a layer above him.
    window.keys("Home", "Down", "s")
    shot.stroke((150, 280), (240, 280), (240, 360), (150, 360))
    window.keys("ctrl+a", "ctrl+shift+j")
    window.wait_for_title("Move to Another Layer")
    window.click("Apply")
    window.wait_for_title("Pegbar")
    wait_for(lambda: window.shows("Layer 1 (2)"), "the new layer")
    window.keys("ctrl+Up", "ctrl+Up")
    window.export(tmp_path / "frames/##.png")

    for frame, x in enumerate((160, 240, 240, 160)):
        pixels = rgba(tmp_path / f"frames/{frame:02}.png")[..., :3]
        assert tuple(pixels[100, x]) == red
        assert tuple(pixels[100, 180 if x < 200 else 220]) == (red if frame < 2 else blue)
        assert (pixels[300 + 4 * frame:320 + 4 * frame, 60:210] == green).all()
        assert tuple(pixels[299 + 4 * frame, 200]) == tuple(pixels[310, 215]) == blue
