"""Exports from the command line, timed as whole processes."""
import os
import re
import shutil
import subprocess
from pathlib import Path

from suite import HERE, Line, Run, Suite, in_turn, label, measure, median_run

# As in libanim/media/video-encoder.c at the usual quality.
X264 = ("-c:v libx264 -preset faster -tune animation -crf 16 -pix_fmt yuv420p -colorspace bt709 "
        "-color_primaries bt709 -color_trc bt709 -color_range tv -movflags +faststart").split()


def export_png(suite: Suite, source: Path, *options: str) -> Run:
    shutil.rmtree(suite.scratch / "ours", ignore_errors=True)
    return measure([suite.cli, "render", source, "-o", suite.scratch / "ours/####.png", *options])


def export_with_krita(suite: Suite, source: Path) -> Run:
    """With every core, and after a run that fills its settings folder. Its X server's start is not counted."""
    report = suite.scratch / "time"
    env = {**os.environ, "KRITA_HOME": str(suite.shots / "krita"), "KRITA_CLONES": str(os.cpu_count()),
           "KRITA_TIME": str(report), "KRITA_TIMEOUT": "3600"}
    for kra in suite.generate("tiny"), source:
        shutil.rmtree(suite.scratch / "krita", ignore_errors=True)
        subprocess.run([HERE / "krita_render.sh", kra, suite.scratch / "krita"], check=True, env=env)
    clock = re.search(r"Elapsed.*\): (\S+)", report.read_text())[1].split(":")
    return Run(sum(float(part) * 60 ** i for i, part in enumerate(reversed(clock))),
               int(re.search(r"Maximum resident.*: (\d+)", report.read_text())[1]) / 1024)


def size_of(folder: Path) -> int:
    return sum(frame.stat().st_size for frame in folder.iterdir())


def png(suite: Suite):
    for source in suite.choose("shot-hd", "shot-4k", "shot-hd-cels"):
        least = 12 if source.stem == "shot-hd-cels" else 15
        runs = [export_png(suite, source) for _ in range(2)]
        theirs = export_with_krita(suite, source)
        ours = median_run(runs + [export_png(suite, source) for _ in range(3)])
        speed = theirs.seconds / ours.seconds
        size = size_of(suite.scratch / "ours") / size_of(suite.scratch / "krita")
        yield Line(f"PNG export of {label(source)}", "Krita",
                   f"{speed:.1f}x as fast ({ours.seconds:.2f} s against {theirs.seconds:.1f} s); "
                   f"files {size:.2f}x the size", f"{least}x; 1.1x", speed >= least and size <= 1.1)
        memory = ours.megabytes / theirs.megabytes
        yield Line("Its peak memory", "Krita's", f"{memory:.2f}x ({ours.megabytes:.0f} MB against "
                   f"{theirs.megabytes:.0f} MB)", *(("0.5x", memory <= 0.5) if source.stem == "shot-hd" else ()))


def length(suite: Suite):
    long, short = in_turn(*(lambda source=source: export_png(suite, source)
                            for source in map(suite.generate, ("shot-long", "shot-hd"))), rounds=3)
    time, memory = long.seconds / short.seconds, long.megabytes / short.megabytes
    yield Line("PNG export of `shot-long`", "`shot-hd`", f"{time:.1f}x the time ({long.seconds:.1f} s); "
               f"{memory:.2f}x the memory", "11x; 1.5x", time <= 11 and memory <= 1.5)


def mp4(suite: Suite):
    """ffmpeg reads the frames in the encoder's own form, from the page cache, so that encoding is all it does."""
    for source in suite.choose("shot-hd"):
        facts = suite.describe(source)
        width, height = (facts[side] + facts[side] % 2 for side in ("width", "height"))
        exact, raw = suite.scratch / "exact.mkv", suite.scratch / "raw.yuv"
        measure([suite.cli, "render", source, "--background", "white", "-o", exact])
        measure(["ffmpeg", "-y", "-i", exact, "-vf", f"pad={width}:{height},scale=out_color_matrix=bt709",
                 "-pix_fmt", "yuv420p", "-f", "rawvideo", raw])
        ours, theirs = in_turn(
            lambda: measure([suite.cli, "render", source, "-o", suite.scratch / "ours.mp4"]),
            lambda: measure(["ffmpeg", "-y", "-f", "rawvideo", "-pix_fmt", "yuv420p", "-s", f"{width}x{height}", "-r",
                             "%d/%d" % tuple(facts["fps"]), "-i", raw, *X264, suite.scratch / "theirs.mp4"]))
        raw.unlink()
        time = ours.seconds / theirs.seconds
        yield Line(f"MP4 export of {label(source)}", "`ffmpeg` encoding its frames from raw YUV",
                   f"{time:.2f}x the time ({ours.seconds:.2f} s against {theirs.seconds:.2f} s)", "1.15x", time <= 1.15)


def threads(suite: Suite):
    for source in suite.choose("shot-hd"):
        one, two = in_turn(lambda: export_png(suite, source, "--threads", "1"),
                           lambda: export_png(suite, source, "--threads", "2"), rounds=9)
        speed = one.seconds / two.seconds
        yield Line(f"PNG export of {label(source)} on two threads", "one thread", f"{speed:.2f}x as fast", "1.8x",
                   speed >= 1.8)
