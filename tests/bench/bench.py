"""Measures Pegbar beside its peers and baselines, and prints the tables of docs/performance.md."""
import argparse
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import engine
import exports
import launch
import scaling
import video
import window
from suite import Failed, Line, Suite

WITH_TARGETS = (exports.png, exports.length, exports.mp4, exports.threads, engine.compositing, engine.kernels,
                window.playing, window.skins, launch.launch, window.saving, window.idle)
OTHERS = (engine.strokes, engine.fills, video.references, window.timeline, window.safety, scaling.growth)
TAKING_NO_FILE = (exports.length, engine.kernels, engine.fills, video.references, window.timeline, scaling.growth)


def describe_machine() -> str:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = subprocess.run(["dpkg-query", "-W", "-f", "${Package} ${Version}, ", "krita", "ffmpeg", "libcairo2",
                               "libgtk-4-1", "gcc"], capture_output=True, text=True).stdout
    return f"{versions}on {len(os.sched_getaffinity(0))} cores of {processor[1] if processor else os.uname().machine}"


def run_part(suite: Suite, part, failures: list):
    """One that fails does not take the rest of a long run with it."""
    try:
        yield from part(suite)
    except (Failed, AssertionError, subprocess.CalledProcessError) as failure:
        failures.append(f"{part.__name__}: {failure}")
        yield Line(f"`{part.__name__}`", "", "could not be measured")


def print_table(suite: Suite, parts: list, headings: tuple, failures: list) -> None:
    if parts:
        print("\n| " + " | ".join(headings) + " |\n" + "|---" * len(headings) + "|", flush=True)
    for part in parts:
        for line in run_part(suite, part, failures):
            verdict = {True: "met", False: "**missed**", None: ""}[line.met]
            print("| " + " | ".join((*line[:4], verdict)[:len(headings)]) + " |", flush=True)


def run_all(suite: Suite, chosen: list[str]) -> list[str]:
    """Gives what went wrong."""
    failures = []
    try:
        for source in suite.files:
            suite.describe(source)
    except Failed as failure:
        return [str(failure)]
    print(describe_machine())
    for parts, more in (WITH_TARGETS, ("Target", "")), (OTHERS, ()):
        print_table(suite, [part for part in parts if part.__name__ in chosen], ("Work", "Beside", "Result", *more),
                    failures)
    return failures


def main() -> None:
    names = [part.__name__ for part in WITH_TARGETS + OTHERS]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE.kra", help="in place of the generated shots")
    parser.add_argument("--only", action="append", choices=names, metavar="PART", help="one of: " + ", ".join(names))
    parser.add_argument("--seed", type=int, default=1, help="of the generated shots")
    options = parser.parse_args()
    files = [file.resolve() for file in options.files]
    usual = [part.__name__ for part in WITH_TARGETS + OTHERS if not (files and part in TAKING_NO_FILE)]
    build = Path(os.environ["PEGBAR_BUILD"]).resolve()
    # Not the temporary folder, which is often in memory.
    with tempfile.TemporaryDirectory(prefix="bench-", dir=build) as folder:
        with contextlib.closing(Suite(build, Path(folder), files, options.seed)) as suite:
            failures = run_all(suite, options.only or usual)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
