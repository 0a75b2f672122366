"""Running the built or installed programs, and reading what they write."""
import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / os.environ.get("PEGBAR_BUILD", "build")
DATA = ROOT / "tests/data"

# PEGBAR_PREFIX=/usr tests the programs that are installed there. Tests written in C still come from the build.
if os.environ.get("PEGBAR_PREFIX"):
    PREFIX = Path(os.environ["PEGBAR_PREFIX"]).resolve()
    WINDOW, CLI, DEMO = PREFIX / "bin/pegbar", PREFIX / "bin/pegbar-cli", PREFIX / "share/pegbar/demo.pegbar"
else:
    WINDOW, CLI, DEMO = BUILD / "app/pegbar", BUILD / "app/cli/pegbar-cli", BUILD / "data/demo.pegbar"


def cli(*arguments, status=0, **options):
    done = subprocess.run([CLI, *map(str, arguments)], capture_output=True, text=True, errors="replace", **options)
    assert status is None or done.returncode == status, done.stderr
    return done


def info(path):
    return json.loads(cli("info", path, "--json").stdout)


def sheet(path, row=0):
    """A layer's keys as {frame: the drawing's name, or None for a blank}."""
    return {key["frame"]: key["drawing"] for key in info(path)["layers"][row]["keys"]}


def rgba(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGBA")).astype(int)


def render(source, folder, *options):
    """The frames, by number."""
    cli("render", source, "-o", folder / "####.png", *options)
    return {int(path.stem): rgba(path) for path in sorted(folder.glob("*.png"))}


def probe(video, stream=0):
    done = subprocess.run(["ffprobe", "-v", "error", "-show_streams", "-of", "json", f"file:{video}"],
                          capture_output=True, check=True)
    return json.loads(done.stdout)["streams"][stream]


def decode(video, pixels="rgb24"):
    """The frames as RGB or as "rgba", converted as the stream's own tags say."""
    stream = probe(video)
    decoder = ["-c:v", "libvpx-vp9"] if stream["codec_name"] == "vp9" else []  # FFmpeg's own has no alpha
    done = subprocess.run(["ffmpeg", "-v", "error", *decoder, "-i", f"file:{video}", "-fps_mode", "passthrough",
                           "-sws_flags", "accurate_rnd+full_chroma_int", "-f", "rawvideo", "-pix_fmt", pixels, "-"],
                          capture_output=True, check=True)
    shape = (-1, stream["height"], stream["width"], 4 if pixels == "rgba" else 3)
    return np.frombuffer(done.stdout, np.uint8).reshape(shape).astype(int)


def animation(path):
    """The delays in milliseconds and the frames of a GIF, an APNG or a WebP."""
    with Image.open(path) as picture:
        pairs = [(np.array(frame.convert("RGBA")), frame.info["duration"]) for frame in ImageSequence.Iterator(picture)]
    return [delay for _, delay in pairs], np.array([pixels for pixels, _ in pairs], int)


def tracks(path, *frames):
    done = cli("tracks", path, "--json", "--at=" + ",".join(map(str, frames)))
    return json.loads(done.stdout)["clips"][-1]["tracks"]
