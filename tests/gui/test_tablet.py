"""A pen as the X server delivers it, from an emulated tablet: Xorg's inputtest driver on a dummy screen."""
import socket
import struct
import subprocess
from pathlib import Path

import pytest
from desktop import Desktop, wait_for
from programs import render

XORG = Path("/usr/lib/xorg/Xorg")
WIDTH, HEIGHT = 1024, 768
VERSION, SYNC, MOTION, BUTTON = 0, 1, 2, 4

CONFIG = f"""
Section "ServerFlags"
  Option "AutoAddDevices" "off"
  Option "AutoAddGPU" "off"
EndSection
Section "Device"
  Identifier "card"
  Driver "dummy"
  VideoRam 16384
EndSection
Section "Screen"
  Identifier "screen"
  Device "card"
  DefaultDepth 24
  SubSection "Display"
    Depth 24
    Virtual {WIDTH} {HEIGHT}
  EndSubSection
EndSection
Section "InputDevice"
  Identifier "tablet pen"
  Driver "inputtest"
  Option "SocketPath" "SOCKET"
  Option "DeviceType" "PointerAbsolute"
  Option "PointerHasPressure" "true"
EndSection
Section "ServerLayout"
  Identifier "layout"
  Screen "screen"
  InputDevice "tablet pen"
EndSection
"""


class Pen:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(str(path))
        self.send(VERSION, struct.pack("HH", 1, 1))

    def send(self, kind, body=b""):
        """Waits for the server, which gives events that are queued together the position of the last."""
        self.socket.sendall(struct.pack("II", 8 + len(body), kind) + body)
        if kind != VERSION:
            self.socket.sendall(struct.pack("II", 8, SYNC))
        self.socket.recv(64)

    def stroke(self, samples):
        def axes(x, y, pressure):
            values = [x * 65535 / WIDTH, y * 65535 / HEIGHT, 0, 0, pressure * 1000] + [0] * 123
            return struct.pack("=IQ4x128d", 0, 0b10011, *values)

        def move(*sample):
            self.send(MOTION, struct.pack("=I4x", 1) + axes(*sample))
        move(*samples[0][:2], 0)
        self.send(BUTTON, struct.pack("=iiI4x", 1, 1, 1) + axes(*samples[0]))
        for sample in samples:
            move(*sample)
        self.send(BUTTON, struct.pack("=iiI4x", 1, 1, 0) + axes(*samples[-1][:2], 0))


@pytest.fixture
def desktop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("x")
    (folder / "xorg.conf").write_text(CONFIG.replace("SOCKET", str(folder / "pen")))
    desktop = Desktop(folder, (XORG, "-config", folder / "xorg.conf", "-configdir", folder / "none",
                               "-logfile", folder / "log", "-sharevts", "-novtswitch"))
    desktop.pen = Pen(folder / "pen")
    yield desktop
    desktop.pen.socket.close()
    desktop.close()


def widths(shot, folder):
    frame = render(shot.save(), folder, "--frames", 0)[0]
    return ((255 - frame[..., 0]) / (255 - 26)).sum(axis=0)


def report_as_tool(desktop, kind):
    """As the Wacom driver does."""
    for name, form, values in (("Wacom Tool Type", "atom", [kind]), ("Wacom Serial IDs", "int", [1, 0, 0, 7, 9])):
        subprocess.run(["xinput", "set-prop", "tablet pen", f"--type={form}", "--format=32", name, *map(str, values)],
                       env=desktop.env, check=True)


def test_pressure_of_merged_samples_and_the_eraser_end(shot, desktop, tmp_path):
    shot.window.set_field("Brush size", 30)
    report_as_tool(desktop, "STYLUS")
    desktop.pen.stroke([(*shot.at(x, 200), 0.2 if x < 150 or x > 250 else 1) for x in range(20, 380, 4)])
    report_as_tool(desktop, "ERASER")
    desktop.pen.stroke([(*shot.at(50, y), 1) for y in range(100, 300, 10)])
    wait_for(lambda: shot.screen_pixel(330, 200)[0] < 50 and shot.screen_pixel(50, 200)[0] == 255, "both strokes")
    assert widths(shot, tmp_path)[[50, 100, 200, 330]] == pytest.approx([0, 7, 30, 7], abs=0.5)


def test_pressure_of_a_pen_that_is_no_tool(shot, desktop, tmp_path):
    shot.window.set_field("Brush size", 30)
    desktop.pen.stroke([(*shot.at(x, 200), 0.2 + x / 500) for x in range(0, 400, 4)])
    wait_for(lambda: shot.window.is_enabled("undo"), "the stroke")
    assert widths(shot, tmp_path)[[100, 300]] == pytest.approx([12.7, 24.2], abs=0.7)


def test_the_pressure_curve_and_its_test_pad(shot, desktop, tmp_path):
    window = shot.window
    window.set_field("Brush size", 30)
    window.keys("ctrl+comma")
    window.wait_for_title("Preferences")
    x, y, width, height = window.find("Pressure curve")
    window.drag([(x + width / 2, y + height / 2), (x + width / 2, y + 10 + (height - 20) * 0.2)])
    x, y, _, _ = window.find("Test pad")
    desktop.pen.stroke([(x + along, y + 50, 0.5) for along in range(20, 200, 4)])
    wait_for(lambda: window.shows("Pen pressure: 50%"), "the reading")
    wait_for(lambda: desktop.screenshot().getpixel((x + 100, y + 56))[0] < 50, "a wide line on the pad")
    window.keys("Escape")
    window.wait_for_title("Pegbar")
    desktop.pen.stroke([(*shot.at(x, 200), 0.5) for x in range(20, 380, 4)])
    wait_for(lambda: window.is_enabled("undo"), "the stroke")
    assert widths(shot, tmp_path)[200] == pytest.approx(30 * (0.04 + 0.96 * 0.8), abs=0.7)
