import pytest
from desktop import Desktop, Window, wait_for
from programs import BUILD, info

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
        windows.append(Window(desktop, BUILD / "app/pegbar", tmp_path, *files, **options, **SCRIBBLE))
        return windows[-1]
    yield start
    desktop.screenshot().save(tmp_path / "last-screen.png")
    assert [line for window in windows for line in window.close()] == []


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
def shot(launch, tmp_path):
    return Shot(launch(), tmp_path / "a & <b>.pegbar")
