"""A long video as a reference: how soon it shows, what stepping back costs, and whether its length costs memory."""
import subprocess

from suite import Line, in_turn, measure, read_figures

RATE, STEPS = 30, 200


def make_clips(folder):
    """24 s of moving, grainy 1080p at about a phone's bit rate with x264's own key frames, and that ten times over."""
    short, long = folder / "video-24s.mp4", folder / "video-4min.mp4"
    if not long.exists():
        folder.mkdir(exist_ok=True)
        source = f"testsrc2=size=1920x1080:rate={RATE}:duration=24,noise=alls=6:allf=t"
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, "-c:v", "libx264",
                        "-preset", "veryfast", "-b:v", "12M", "-pix_fmt", "yuv420p", short], check=True)
        part = long.with_suffix(".part.mp4")
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-stream_loop", "9", "-i", short, "-c", "copy", part],
                       check=True)
        part.rename(long)
    return short, long


def step(suite, clip, first, last):
    """Milliseconds, and peak MB."""
    run = measure([suite.program("video"), clip, str(first), str(last)])
    return read_figures(run.output)["time"], run.megabytes


def references(suite):
    short, long = make_clips(suite.shots)
    for frame in (0, 120 * RATE + 200):
        ours, theirs = in_turn(
            lambda: measure([suite.cli, "render", long, "--frames", str(frame), "-o", suite.scratch / "ours.png"]),
            lambda: measure(["ffmpeg", "-v", "error", "-y", "-ss", str(frame / RATE), "-i", long, "-frames:v", "1",
                             "-compression_level", "0", suite.scratch / "theirs.png"]))
        yield Line(f"Frame {frame:,} of a four-minute video as a PNG", "`ffmpeg` extracting it",
                   f"{ours.seconds / theirs.seconds:.1f}x the time ({ours.seconds:.2f} s)")
    middle = 120 * RATE + 130
    (on, _), (back, long_peak) = step(suite, long, middle, middle + STEPS), step(suite, long, middle + STEPS, middle)
    _, short_peak = step(suite, short, 130 + STEPS, 130)
    yield Line(f"Stepping back through {STEPS} frames of it", "stepping forwards",
               f"{back / on:.1f}x the time ({back / STEPS:.0f} ms a step)")
    yield Line("Peak memory doing so", "a 24-second video", f"{long_peak / short_peak:.1f}x ({long_peak:.0f} MB)")
    (_, long_peak), (_, short_peak) = step(suite, long, 0, 240 * RATE - 1), step(suite, short, 0, 24 * RATE - 1)
    yield Line("Peak memory playing all of it", "a 24-second video",
               f"{long_peak / short_peak:.1f}x ({long_peak:.0f} MB)")
