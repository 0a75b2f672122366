import pytest
from desktop import FRAME_WIDTH, NAMES_WIDTH, RULER_HEIGHT, Desktop, Window, wait_for
from programs import WINDOW, info
from sound_server import SoundServer

SIZE = 400

# Overwrites freed memory, so that using it crashes.
SCRIBBLE = {"G_SLICE": "always-malloc", "MALLOC_PERTURB_": "165"}


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("desktop"))
    yield desktop
    desktop.close()


@pytest.fixture
def launch(desktop, tmp_path):
    """Starts Pegbar. A crash or a critical in its log fails the test."""
    windows = []

    def start(*files, **options):
        windows.append(Window(desktop, WINDOW, tmp_path, *files, **options, **SCRIBBLE))
        return windows[-1]
    yield start
    desktop.screenshot().save(tmp_path / "last-screen.png")
    assert [line for window in windows for line in window.close()] == []


@pytest.fixture
def launch_blank(launch):
    """Starts Pegbar, and takes the shot that the welcome view offers."""
    def start(**options):
        window = launch(**options)
        window.keys("Return")
        window.wait_for_title("Untitled")
        return window
    return start


class Shot:
    """A new square shot of 16 frames in the window, made through its dialog and shown at 100%."""

    def __init__(self, window, path):
        self.window, self.path, self.saved = window, path, False
        window.keys("ctrl+n")
        window.wait_for_title("New Shot")
        window.type(f"{SIZE}\t{SIZE}\t24\t16\n")
        window.wait_for_title("Untitled")
        wait_for(lambda: window.shows(f"{SIZE} × {SIZE}"), "the new shot")
        self.at, self.cell = window.actual_size(SIZE, SIZE), window.timeline()

    def stroke(self, *points, **options):
        self.window.drag([self.at(*point) for point in points], **options)

    def draw_dots(self, count):
        """A drawing on each of the first frames: a dot at (50, 50), then at (100, 50), and so on."""
        for number in range(count):
            if number:
                self.window.keys("n")
            self.stroke((50 + 50 * number, 50))

    def switch(self, row, name):
        """A place in the timeline's column of names."""
        x, y = self.cell(row, 0)
        return x - FRAME_WIDTH / 2 - NAMES_WIDTH + {"visible": 15, "name": 90, "onion": 162, "solo": 184}[name], y

    def key_property(self, name, values):
        for frame, value in values.items():
            self.window.activate("frame", str(frame))
            self.window.activate("toggle-property-key", repr(name))
            self.window.activate("set-property", str((name, [float(number) for number in value])))

    def show_curves(self, lowest, highest, hide=()):
        """Gives a function from a frame and a value to the screen, for curves that span those values."""
        self.window.click("Curves")
        x, y, _, height = self.window.find("Curve editor")
        for channel in hide:
            self.window.click_at(x + 15, y + RULER_HEIGHT + 24 * channel + 12)
        return lambda frame, value: (
            x + NAMES_WIDTH + (frame + 0.5) * FRAME_WIDTH,
            y + RULER_HEIGHT + (height - RULER_HEIGHT) * (0.5 - ((value - lowest) / (highest - lowest) - 0.5) / 1.3))

    def set_rate(self, rate, keep_frames=False):
        self.window.click("Frame Rate and Background…")
        self.window.wait_for_title("Frame Rate")
        self.window.type(rate)
        if keep_frames:
            self.window.click("Keep frame numbers: it plays faster or slower")
        self.window.click("Apply")
        self.window.wait_for_title("Pegbar")

    def screen_pixel(self, x, y):
        return self.window.desktop.screenshot().getpixel(self.at(x, y))

    def save(self):
        before = self.path.stat().st_ino if self.saved else None
        self.window.keys("ctrl+s")
        if not self.saved:
            self.window.choose_file("Save As", self.path.with_suffix(""))
        wait_for(lambda: self.path.exists() and self.path.stat().st_ino != before, "the save")
        self.window.wait_for_title(f"{self.path.name} – ")
        self.saved = True
        return self.path

    def layers(self):
        return info(self.save())["layers"]


@pytest.fixture
def new_shot(tmp_path):
    return lambda window: Shot(window, tmp_path / "a & <b>.pegbar")


@pytest.fixture
def shot(launch, new_shot):
    return new_shot(launch())


@pytest.fixture
def sound_server(tmp_path_factory):
    """Pegbar reaches it only if launched with its address as PULSE_SERVER."""
    server = SoundServer(tmp_path_factory.mktemp("sound"))
    yield server
    server.close()
