"""Work in the real window, under Xvfb with GTK's software renderer."""
import re
import shutil
import tempfile
import time
from pathlib import Path

from desktop import Window
from programs import DATA
from suite import Line, Suite, label, measure

# GLib keeps a thread that has no more work for 15 seconds.
SETTLING_SECONDS, IDLE_SECONDS = 20, 20


def playing(suite: Suite):
    for source in suite.choose("shot-hd", "shot-long"):
        seen = suite.window_figures("playback", source)
        yield Line(f"Playing {label(source)} straight after opening", "the clock",
                   f"{seen['rate']:.1f} fps; {seen['dropped']:.0f} of {seen['frames']:.0f} frames dropped",
                   f"{seen['wanted rate']:.3g} fps; under 1%",
                   seen["rate"] > 0.99 * seen["wanted rate"] and seen["dropped"] < seen["frames"] / 100)


def skins(suite: Suite):
    for source in suite.choose("shot-hd"):
        times = suite.window_figures("skins", source)
        for kind, work in (("wait", f"Stepping through {label(source)} with 10 onion skins each side"),
                           ("rendering", "The processor time of its rendering, without GTK's painting")):
            pairs = [(times[name], times[name + "0"]) for name in times if re.fullmatch(kind + r" \d+ 1", name)]
            if not pairs:
                yield Line(work, "one each side", "no layer has 22 drawings")
                break
            one, ten = max(pairs, key=lambda pair: pair[1] / pair[0])
            yield Line(work, "one each side", f"{ten / one:.1f}x the time on the worst layer ({ten:.0f} ms against "
                       f"{one:.0f} ms)", "3x", ten <= 3 * one)


def saving(suite: Suite):
    for source in suite.choose("shot-long"):
        with tempfile.TemporaryDirectory(dir=suite.scratch) as folder:
            measure([suite.cli, "convert", source, f"{folder}/shot.pegbar"])
            times = suite.window_figures("save", f"{folder}/shot.pegbar")
        ratio = times["save"] / times["synced copy"]
        yield Line(f"Saving {label(source)} after one stroke", "copying the file and syncing the copy",
                   f"{ratio:.1f}x the time ({times['save']:.0f} ms against {times['synced copy']:.0f} ms)", "2x",
                   ratio <= 2)
        ratio = times["save"] / times["copy"]
        yield Line("The same", "copying it into the page cache, as `cp` does",
                   f"{ratio:.1f}x the time ({times['save']:.0f} ms against {times['copy']:.0f} ms)", "2x", ratio <= 2)
        yield Line("The main loop's longest wait meanwhile", "a frame at 24 fps",
                   f"{times['longest wait'] * 24 / 1000:.2f}x ({times['longest wait']:.0f} ms)", "1x",
                   times["longest wait"] <= 1000 / 24)


def count_turns(process_id: int) -> int:
    """How often any of its threads has had the processor."""
    return sum(int(path.read_text().split()[2]) for path in Path(f"/proc/{process_id}/task").glob("*/schedstat"))


def idle(suite: Suite):
    """After linking a sound, playing and drawing, with the pointer left on the canvas."""
    for source in suite.choose("shot-hd"):
        with tempfile.TemporaryDirectory(dir=suite.scratch) as home:
            has_warnings = suite.describe(source)["warnings"]
            window = Window(suite.desktop, suite.build / "app/pegbar", home, source,
                            settled="Not Everything" if has_warnings else f"{source.name} – ")
            try:
                window.keys("Escape")
                window.wait_for_title("Pegbar")
                window.activate("new-sound", f"b'{shutil.copy(DATA / 'version-5 media/line.wav', home)}'")
                window.keys("Return")
                time.sleep(2)
                window.keys("Return")
                x, y, width, height = window.find("Canvas")
                window.drag([(x + width // 3, y + height // 2), (x + width // 2, y + height // 2)])
                time.sleep(SETTLING_SECONDS)
                before = count_turns(window.process.pid)
                time.sleep(IDLE_SECONDS)
                turns = count_turns(window.process.pid) - before
            finally:
                window.close()
        yield Line(f"An idle window with {label(source)} and a linked sound", "",
                   f"its threads ran {turns} times in {IDLE_SECONDS} s", "0", turns == 0)


def timeline(suite: Suite):
    for gesture, ratio in suite.window_figures("timeline").items():
        yield Line(f"The timeline of 100 layers by 10,000 frames, {gesture}", "10 by 100", f"{ratio:.1f}x the time")


def safety(suite: Suite):
    for source in suite.choose("shot-long"):
        for budget in 512, 1024:
            seen = suite.window_figures("safety", str(budget), source)
            yield Line(f"Peak memory drawing on {label(source)}, playing and saving it", f"a budget of {budget} MiB",
                       f"{seen['peak'] / budget:.2f}x")
        yield Line("From a stroke's end until it is in the journal", "a new shot",
                   f"{seen['opened'] / seen['new']:.1f}x the time ({seen['opened']:.0f} ms); the slowest took "
                   f"{seen['slowest opened']:.0f} ms")
