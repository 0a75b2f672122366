"""Measures Pegbar beside its peers and baselines, and prints the tables of docs/performance.md."""
import argparse
import contextlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

import engine
import exports
import launch
import scaling
import video
import window
from suite import Suite

WITH_TARGETS = (exports.png, exports.length, exports.mp4, exports.threads, engine.compositing, engine.kernels,
                window.playing, window.skins, launch.launch, window.saving, window.idle)
OTHERS = (engine.strokes, engine.fills, video.references, window.timeline, window.safety, scaling.growth)


def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = subprocess.run(["dpkg-query", "-W", "-f", "${Package} ${Version}, ", "krita", "ffmpeg", "libcairo2",
                               "libgtk-4-1", "gcc"], capture_output=True, text=True).stdout
    return f"{versions}on {len(os.sched_getaffinity(0))} cores of {processor[1] if processor else os.uname().machine}"


def print_table(suite: Suite, parts: list, headings: tuple) -> None:
    if parts:
        print("\n| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|", flush=True)
    for part in parts:
        for line in part(suite):
            verdict = {True: "met", False: "**missed**", None: ""}[line.met]
            print("| " + " | ".join((*line[:4], verdict)[:len(headings)]) + " |", flush=True)


def existing(name: str) -> Path:
    if not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"{name}: no such file")
    return Path(name).resolve()


def main() -> None:
    names = [part.__name__ for part in WITH_TARGETS + OTHERS]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=existing, metavar="FILE.kra", help="in place of the generated shots")
    parser.add_argument("--only", action="append", choices=names, metavar="PART", help="one of: " + ", ".join(names))
    parser.add_argument("--seed", type=int, default=1, help="of the generated shots")
    options = parser.parse_args()
    build = Path(os.environ["PEGBAR_BUILD"]).resolve()
    # Not the temporary folder, which is often in memory.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        with contextlib.closing(Suite(build, Path(folder), options.files, options.seed)) as suite:
            print(describe_machine())
            for parts, more in (WITH_TARGETS, ("Target", "")), (OTHERS, ()):
                print_table(suite, [part for part in parts if part.__name__ in (options.only or names)],
                            ("Work", "Beside", "Result", *more))


if __name__ == "__main__":
    main()
