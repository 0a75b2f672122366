"""From starting a program until a stroke shows on its canvas. Both are watched from outside, on the screen."""
import contextlib
import itertools
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from desktop import XVFB, Desktop, wait_for
from suite import SCREEN, Failed, Line, Suite, label

# A stroke leaps over this strip, so no cursor or brush outline ever lies in it.
X, Y, WIDTH, HEIGHT = SCREEN[0] * 2 // 5, SCREEN[1] * 2 // 5, 8, 60
LEAP = 120
PAUSE = 0.01


class Screen:
    """Xvfb's own picture, which costs it nothing to read."""

    def __init__(self, folder: Path):
        self.desktop = Desktop(folder, (*XVFB, "-screen", "0", "%dx%dx24" % SCREEN, "-fbdir", folder))
        self.file = (folder / "Xvfb_screen0").open("rb")
        self.start = os.fstat(self.file.fileno()).st_size - 4 * SCREEN[0] * SCREEN[1]

    def read_strip(self) -> bytes:
        return b"".join(os.pread(self.file.fileno(), 4 * WIDTH, self.start + 4 * (y * SCREEN[0] + X))
                        for y in range(Y, Y + HEIGHT))

    def stroke(self) -> None:
        y = Y + HEIGHT // 2
        self.desktop.xdotool("mousemove", X - LEAP, y, "mousedown", 1, "mousemove", X - LEAP + 9, y, "mousemove",
                             X + LEAP, y, "mousemove", X + LEAP + 9, y, "mouseup", 1)

    def close(self) -> None:
        self.file.close()
        self.desktop.close()


@contextlib.contextmanager
def running(screen: Screen, command: list, home: Path):
    screen.desktop.xdotool("mousemove", 0, 0)
    with subprocess.Popen(command, env={**screen.desktop.env, "HOME": str(home), "TMPDIR": str(home)},
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()
    for journal in home.glob(".local/state/pegbar/recovery/*"):
        journal.unlink()
    time.sleep(1)


def is_at_rest(process: subprocess.Popen) -> bool:
    def ticks():
        return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().rsplit(")")[-1].split()[11:13]))
    before = ticks()
    time.sleep(2)
    return ticks() - before < 10


def learn_picture(screen: Screen, command: list, home: Path) -> bytes:
    """The first start also fills its settings folder and the page cache."""
    with running(screen, command, home) as process:
        wait_for(lambda: is_at_rest(process), f"{command[0]} to start", 600)
        return screen.read_strip()


def time_launch(screen: Screen, command: list, home: Path, picture: bytes) -> float:
    start = time.perf_counter()
    with running(screen, command, home):
        for wanted in True, False:
            for turn in itertools.count():
                if (screen.read_strip() == picture) == wanted:
                    break
                if time.perf_counter() - start > 120:
                    raise Failed(f"{command[0]} showed no {'picture' if wanted else 'stroke'}")
                if not wanted and turn % 20 == 0:
                    screen.stroke()
                time.sleep(PAUSE)
        return time.perf_counter() - start


def launch(suite: Suite):
    pegbar, krita = [suite.build / "app/pegbar"], ["krita", "--nosplash"]
    cases = [("empty", pegbar, [*krita, "--new-image", "RGBA,U8,1920,1080"])]
    for source in suite.choose("shot-hd"):
        if suite.describe(source)["warnings"]:
            yield Line(f"Launch with {label(source)}", "Krita", "not timed, since it opens with a list of warnings")
        else:
            cases.append((f"with {label(source)}", [*pegbar, source], [*krita, source]))
    with tempfile.TemporaryDirectory(dir=suite.scratch) as folder, contextlib.closing(Screen(Path(folder))) as screen:
        home = Path(folder)
        for name, *commands in cases:
            pictures = [learn_picture(screen, command, home) for command in commands]
            rounds = [[time_launch(screen, command, home, picture) for command, picture in zip(commands, pictures)]
                      for _ in range(3)]
            ours, theirs = map(statistics.median, zip(*rounds))
            yield Line(f"Launch until a stroke shows, {name}", "Krita",
                       f"{theirs / ours:.1f}x as fast ({ours:.2f} s against {theirs:.1f} s)", "5x", theirs >= 5 * ours)
