"""Runs the engine's and the command line's tests, and prints how many of libanim's lines they reach.

PEGBAR_BUILD names a build that was made with -Db_coverage=true. Its coverage.txt gets the lines that were missed.
"""
import json
import subprocess
import sys
from collections import Counter
from pathlib import PurePosixPath

from programs import BUILD, ROOT

LEAST_PERCENT = 85
# It is allowed ten seconds of CPU, and counting lines alone brings it to about that.
TOO_SLOW = "cli/test_limits.py::test_a_flood_is_refused[yaml-values]"


def run_tests():
    for earlier in BUILD.rglob("*.gcda"):
        earlier.unlink()
    command = [sys.executable, "-m", "pytest", "tests", "--ignore=tests/gui", "--deselect", TOO_SLOW]
    return subprocess.run(command, cwd=ROOT).returncode == 0


def count_lines():
    """The lines that were reached and all lines, by folder."""
    summary = BUILD / "coverage.json"
    # Threads race for the kernels' counters, which can leave a branch with a negative count that gcovr 5 refuses.
    subprocess.run(["gcovr", "--gcov-ignore-parse-errors", "--root", ROOT, "--filter", "libanim/",
                    "--json-summary", summary, "--txt", BUILD / "coverage.txt", BUILD / "libanim"],
                   cwd=ROOT, check=True)
    reached, lines = Counter(), Counter()
    for file in json.loads(summary.read_text())["files"]:
        folder = str(PurePosixPath(file["filename"]).parent)
        reached[folder] += file["line_covered"]
        lines[folder] += file["line_total"]
    return reached, lines


def print_row(name, reached, lines):
    print(f"{name:24}{reached:7} of {lines:6}{100 * reached / lines:7.1f}%")


def main():
    passed = run_tests()
    reached, lines = count_lines()
    for folder in sorted(+lines):
        print_row(folder, reached[folder], lines[folder])
    print_row("in all", reached.total(), lines.total())
    if 100 * reached.total() < LEAST_PERCENT * lines.total():
        return f"The tests must reach {LEAST_PERCENT}% of the lines; see {BUILD}/coverage.txt"
    return 0 if passed else "Some tests failed"


if __name__ == "__main__":
    sys.exit(main())
