"""Makes the fuzzer's first inputs from tests/data: make_seeds.py FOLDER. bundle.h describes their form."""
import re
import struct
import sys
import tempfile
import zipfile
from pathlib import Path

from programs import DATA, cli

CLIPS = DATA / "clips"


def split_glb(data):
    at = 12
    while at < len(data):
        size, = struct.unpack_from("<I", data, at)
        yield data[at + 8:at + 8 + size]
        at += 8 + size


def split_stf(data):
    count, = struct.unpack_from("<I", data, 12)
    at = 16 + 8 * count
    for size in struct.unpack_from(f"<{count}Q", data, 16):
        yield data[at:at + size]
        at += size


def parts(path, name):
    data = path.read_bytes()
    if data.startswith(b"PK"):
        with zipfile.ZipFile(path) as archive:
            return [(f"{name}:{entry}", archive.read(entry)) for entry in archive.namelist()
                    if not entry.endswith(("mergedimage.png", "preview.png", "thumbnail.png"))]
    split = {b"glTF": split_glb, b"STF0": split_stf}.get(data[:4])
    return [(f"{name}:{index}", piece) for index, piece in enumerate(split(data))] if split else [(name, data)]


def bundle(main, folder=None):
    """A file, with all others in and below the folder."""
    others = sorted(path for path in folder.rglob("[!.]*") if path.is_file() and path != main) if folder else []
    named = [part for path in [main, *others] for part in parts(path, path.relative_to(folder or main.parent))]
    return b"\n".join(f"--8<--{name}\n".encode() + data for name, data in named)


def bundles(*patterns):
    return [bundle(path) for pattern in patterns for path in sorted(DATA.glob(pattern))]


def plain(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(DATA.glob(pattern))]


def converted(source, name):
    with tempfile.TemporaryDirectory() as folder:
        cli("convert", DATA / source, Path(folder, name))
        main = Path(folder, name, name) if name.endswith(".oca") else Path(folder, name)
        return bundle(main, Path(folder))


def journal(path):
    """A .pegbar as a journal's records, with room between them. Every drawing gets the first tile."""
    records = []

    def add(kind, data):
        offset = records[-1][1] + 2 * len(records[-1][2]) + 200 if records else 17
        records.append((kind, offset, data))
        return b"%d" % offset

    with zipfile.ZipFile(path) as archive:
        size, = struct.unpack_from("<I", archive.read("tiles/index") or bytes(24), 16)
        tile = add("TILE", archive.read("tiles/0.pack")[:size] if size else b"")
        surface = add("SURF", struct.pack("<iiq", 0, 0, int(tile)))
        xml = archive.read("document.xml")
        xml = re.sub(rb'first-placement="\d+" placements="\d+"', b'surface="%s"' % surface, xml)
        xml = re.sub(rb"sources/\w+", lambda name: add("DATA", archive.read(name[0].decode())), xml)
    xml = re.sub(rb"(?s)<sheet.*?</sheet>", lambda sheet: b'<part at="%s"/>' % add("PART", sheet[0]), xml)
    origin = b'<origin path="/film/shot.pegbar" stamp="1 1 1" native="1"/></pegbar>'
    add("EDIT", struct.pack("<qq", 17, 0) + xml.replace(b"</pegbar>", origin))
    return b"\n".join(f"--8<--input.journal:{kind}{offset}\n".encode() + data for kind, offset, data in records)


def seeds():
    weapons = [(pack / "weapons/firearms/shotgun.json", pack) for pack in (CLIPS / "gwo/clean", CLIPS / "gwo/faulty")]
    weapons.append((CLIPS / "gwo/clean/weapons/firearms/render/shotgun_json_only.render.json", CLIPS / "gwo/clean"))
    return {
        "native": bundles("*.pegbar"),
        "journal": [journal(path) for path in sorted(DATA.glob("*.pegbar"))] + plain("*.journal"),
        "kra": bundles("*/*.kra"),
        "zip": plain("version-[235].pegbar", "transforms/transform-animated.kra"),
        "stf": bundles("clips/stf/*.stf") + plain("clips/stf/hop_layout_a.stf"),
        "psx": plain("clips/psx/*.asset", "clips/psx/*.splashpack"),
        "gltf": bundles("clips/gltf/*.glb", "clips/gwo/clean/**/shotgun.glb") + plain("clips/gltf/strided.glb"),
        "bedrock": plain("clips/bedrock/*.animation.json")
        + [bundle(CLIPS / "bedrock/animations/item/lever.animation.json", CLIPS / "bedrock")],
        "lua": plain("clips/gwo/**/*.lua") + [bundle(*weapon) for weapon in weapons],
        "fmtion": plain("clips/fmtion/*.fmtion"),
        "exchange": bundles("lip-sync/*") + [converted(source, "shot." + extension)
                                             for source in ("version-3.pegbar", "krita/clones-offsets.kra")
                                             for extension in ("oca", "xdts", "ora")],
        "svg": plain("svg/*.svg"),
        "palette": bundles("palettes/*", "brushes/*"),
    }


if __name__ == "__main__":
    for target, inputs in seeds().items():
        Path(sys.argv[1], target).mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(inputs):
            Path(sys.argv[1], target, f"seed-{number}").write_bytes(data)
