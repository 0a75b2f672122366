"""What the benchmarks share: the shots, ways to time a program, and the lines of the table."""
import functools
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple, Optional

from desktop import XVFB, Desktop

HERE = Path(__file__).resolve().parent
SCREEN = (1920, 1080)


class Failed(Exception):
    pass


class Line(NamedTuple):
    work: str
    beside: str
    result: str
    target: str = ""
    met: Optional[bool] = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    processor_seconds: float = 0
    output: str = ""


def spent() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measure(command: list, env: Optional[dict] = None) -> Run:
    """What earlier runs wrote is put on the disk first, so that this one does not pay for it."""
    with tempfile.NamedTemporaryFile("r") as report:
        os.sync()
        before, start = spent(), time.perf_counter()
        done = subprocess.run(["/usr/bin/time", "-f%M", "-o", report.name, *command], env=env, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True)
        seconds = time.perf_counter() - start
        if done.returncode != 0:
            raise Failed(f"{Path(command[0]).name} failed: {done.stderr.strip()}")
        return Run(seconds, int(report.read()) / 1024, spent() - before, done.stdout)


def median_run(runs: list[Run]) -> Run:
    return Run(*(statistics.median(column) for column in list(zip(*runs))[:3]))


def in_turn(*ways, rounds: int = 5) -> list[Run]:
    """The median of each. They take turns, so that a slow spell of the machine falls on all alike."""
    return [median_run(runs) for runs in zip(*([way() for way in ways] for _ in range(rounds)))]


def read_figures(output: str) -> dict[str, float]:
    """As figures.c prints them."""
    return {name: float(value) for name, value in (line.split("\t") for line in output.splitlines())}


def label(path: Path) -> str:
    return "`" + path.stem.replace("|", "\\|") + "`"


class Suite:
    def __init__(self, build: Path, scratch: Path, files: list[Path], seed: int):
        self.build, self.scratch, self.files, self.seed = build, scratch, files, seed
        self.cli = build / "app/cli/pegbar-cli"
        self.shots = build / "shots"

    def generate(self, name: str) -> Path:
        path = self.shots / str(self.seed) / f"{name}.kra"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            subprocess.run([HERE / "make_kra.py", name, path.with_suffix(".part"), str(self.seed)], check=True)
            path.with_suffix(".part").rename(path)
        return path

    def choose(self, *names: str) -> list[Path]:
        """The user's own files, or else these generated shots."""
        return self.files or [self.generate(name) for name in names]

    def describe(self, source: Path) -> dict:
        return json.loads(measure([self.cli, "info", source, "--json"]).output)

    def program(self, name: str) -> Path:
        return self.build / f"tests/bench/bench-{name}"

    def figures(self, name: str, *arguments) -> dict[str, float]:
        return read_figures(measure([self.program(name), *arguments]).output)

    @functools.cached_property
    def desktop(self) -> Desktop:
        (self.scratch / "desktop").mkdir()
        return Desktop(self.scratch / "desktop", (*XVFB, "-screen", "0", "%dx%dx24" % SCREEN))

    def window_figures(self, name: str, *arguments) -> dict[str, float]:
        """In a new home, so that none is offered another's unsaved work."""
        with tempfile.TemporaryDirectory(dir=self.scratch) as home:
            return read_figures(measure([self.program(name), *arguments], {**self.desktop.env, "HOME": home}).output)

    def close(self) -> None:
        if "desktop" in vars(self):
            self.desktop.close()
