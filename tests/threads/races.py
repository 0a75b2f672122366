"""The engine's tests and exports that use threads, for a build with ThreadSanitizer. ./dev races runs them."""
import os
import subprocess

import pytest
from programs import BUILD, CLI, DATA, ROOT

ENV = {**os.environ, "G_SLICE": "always-malloc", "LD_PRELOAD": str(BUILD / "tests/threads/libglib-order.so"),
       "TSAN_OPTIONS": f"halt_on_error=1:suppressions='{ROOT}/tests/threads/libraries.supp'"}

# A program, and the start of the names of its cases.
CASES = [
    ("parallel", "/parallel"),
    ("tiles", "/tiles"),
    ("parcels", "/parcels"),
    ("journal", "/journal/every-kind"),
    ("journal", "/journal/clips"),
    ("journal", "/journal/compacted"),
    ("journal", "/journal/one-holder"),
    ("journal", "/journal/borrowing"),
    ("journal", "/journal/lost-folder"),
    ("save-faults", "/save-faults/early-sync"),
    ("native", "/native/detached"),
    ("native", "/native/cancelled"),
    ("kinds", "/kinds/threads-change-nothing"),
    ("file-layers", "/file-layers"),
    ("filters", "/filters/blocks-leave-no-seams"),
    ("pixels", "/pixels/many-drawings-and-clones-once"),
    ("pixels", "/pixels/cancelling-and-carrying-over"),
]

EXPORTS = [
    ("render", "krita/groups.kra", "####.png"),
    ("render", "krita/holds.kra", "shot.gif"),
    ("render", "krita/opacity-curves.kra", "shot.webp"),
    ("render", "transforms/transform-animated.kra", "####.png"),
    ("render", "version-5.pegbar", "shot.mp4"),
    ("render", "clips/fmtion/rig.fmtion", "####.png"),
    ("convert", "krita/groups.kra", "shot.pegbar"),
    ("convert", "version-5.pegbar", "shot.kra"),
    ("convert", "krita/holds.kra", "shot.oca"),
]


def run(*command):
    return subprocess.run(command, env=ENV, capture_output=True, text=True, errors="replace")


def test_a_race_is_caught_and_a_lock_is_seen():
    racing, locked = run(BUILD / "tests/threads/race"), run(BUILD / "tests/threads/race", "locked")
    assert racing.returncode != 0 and "data race" in racing.stderr and "race.c" in racing.stderr
    assert locked.returncode == 0, locked.stderr


@pytest.mark.parametrize("program, cases", CASES)
def test_engine(program, cases):
    done = run(BUILD / f"tests/test-{program}", "-p", cases)
    assert done.returncode == 0 and f"ok 1 {cases}" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("command, source, target", EXPORTS)
def test_export(command, source, target, tmp_path):
    options = ["--threads", "3", "--frames", "0-7", "-o"] if command == "render" else []
    done = run(CLI, command, DATA / source, *options, tmp_path / target)
    assert done.returncode == 0 and any(tmp_path.iterdir()), done.stderr
