"""The two ways to start that the README and the manual show."""
import os
import subprocess

from desktop import wait_for
from programs import ROOT, probe


def test_dev_run_renders_the_demo_where_there_is_no_display():
    video = ROOT / "build/demo/demo.mp4"
    video.unlink(missing_ok=True)
    env = {name: value for name, value in os.environ.items() if not name.endswith("DISPLAY")}
    subprocess.run([ROOT / "dev", "run"], env=env, check=True)
    assert (probe(video)["nb_frames"], probe(video, 1)["codec_type"]) == ("72", "audio")


def test_the_demo_opens_untitled_with_its_sound(launch):
    window = launch("--demo", settled="Untitled")
    wait_for(lambda: window.shows("1760 × 800, camera 1280 × 720"), "the demo")
    assert window.state("look-through") and not window.is_enabled("ask-relink-missing")
