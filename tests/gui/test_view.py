"""Turning and mirroring the view, guides, canvas-only mode, and fingers as the X server delivers them."""
import math
import struct

import numpy as np
import pytest
import test_tablet
from desktop import Desktop, wait_for
from programs import render
from test_tablet import BUTTON, HEIGHT, WIDTH, XORG, Pen

TOUCH, PINCH = 6, 7
DOWN, MOVE, UP = 18, 19, 20
PINCH_BEGIN, PINCH_UPDATE, PINCH_END = 27, 28, 29

WHITE = (255, 255, 255)


def ink(shot, folder):
    """The middle of what has been drawn, or None."""
    rows, columns = np.nonzero(render(shot.save(), folder, "--frames", 0)[0][..., 0] < 128)
    return (columns.mean(), rows.mean()) if len(rows) else None


def sees_dot(shot, x, y):
    wait_for(lambda: shot.screen_pixel(x, y)[0] < 60, f"a dot at {x}, {y}")


def test_drawing_on_a_turned_and_mirrored_view(shot, tmp_path):
    window = shot.window
    window.keys("6", "6", "6", "4", "h")
    assert min(window.find(name)[1] for name in ("Mirror the View", "Set the View Upright")) > window.find("Canvas")[1]
    window.wait_for_state("view-angle", -30)
    assert window.state("mirror-view") and window.shows("-30°")
    shot.stroke((300, 200))
    sees_dot(shot, 300, 200)
    assert ink(shot, tmp_path) == pytest.approx((200 - 86.6, 250), abs=1.5)
    window.click("Set the View Upright")
    sees_dot(shot, 287, 250)
    window.click("Mirror the View")
    sees_dot(shot, 113, 250)
    assert not window.shows("Mirror the View") and not window.shows("Set the View Upright")


def test_a_drag_turns_the_view_and_snaps_upright(shot):
    def drag(start, end):
        arc = [math.radians(degrees) for degrees in np.linspace(start, end, 12)]
        shot.stroke(*[(200 + 150 * math.cos(angle), 200 + 150 * math.sin(angle)) for angle in arc],
                    holding="shift+space")
    drag(0, 40)
    wait_for(lambda: abs(shot.window.state("view-angle") - 40) < 1, "the turn")
    drag(40, 2)
    shot.window.wait_for_state("view-angle", 0)
    shot.stroke((200, 200), (275, 200), (350, 200), holding="ctrl+space")
    wait_for(lambda: shot.window.shows("200%"), "the zoom")
    assert not shot.window.is_enabled("undo")


def test_guides_are_seen_but_not_exported(shot, tmp_path):
    window = shot.window
    window.keys("ctrl+apostrophe", "ctrl+semicolon")
    wait_for(lambda: WHITE not in (shot.screen_pixel(60, 90), shot.screen_pixel(20, 90)), "the guides")
    assert shot.screen_pixel(50, 90) == shot.screen_pixel(61, 90) == WHITE
    window.activate("guide-settings")
    wait_for(lambda: window.shows("Grid spacing"), "the popover")
    window.type("50\n")
    wait_for(lambda: shot.screen_pixel(50, 90) != WHITE == shot.screen_pixel(60, 90), "the new spacing")
    assert (render(shot.save(), tmp_path, "--frames", 0)[0] == 255).all()


def test_checker_and_pixel_grid(shot):
    def greys():
        return len(shot.window.desktop.screenshot().crop((*shot.at(100, 100), *shot.at(140, 140))).getcolors())
    window = shot.window
    window.keys("Down", "shift+v")
    wait_for(lambda: greys() == 2, "the checker")
    window.activate("show-checker")
    wait_for(lambda: greys() == 1, "plain white")
    window.keys(*["plus"] * 6)
    wait_for(lambda: window.shows("800%") and greys() == 2, "the pixel grid")
    window.activate("show-pixel-grid")
    wait_for(lambda: greys() == 1, "plain white again")


def test_canvas_only(shot):
    window = shot.window
    before = window.find("Canvas")
    window.keys("F11")
    wait_for(lambda: window.find("Canvas")[2:] == (1366, 768), "the whole screen")
    assert not window.shows("Export") and not window.shows("Layer list")
    window.click("Leave Canvas Only")
    wait_for(lambda: window.find("Canvas") == before, "the dockers")
    shot.stroke((100, 100))
    sees_dot(shot, 100, 100)


def axes(x, y):
    return struct.pack("=IQ4x128d", 0, 0b11, x * 65535 / WIDTH, y * 65535 / HEIGHT, *[0] * 126)


