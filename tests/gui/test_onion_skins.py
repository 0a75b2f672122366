import numpy as np
import pytest
from desktop import wait_for
from programs import render, sheet


@pytest.fixture
def dots(shot):
    """Five drawings on ones, each a dot, with the playhead on the third. Gives what a dot looks like on screen."""
    shot.draw_dots(5)
    shot.window.keys("comma", "comma")

    def look(x, y=50):
        red, green, blue = shot.screen_pixel(x, y)
        if max(red, green, blue) - min(red, green, blue) < 12:
            return "." if red > 250 else "#"
        return "rgb"[np.argmax((red, green, blue))]

    def expect(text):
        wait_for(lambda: "".join(look(50 + 50 * i) for i in range(5)) == text, text)

    expect.look = look
    return expect


def test_each_skin_has_a_switch_and_the_row_has_one_for_all(shot, dots, tmp_path):
    window = shot.window
    window.click_at(*shot.switch(0, "onion"))
    dots("rr#gg")
    window.click("Colour")
    window.click("Onion Skins")
    window.click("Onion skin 1 before")
    dots("r.#gg")
    window.click("Onion skin 1 before")
    window.keys("Home")
    dots("#gg..")
    window.click("Onion Skins Wrap Round the Range")
    dots("#ggrr")
    window.click_at(*shot.cell(0, 2))
    window.activate("label-keys", "6")
    window.keys("Home")
    window.click("Only keys labelled: Red")
    wait_for(lambda: dots.look(150) != "." and dots.look(100) == dots.look(250) == ".", "the labelled skin alone")
    assert np.ptp(render(shot.save(), tmp_path, "--frames", 0)[0][..., :3], axis=2).max() < 8
    window.click_at(*shot.switch(0, "onion"))
    dots("#....")


def test_a_pinned_drawing_stays(shot, dots):
    shot.window.keys("shift+p", "Home")
    dots("#.b..")
    shot.window.keys("ctrl+z", "Home")
    dots("#....")


def test_flipping_springs_back(shot, dots):
    xdotool = shot.window.desktop.xdotool
    xdotool("mousemove", *shot.at(200, 300), "sleep", 0.1, "keydown", "c", "sleep", 0.1)
    try:
        xdotool("mousemove", *shot.at(235, 300))
        dots("...#.")
        xdotool("mousemove", *shot.at(135, 300))
        dots("#....")
        assert shot.window.state("frame") == 2
    finally:
        xdotool("keyup", "c")
    dots("..#..")


def test_a_skin_comes_off_its_pegs_and_no_pixel_moves(shot, dots):
    window = shot.window
    before = shot.save().read_bytes()
    window.keys("o")
    dots("rr#gg")
    shot.stroke((100, 50), (100, 100), (100, 150), holding="g")
    dots("r.#gg")
    assert dots.look(100, 150) == "r"
    shot.stroke((130, 150), (130, 200), (130, 250), holding="g")
    shot.stroke((330, 250), (280, 330), (130, 380), holding="g+shift")  # a quarter turn about (130, 250)
    wait_for(lambda: dots.look(130, 220) == "r", "the turned skin")
    window.click("Back on the Pegs")
    dots("rr#gg")
    assert "*" not in window.title() and shot.path.read_bytes() == before and len(sheet(shot.path)) == 5


def test_the_fill_shows_the_skins_of_the_lines_that_it_reads(shot, dots):
    window = shot.window
    lines = window.state("layer")
    window.keys("o", "ctrl+shift+n", "ctrl+Down", "shift+k")
    window.click("Fill within its lines")
    window.wait_for_state("fill-reads", lines)
    dots("..#..")
    window.keys("f")
    wait_for(lambda: dots.look(100) + dots.look(200) == "rg", "the lines' skins")
