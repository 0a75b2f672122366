"""A long video as a reference: how soon it shows, what stepping back costs, and whether its length costs memory."""
import statistics
import subprocess
import time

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


def median_seconds(command):
    def once():
        start = time.perf_counter()
        subprocess.run(command, check=True)
        return time.perf_counter() - start
    return statistics.median(once() for _ in range(5))


def step(build, clip, first, last):
    """Seconds, and peak MB."""
    done = subprocess.run(["/usr/bin/time", "-f", "%M", build / "tests/bench-video", clip, str(first), str(last)],
                          check=True, capture_output=True, text=True)
    return float(done.stdout), int(done.stderr) / 1024


def compare_video(build, folder, scratch):
    short, long = make_clips(folder)
    for frame in (0, 120 * RATE + 200):
        ours = median_seconds([build / "app/cli/pegbar-cli", "render", long, "--frames", str(frame),
                               "-o", scratch / "ours.png"])
        theirs = median_seconds(["ffmpeg", "-v", "error", "-y", "-ss", str(frame / RATE), "-i", long, "-frames:v", "1",
                                 "-compression_level", "0", scratch / "theirs.png"])
        print(f"frame {frame} of a four-minute video: {ours / theirs:.2f}x ffmpeg's time "
              f"({ours:.2f} s against {theirs:.2f} s)")
    middle = 120 * RATE + 130
    (on, _), (back, long_peak) = step(build, long, middle, middle + STEPS), step(build, long, middle + STEPS, middle)
    _, short_peak = step(build, short, 130 + STEPS, 130)
    print(f"{STEPS} steps back: {back / on:.2f}x as many forwards "
          f"({1000 * back / STEPS:.1f} ms against {1000 * on / STEPS:.1f} ms)")
    print(f"peak memory doing so: {long_peak / short_peak:.2f}x that for 24 s "
          f"({long_peak:.0f} MB against {short_peak:.0f} MB)")
    (_, long_peak), (_, short_peak) = step(build, long, 0, 240 * RATE - 1), step(build, short, 0, 24 * RATE - 1)
    print(f"peak memory playing it all: {long_peak / short_peak:.2f}x ({long_peak:.0f} MB against {short_peak:.0f} MB)",
          flush=True)