class TestFingers:
    @pytest.fixture
    def desktop(self, tmp_path_factory):
        """The emulated tablet's screen, with a touchscreen and a touchpad too."""
        folder = tmp_path_factory.mktemp("x")
        config = test_tablet.CONFIG.replace("SOCKET", str(folder / "pen"))
        for kind in ("Touch", "PointerGesture"):
            config = config.replace('InputDevice "tablet pen"', f'InputDevice "tablet pen"\nInputDevice "{kind}"')
            config += (f'Section "InputDevice"\nIdentifier "{kind}"\nDriver "inputtest"\n'
                       f'Option "SocketPath" "{folder / kind}"\nOption "DeviceType" "{kind}"\nEndSection\n')
        (folder / "xorg.conf").write_text(config)
        desktop = Desktop(folder, (XORG, "-config", folder / "xorg.conf", "-configdir", folder / "none",
                                   "-logfile", folder / "log", "-sharevts", "-novtswitch"))
        devices = desktop.pen, desktop.glass, desktop.pad = [
            Pen(folder / name) for name in ("pen", "Touch", "PointerGesture")]
        yield desktop
        for device in devices:
            device.socket.close()
        desktop.close()

    @pytest.fixture
    def touch(self, shot, desktop):
        def slide(*fingers):
            """Each finger is where it lands and where it lifts."""
            for kind, along in [(DOWN, 0), *[(MOVE, step / 8) for step in range(1, 9)], (UP, 1)]:
                for finger, (start, end) in enumerate(fingers):
                    place = shot.at(*(a + (b - a) * along for a, b in zip(start, end)))
                    if kind != MOVE or start != end:
                        desktop.glass.send(TOUCH, struct.pack("=II", finger + 1, kind) + axes(*place))
        shot.window.set_field("Brush size", 20)
        shot.stroke((200, 200))
        sees_dot(shot, 200, 200)
        return slide

    def test_one_pans_and_two_zoom_and_turn(self, shot, touch, tmp_path):
        touch(((100, 100), (160, 130)))
        sees_dot(shot, 260, 230)
        touch(((210, 230), (200, 100)), ((310, 230), (200, 300)))
        wait_for(lambda: abs(shot.window.state("view-angle") - 80) < 1.5, "the turn")
        sees_dot(shot, 214, 200)
        assert ink(shot, tmp_path) == pytest.approx((200, 200), abs=1)

    def test_a_finger_that_draws_leaves_no_mark_in_a_pinch(self, shot, touch, tmp_path):
        shot.window.activate("touch-draws")
        shot.window.wait_for_state("touch-draws", True)
        touch(((100, 200), (100, 200)))
        sees_dot(shot, 100, 200)
        touch(((50, 50), (90, 50)), ((150, 50), (190, 50)))
        sees_dot(shot, 240, 200)
        assert ink(shot, tmp_path) == pytest.approx((150, 200), abs=2)
        shot.window.keys("m")
        shot.window.wait_for_state("tool", "move")
        touch(((300, 100), (300, 160)))
        sees_dot(shot, 240, 260)
        assert ink(shot, tmp_path) == pytest.approx((150, 260), abs=2)

    def test_a_palm_is_ignored_while_the_pen_is_down(self, shot, desktop, touch, tmp_path):
        def pen(down):
            desktop.pen.send(BUTTON, struct.pack("=iiI4x", 1, 1, down) + axes(*shot.at(100, 200)))
        pen(True)
        sees_dot(shot, 100, 200)
        touch(((300, 300), (340, 360)))
        shot.window.activate("colour-page", "'sliders'")  # a new layout, after which GTK makes up a motion event
        shot.window.find("Hue of the colour")
        pen(False)
        assert ink(shot, tmp_path) == pytest.approx((150, 200), abs=2)
        sees_dot(shot, 200, 200)

    def test_a_touchpad_pinch(self, shot, desktop, touch):
        for kind, *step in [(PINCH_BEGIN, 0, 1, 0), (PINCH_UPDATE, 20, 1.5, 20), (PINCH_UPDATE, 30, 2, 20),
                            (PINCH_END, 0, 2, 0)]:
            shift, scale, twist = step
            desktop.pad.send(PINCH, struct.pack("=HHI6d", kind, 2, 0, shift, 0, shift, 0, scale, twist))
        wait_for(lambda: abs(shot.window.state("view-angle") - 30) < 0.1 and shot.window.shows("200%"), "the pinch")
        sees_dot(shot, 264, 200)


def test_a_dialog_opens_while_a_tooltip_shows(launch_blank):
    """The fixture fails on the critical that GTK 4.8 logs if it carries the tooltip over, off the screen."""
    window = launch_blank()
    x, y, width, height = window.find("Delete Layer")
    before = window.desktop.xdotool("search", "--onlyvisible", "--name", "")
    wait_for(lambda: window.desktop.xdotool("search", "--onlyvisible", "--name", "") != before
             or window.desktop.xdotool("mousemove", x + width // 2, y + height // 2, "sleep", 0.7), "the tooltip")
    window.activate("ask", "'hold'")
    window.wait_for_title("Hold")
    window.type("3")
    window.keys("Escape")
    window.wait_for_title("Pegbar")
