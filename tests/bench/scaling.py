"""Time and peak memory at ten times the frames, layers and keys, as ratios."""
import shutil

from native_files import paint, write_native
from suite import Line, measure

USUAL = {"frames": 500, "layers": 20, "keys": 50}
FORMATS = ("pegbar", "kra", "oca", "xdts")


def write_shot(path, frames, layers, keys):
    """Each layer has that many drawings, and as many opacity keys."""
    times = range(0, frames, frames // keys)
    return write_native(path, "".join(paint(n + 1, f"cel {n}", times, times) for n in range(layers)), frames, 128, 72)


def run(command, output=None):
    """Processor seconds and peak MB, the least of three runs."""
    def once():
        if output:
            shutil.rmtree(output, ignore_errors=True)
        return measure(command)
    runs = [once() for _ in range(3)]
    return min(each.processor_seconds for each in runs), min(each.megabytes for each in runs)


def run_all(program, folder, size):
    shot = write_shot(folder / "shot.pegbar", **size)
    figures = {"info": run([program, "info", shot, "--json"]),
               "render": run([program, "render", shot, "-o", folder / "png/####.png"], folder / "png")}
    for name in FORMATS:
        written = folder / name / f"shot.{name}"
        figures[f"convert to .{name}"] = run([program, "convert", shot, written], written.parent)
        figures[f"open .{name}"] = run([program, "lint", written])  # which finds no clips to check
    return figures


def growth(suite):
    usual = run_all(suite.cli, suite.scratch, USUAL)
    larger = [run_all(suite.cli, suite.scratch, {**USUAL, what: 10 * count}) for what, count in USUAL.items()]
    for work, (seconds, megabytes) in usual.items():
        yield Line(f"`{work}` at ten times the {', '.join(USUAL)}", f"{seconds:.2f} s; {megabytes:.0f} MB",
                   ", ".join(f"{figures[work][0] / seconds:.1f}x" for figures in larger) + " the time; "
                   + ", ".join(f"{figures[work][1] / megabytes:.1f}x" for figures in larger) + " the memory")
