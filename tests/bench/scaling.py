"""Time and peak memory at ten times the frames, layers and keys, as ratios.

Alone: PYTHONPATH=tests python3 tests/bench/scaling.py BUILD
"""
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from native_files import paint, write_native

USUAL = {"frames": 500, "layers": 20, "keys": 50}
FORMATS = ("pegbar", "kra", "oca", "xdts")


def write_shot(path, frames, layers, keys):
    """Each layer has that many drawings, and as many opacity keys."""
    times = range(0, frames, frames // keys)
    return write_native(path, "".join(paint(n + 1, f"cel {n}", times, times) for n in range(layers)), frames, 128, 72)


def spent():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(command, output=None):
    """Processor seconds and peak MB, the least of three runs."""
    def once():
        if output:
            shutil.rmtree(output, ignore_errors=True)
        with tempfile.NamedTemporaryFile("r") as report:
            before = spent()
            subprocess.run(["/usr/bin/time", "-f%M", "-o", report.name, *command], check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            return spent() - before, int(report.read()) / 1024
    return [min(column) for column in zip(*(once() for _ in range(3)))]


def measure(program, folder, size):
    shot = write_shot(folder / "shot.pegbar", **size)
    figures = {"info": run([program, "info", shot, "--json"]),
               "render": run([program, "render", shot, "-o", folder / "png/####.png"], folder / "png")}
    for name in FORMATS:
        written = folder / name / f"shot.{name}"
        figures[f"convert to .{name}"] = run([program, "convert", shot, written], written.parent)
        figures[f"open .{name}"] = run([program, "lint", written])  # which finds no clips to check
    return figures


def compare_sizes(build, scratch):
    program = build / "app/cli/pegbar-cli"
    usual = measure(program, scratch, USUAL)
    larger = {what: measure(program, scratch, {**USUAL, what: 10 * count}) for what, count in USUAL.items()}
    for work, (seconds, megabytes) in usual.items():
        ratios = "; ".join(f"{what} {figures[work][0] / seconds:.1f}x, {figures[work][1] / megabytes:.1f}x"
                           for what, figures in larger.items())
        print(f"{work}: {seconds:.2f} s, {megabytes:.0f} MB; at ten times the {ratios}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        compare_sizes(Path(sys.argv[1]).resolve(), Path(temporary))
