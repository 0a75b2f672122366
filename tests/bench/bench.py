"""Prints the figures of docs/performance.md, each beside its peer or baseline in the same run."""
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from desktop import Desktop
from scaling import compare_sizes
from video import compare_video

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
SHOTS = BUILD / "shots"


def shot(name):
    path = SHOTS / f"{name}.kra"
    if not path.exists():
        SHOTS.mkdir(exist_ok=True)
        subprocess.run([HERE / "make_kra.py", name, path.with_suffix(".part")], check=True)
        path.with_suffix(".part").rename(path)
    return path


def figures(report, frames):
    """Wall seconds, peak MB and bytes written, from a report of `time -v`."""
    text = report.read_text()
    clock = re.search(r"Elapsed.*\): (\S+)", text)[1].split(":")
    seconds = sum(float(part) * 60 ** i for i, part in enumerate(reversed(clock)))
    megabytes = int(re.search(r"Maximum resident.*: (\d+)", text)[1]) / 1024
    return seconds, megabytes, sum(frame.stat().st_size for frame in frames.iterdir())


def export_with_pegbar(source, scratch):
    shutil.rmtree(scratch / "ours", ignore_errors=True)
    subprocess.run(["/usr/bin/time", "-v", "-o", scratch / "time", BUILD / "app/cli/pegbar-cli", "render", source,
                    "-o", scratch / "ours/####.png"], check=True)
    return figures(scratch / "time", scratch / "ours")


def export_with_krita(source, scratch):
    """With every core, and after a run that fills its settings folder."""
    env = {**os.environ, "KRITA_HOME": str(SHOTS / "krita"), "KRITA_CLONES": str(os.cpu_count()),
           "KRITA_TIME": str(scratch / "time")}
    for kra, folder in ((shot("tiny"), "warm"), (source, "krita")):
        subprocess.run([HERE / "krita_render.sh", kra, scratch / folder], check=True, env=env)
    return figures(scratch / "time", scratch / "krita")


def compare_exports(name, scratch):
    source = shot(name)
    theirs = export_with_krita(source, scratch)
    ours = [statistics.median(column) for column in zip(*(export_with_pegbar(source, scratch) for _ in range(5)))]
    print(f"PNG export of {name}: {theirs[0] / ours[0]:.1f}x Krita ({ours[0]:.2f} s against {theirs[0]:.1f} s), "
          f"{ours[1]:.0f} MB against {theirs[1]:.0f} MB, files {ours[2] / theirs[2]:.2f}x the size", flush=True)


def main(scratch):
    source = shot("shot-hd-cels")
    compare_exports("shot-hd-cels", scratch)
    compare_exports("shot-hd", scratch)
    subprocess.run([BUILD / "tests/bench-engine", source], check=True)
    subprocess.run([BUILD / "tests/bench-fill"], check=True)
    compare_video(BUILD, SHOTS, scratch)
    compare_sizes(BUILD, scratch)
    desktop = Desktop(scratch)
    try:
        print("first playback: ", end="", flush=True)
        subprocess.run([BUILD / "tests/bench-playback", source], env=desktop.env, check=True)
        subprocess.run([BUILD / "tests/bench-timeline"], env=desktop.env, check=True)
        for budget in ("512", "1024"):
            subprocess.run([BUILD / "tests/bench-safety", budget, shot("shot-long")], env=desktop.env, check=True)
    finally:
        desktop.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
