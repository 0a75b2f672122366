"""Fixtures that install the build in a temporary folder."""
import json
import shutil
import subprocess

import pytest
from programs import BUILD


@pytest.fixture(scope="session")
def staged(tmp_path_factory):
    """What `meson install` gives, as a path to its prefix. Being under DESTDIR, it is not where it was built for."""
    folder = tmp_path_factory.mktemp("staged")
    options = json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())
    prefix = next(option["value"] for option in options if option["name"] == "prefix")
    log = BUILD / "meson-logs/install-log.txt"  # `ninja uninstall` needs that of the last real install
    earlier = log.read_bytes() if log.exists() else b""
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", folder], check=True)
    log.write_bytes(earlier)
    return folder / prefix.lstrip("/")


@pytest.fixture
def moved(staged, tmp_path):
    """A copy to change, with its schema compiled as a package's would be."""
    prefix = shutil.copytree(staged, tmp_path / "é & elsewhere")
    subprocess.run(["glib-compile-schemas", "--strict", prefix / "share/glib-2.0/schemas"], check=True)
    return prefix
