"""Faults of GTK's that app/widgets/workarounds.c keeps clear of."""
import itertools
import subprocess

from desktop import wait_for
from programs import BUILD


def test_dialog_opens_after_a_menu_closed_under_the_pointer(desktop):
    places = itertools.cycle((300, 301))
    with subprocess.Popen([BUILD / "tests/close-menu-late"], env=desktop.env, stderr=subprocess.PIPE, text=True) as run:
        try:
            wait_for(lambda: desktop.xdotool("mousemove", next(places), 300) or run.poll() is not None, "its end")
        finally:
            run.kill()
        assert run.returncode == 0, run.stderr.read()
