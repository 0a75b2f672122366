"""What can be checked of the Flatpak manifest without its runtime."""
import json
import re
import subprocess

import pytest
from programs import ROOT

# By the names that meson.build asks for.
IN_THE_RUNTIME = {
    "cairo", "gif", "glib-2.0", "gtk4", "json-glib-1.0", "lcms2", "libadwaita-1", "libavcodec", "libavformat",
    "libavutil", "libjpeg", "libpng", "libpulse", "libswresample", "libswscale", "libtiff-4", "libwebp", "libxml-2.0",
    "libzstd", "m", "pangocairo", "threads", "zlib",
}
MODULES = {
    "babl-0.1": "babl", "gegl-0.4": "gegl", "imagequant": "libimagequant", "libisal": "isa-l", "liblzf": "liblzf",
    "libmypaint": "libmypaint", "libxxhash": "xxhash", "libzip": "libzip", "mypaint-brushes-2.0": "mypaint-brushes",
}


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    done = subprocess.run(["flatpak-builder", "--show-manifest", ROOT / "flatpak/org.pegbar.Pegbar.yml"],
                          cwd=tmp_path_factory.mktemp("flatpak"), capture_output=True, text=True, check=True)
    assert done.stderr == ""  # an unknown key is only a warning
    return json.loads(done.stdout)


def test_every_library_is_in_the_runtime_or_built(manifest):
    text = "".join(path.read_text() for folder in ("app", "libanim") for path in (ROOT / folder).rglob("meson.build"))
    assert set(re.findall(r"\b(?:dependency|find_library)\('([^']+)'", text)) - IN_THE_RUNTIME == MODULES.keys()
    assert {module["name"] for module in manifest["modules"]} >= set(MODULES.values())


def test_every_download_is_pinned(manifest):
    downloads = [source for module in manifest["modules"] for source in module["sources"] if "url" in source]
    assert len(downloads) >= len(MODULES)
    assert all(re.fullmatch("[0-9a-f]{64}", source.get("sha256", "")) for source in downloads)


def test_the_manual_explains_each_permission(manifest):
    page = (ROOT / "docs/install.md").read_text()
    rows = "".join(line for line in page.splitlines() if line.startswith("| `--"))
    assert set(re.findall("`(--[^`]+)`", rows)) == set(manifest["finish-args"])
