"""The window on Wayland, under Weston."""
import subprocess

import pytest
from desktop import Window, wait_for
from programs import DEMO, WINDOW, render, sheet


@pytest.fixture
def on_wayland(desktop, tmp_path):
    """Starts Weston with one of its backends, and Pegbar in it with no X display."""
    socket, started = f"wayland-{tmp_path.name}", []

    def start(backend, *arguments):
        started.append(subprocess.Popen(
            ["weston", "--no-config", f"--backend={backend}-backend.so", "--use-pixman", f"--socket={socket}",
             "--width=1366", "--height=768", "--shell=kiosk-shell.so", "--idle-time=0"],
            env=desktop.env, stderr=subprocess.DEVNULL))
        wait_for((desktop.folder / "run" / socket).exists, "Weston")
        started.append(Window(desktop, WINDOW, tmp_path, *arguments, settled="",
                              GDK_BACKEND="wayland", WAYLAND_DISPLAY=socket, DISPLAY=""))
        return started[-1]
    yield start
    desktop.screenshot().save(tmp_path / "last-screen.png")
    complaints = started[1].close() if started[1:] else []
    started[0].terminate()
    started[0].wait()
    assert complaints == []


def test_the_demo_plays_with_no_screen_and_no_seat(on_wayland):
    window = on_wayland("headless", DEMO)
    wait_for(lambda: window.shows("demo.pegbar"), "the demo")
    window.activate("show-history-docker")
    window.activate("detach-layers-docker")
    window.activate("frame", "0")
    window.activate("play")
    wait_for(lambda: window.state("frame") > 10, "playback")


def test_drawing_by_pointer_and_keys(on_wayland, tmp_path):
    """Weston is itself a window of the X server, and hands on its input."""
    path = tmp_path / "shot.pegbar"
    window = on_wayland("x11")
    wait_for(lambda: window.shows("Start Drawing"), "the welcome view")
    window.wait_for_title("Weston")
    wait_for(lambda: window.shows("Exposure sheet") or window.keys("alt+d"), "a new shot")
    window.drag([(400, 300), (500, 300), (700, 300)])
    window.wait_for_state("go-to-step", 1)
    wait_for(lambda: window.desktop.screenshot().getpixel((550, 300))[0] < 128, "the ink on the screen")
    window.keys("n", "apostrophe", "ctrl+s")
    wait_for(lambda: window.shows("Save As"), "the file chooser")
    window.keys("ctrl+a")
    window.type(str(path))
    wait_for(lambda: path.exists() or window.keys("Return"), "the save")
    assert sheet(path) == {0: "1", 1: None} and (render(path, tmp_path / "out", "--frames", "0")[0][..., 0] < 99).any()
