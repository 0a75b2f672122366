"""Whole pieces of work, from start to exported pixels."""
import math

import numpy as np
from desktop import wait_for
from programs import decode, rgba, sheet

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
