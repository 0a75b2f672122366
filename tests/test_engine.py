"""Runs each case of the engine's C tests."""
import subprocess

import pytest
from programs import BUILD, ROOT


def cases():
    for source in sorted(ROOT.glob("tests/*/test-*.c")):
        program = BUILD / "tests" / source.stem
        listing = subprocess.run([program, "-l"], capture_output=True, text=True, check=True).stdout
        yield from (pytest.param(program, word, id=word[1:]) for word in listing.split() if word.startswith("/"))


@pytest.mark.parametrize("program, case", cases())
def test_engine(program, case):
    done = subprocess.run([program, "-p", case], capture_output=True, text=True)
    assert done.returncode == 0 and f"ok 1 {case}" in done.stdout, done.stdout + done.stderr
