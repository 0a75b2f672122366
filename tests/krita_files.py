"""Making small Krita files, and changing zips as other programs do."""
import struct
import zipfile

import numpy as np
from make_kra import Kra, srgb_profile


def patch(colour, dtype=np.uint8, size=64):
    """A square of one colour, in stored channel order."""
    return np.full((size, size, len(colour)), colour, dtype)


def write_kra(path, build, frames=4, size=(64, 64), **options):
    """build takes the Kra and gives its layers, bottom first."""
    kra = Kra(path, *size, **options)
    kra.finish(build(kra), frames)
    return path


def linear_profile():
    """The generator's sRGB profile with its three curves made straight."""
    header = b"para" + struct.pack(">4xH2x", 3)
    profile = srgb_profile()
    curve = profile[profile.index(header):][:32]
    return profile.replace(curve, header + struct.pack(">5i", 65536, 65536, 0, 65536, 0))


def rezip(source, target, change=lambda name, data: (name, data)):
    """Packs every entry again with deflate. change gives an entry's new name and bytes, or None to drop it."""
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            if entry := change(name, old.read(name)):
                new.writestr(*entry)
    return target


def replace_in(source, target, entry, old, new):
    def change(name, data):
        assert old in data or not name.endswith(entry)
        return name, data.replace(old, new) if name.endswith(entry) else data
    return rezip(source, target, change)


def difference(a, b):
    """Between the premultiplied channels of two pictures."""
    def premultiplied(pixels):
        return np.dstack([(pixels[..., :3] * pixels[..., 3:] + 127) // 255, pixels[..., 3]])
    return np.abs(premultiplied(a) - premultiplied(b))
