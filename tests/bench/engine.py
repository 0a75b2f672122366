"""The parts of the engine that run without a window."""
from suite import Line, Suite, label


def compositing(suite: Suite):
    for source in suite.choose("shot-hd"):
        times = suite.figures("composite", source)
        speed = times["cairo"] / times["alone"]
        yield Line(f"Compositing all of a frame of {label(source)} from expanded layers", "Cairo",
                   f"{speed:.1f}x as fast ({times['alone']:.1f} ms against {times['cairo']:.1f} ms)", "3x", speed >= 3)
        quickest = times["cairo all normal"]
        for work, way in ("The same", "alone"), ("Only what differs from the frame before", "after another"):
            yield Line(work, "Cairo with every layer set to normal",
                       f"{quickest / times[way]:.1f}x as fast ({times[way]:.1f} ms against {quickest:.1f} ms)")
        for work, one, two, has_target in (
                ("Compositing all of a frame on two threads", "alone", "two threads", True),
                ("Reading and rendering frames in order on two threads", "first pass", "first pass on two", True),
                ("Only converting one layer for the screen, on two threads", "copying", "copying on two", False)):
            speed = times[one] / times[two]
            yield Line(work, "one thread", f"{speed:.2f}x as fast ({times[two]:.1f} ms against {times[one]:.1f} ms)",
                       *(("1.8x", speed >= 1.8) if has_target else ()))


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
