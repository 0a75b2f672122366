"""Editing transform masks on the canvas, painting through them, and baking them."""
import numpy as np
import pytest
from desktop import wait_for
from programs import render, rgba

WHITE, BLACK, RED = (255, 255, 255), (0, 0, 0), (255, 0, 0)


def draw_square(shot):
    """A black one from 150 to 250."""
    window = shot.window
    window.activate("colour", "'#000000'")
    window.activate("shape-filled")
    window.activate("draw-shape", "('rectangle', 150.0, 150.0, 250.0, 250.0)")
    see(shot, (200, 200), BLACK)


def see(shot, point, colour):
    wait_for(lambda: shot.screen_pixel(*point)[:3] == colour, f"{colour} at {point}")


def drag(shot, start, end, **options):
    shot.stroke(start, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), end, **options)


def add_mask(shot, kind):
    shot.window.activate("new-layer-of-kind", repr(kind))
    shot.window.wait_for_state("tool", "transform")


@pytest.mark.story
def test_bake_and_fix(shot, tmp_path):
    window = shot.window
    draw_square(shot)
    add_mask(shot, "free-transform")
    window.click("Key")
    window.click_at(*shot.cell(-1, 12))
    drag(shot, (180, 180), (240, 180))
    window.click("Add key")
    drag(shot, (180, 180), (240, 180))
    drag(shot, (360, 200), (260, 300), holding="shift")
    window.export(tmp_path / "before/##.png")

    # Halfway there it is a diamond, whose tip is rubbed out and whose middle gets a dot.
    window.click_at(*shot.cell(-1, 6))
    window.click("Bake")
    wait_for(lambda: window.shows("Baked Frames"), "the baked frame")
    window.keys("e")
    shot.stroke((205, 135), (230, 135), (255, 135))
    window.keys("b")
    window.activate("colour", "'#ff0000'")
    shot.stroke((230, 200))
    window.click_at(*shot.cell(1, 7))
    window.keys("Delete")
    wait_for(lambda: window.shows("There is no key here"), "the empty cell to be refused")
    window.export(tmp_path / "after/##.png")

    for frame in range(16):
        before, after = (rgba(tmp_path / f"{name}/{frame:02}.png")[..., :3] for name in ("before", "after"))
        assert (before == after).all() == (frame != 6)
        if frame == 6:
            assert [tuple(before[y, 230]) for y in (135, 200)] == [BLACK, BLACK]
            assert [tuple(after[y, 230]) for y in (135, 200)] == [WHITE, RED]
            assert (before[215:] == after[215:]).all()
    saved = render(shot.save(), tmp_path / "saved")
    assert all(np.array_equal(saved[frame], rgba(tmp_path / f"after/{frame:02}.png")) for frame in (5, 6, 7))


def test_each_mask_is_edited_on_the_canvas(shot):
    window = shot.window
    draw_square(shot)
    for kind, start, end, covered in [("free-transform", (250, 250), (300, 300), (120, 120)),
                                      ("perspective", (150, 150), (100, 100), (130, 130)),
                                      ("cage", (258, 258), (350, 350), (265, 265)),
                                      ("warp", (250, 200), (310, 200), (270, 206)),
                                      ("liquify", (240, 200), (310, 200), (260, 200)),
                                      ("mesh", (200, 150), (200, 90), (210, 125))]:
        add_mask(shot, kind)
        see(shot, covered, WHITE)
        drag(shot, start, end)
        see(shot, covered, BLACK)
        window.keys("ctrl+z")
        see(shot, covered, WHITE)
        if kind != "mesh":
            window.keys("ctrl+z")

    # A column is added, its nodes are chosen with a box and moved together, and paint follows them.
    shot.stroke((225, 200), holding="ctrl")
    drag(shot, (215, 120), (290, 280))
    drag(shot, (225, 200), (285, 200))
    see(shot, (297, 240), BLACK)
    see(shot, (160, 160), BLACK)
    window.keys("b")
    window.activate("colour", "'#ff0000'")
    shot.stroke((297, 230))
    see(shot, (297, 230), RED)
    window.activate("layer-visible")
    see(shot, (237, 230), RED)

    # Delete takes the chosen corner of a keyed cage, and leaves the rest of the pose.
    window.activate("delete-layer")
    add_mask(shot, "cage")
    window.click("Key")
    drag(shot, (258, 258), (350, 350))
    drag(shot, (142, 142), (60, 60))
    see(shot, (120, 120), BLACK)
    window.keys("Delete")
    see(shot, (120, 120), WHITE)
    see(shot, (275, 275), BLACK)

    # Off a key, the remedy keys the cage for a drag, and its layer for paint.
    window.click_at(*shot.cell(-1, 12))
    drag(shot, (350, 350), (380, 380))
    window.click("Add key")
    window.keys("b")
    shot.stroke((100, 300))
    window.click("Add key")
    shot.stroke((100, 300))
    see(shot, (100, 300), RED)
