"""Checks that no part of the code uses a part that is built on it.

    layers.py [BUILD]

The order of the folders is that of the list `folders` in libanim/meson.build and in app/meson.build. With a build
folder, the objects are checked too, which finds a use that no include shows.
"""
import re
import subprocess
import sys
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]
LIBRARIES = {"libanim": "libanim/libanim.a", "app": "app/libapp.a"}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
TOOLKIT = re.compile(r"(gtk|gdk|gsk)/|adwaita\.h")
WITHOUT_TOOLKIT = ("libanim", "app/cli", "app/editor")

# Others may include io/NAME/NAME.h, and these.
PUBLIC_IN_IO = re.compile(r"(clips|cels)/(?!.*-private\.h)|palette/palette-file\.h")

# The other files in app/ itself put the folders together, and so come after them.
BEFORE_ALL_OF_APP = PurePosixPath("app/resources.h")
FOR_BOTH_PROGRAMS = PurePosixPath("app/locations.h")


def read_order(root, top):
    listing = re.search(r"^folders = \[(.*?)\]", (root / top / "meson.build").read_text(), re.S | re.M)
    return re.findall(r"'([^']+)'", listing[1])


def find_header(root, source, name):
    """Where the compiler finds it, or None for a library's."""
    for folder in source.parent, "libanim", "app", ".":
        path = (root / folder / name).resolve()
        if path.is_file() and path.is_relative_to(root):
            return PurePosixPath(path.relative_to(root))
    return None


def folder_of(path):
    """"libanim/io" for all that is below it, and "app" for a file in app/ itself."""
    return "/".join(path.parent.parts[:2])


def is_private(header, source):
    if folder_of(header) != "libanim/io" or len(header.parts) < 4 or header.parent == source.parent:
        return False
    return header.stem != header.parent.name and not PUBLIC_IN_IO.match("/".join(header.parts[2:]))


def may_use(order, user, used):
    if user == used or user.startswith("app") and used.startswith("libanim"):
        return True
    if "app/cli" in (user, used) or used not in order:
        return False
    return user == "app" or user in order and order.index(used) < order.index(user)


def judge_include(root, order, source, name):
    """What is wrong with it, or None."""
    header = find_header(root, source, name)
    if TOOLKIT.match(name) and any(source.is_relative_to(folder) for folder in WITHOUT_TOOLKIT):
        return f"{folder_of(source)} must do without the toolkit's {name}"
    if header == FOR_BOTH_PROGRAMS and source.parts[0] == "app":
        return None
    if header is None or header == BEFORE_ALL_OF_APP and source.parts[0] == "app" and source.parts[1] != "cli":
        return None
    if not may_use(order, folder_of(source), folder_of(header)):
        return f"{folder_of(source)} must not include {header}"
    if is_private(header, source):
        return f"{header} is private to its folder"
    return None


def check_sources(root, order):
    for path in sorted(path for top in LIBRARIES for path in (root / top).rglob("*.[ch]")):
        source = PurePosixPath(path.relative_to(root))
        if folder_of(source) not in (*order, "app", "app/cli"):
            yield f"{source}:1: its folder is not listed in {source.parts[0]}/meson.build"
        for number, line in enumerate(path.read_text().splitlines(), 1):
            include = INCLUDE.match(line)
            fault = include and judge_include(root, order, source, include[1])
            if fault:
                yield f"{source}:{number}: {fault}"


def list_symbols(build, which):
    """Each symbol with its source, after which Meson names an object: doc_layer.c.o for doc/layer.c."""
    for top, library in LIBRARIES.items():
        listing = subprocess.run(["nm", "--extern-only", "--print-file-name", which, build / library],
                                 capture_output=True, text=True, check=True).stdout
        for member, symbol in re.findall(r"([^/:\n]+)\.o:.* (\S+)$", listing, re.M):
            yield symbol, PurePosixPath(top, *member.split("_"))


def check_objects(build, order):
    homes = {symbol: folder_of(source) for symbol, source in list_symbols(build, "--defined-only")}
    for symbol, source in list_symbols(build, "--undefined-only"):
        if homes.get(symbol) in order and not may_use(order, folder_of(source), homes[symbol]):
            yield f"{source}:1: {folder_of(source)} must not use {symbol} of {homes[symbol]}"


def find_faults(root, build=None):
    order = [f"{top}/{folder}" for top in LIBRARIES for folder in read_order(root, top)]
    return [*check_sources(root.resolve(), order), *(check_objects(build, order) if build else ())]


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(ROOT, *map(Path, sys.argv[1:2]))) or 0)
