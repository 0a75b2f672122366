"""The parts of the engine that run without a window."""
from suite import Line, Suite, label


def compositing(suite: Suite):
    for source in suite.choose("shot-hd"):
        times = suite.figures("composite", source)
        for way, work in ("alone", "with nothing cached"), ("after another", "with the picture before it cached"):
            speed = times["cairo"] / times[way]
            yield Line(f"Compositing a frame of {label(source)} {work}", "Cairo",
                       f"{speed:.1f}x as fast ({times[way]:.1f} ms against {times['cairo']:.1f} ms)", "3x", speed >= 3)
        speed = times["alone"] / times["two threads"]
        yield Line("Compositing it on two threads", "one thread", f"{speed:.2f}x as fast", "1.8x", speed >= 1.8)


def kernels(suite: Suite):
    families = {}
    for name, speed in suite.figures("kernels").items():
        family, kernel = name.split(": ")
        families.setdefault(family, {})[kernel] = speed
    for family, speeds in families.items():
        yield Line(f"Kernels that {family}", "their plain C",
                   ", ".join(f"{kernel} {speed:.1f}x" for kernel, speed in speeds.items()), "3x",
                   min(speeds.values()) >= 3)


def strokes(suite: Suite):
    for source in suite.choose("shot-hd-cels"):
        times = suite.figures("strokes", source)
        for brush in (name for name in times if not name.startswith("blank ")):
            yield Line(f"Pen sample to texture on {label(source)}, {brush}", "a blank shot",
                       f"{times[brush] / times['blank ' + brush]:.1f}x the time ({times[brush]:.1f} ms)")


def fills(suite: Suite):
    times = suite.figures("fill")
    plain = times.pop("plain")
    yield Line(f"Filling 1080p, closing gaps of {', '.join(times)} px", f"the plain fill ({plain:.0f} ms)",
               ", ".join(f"{time / plain:.1f}x" for time in times.values()) + " the time")
