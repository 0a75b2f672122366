"""The programs find their files wherever they are put."""
import os
import shutil
import subprocess

import pytest
from desktop import Desktop, Window, wait_for
from krita_files import patch, write_kra
from locales import make_locale
from programs import cli, decode

CATALOGUE = r'''
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\n"

msgid "Open the demo shot"
msgstr "Ouvre le plan d’essai"

msgid "Print JSON, for scripts"
msgstr "Écrit du JSON"
'''


@pytest.fixture(scope="module")
def desktop(tmp_path_factory):
    desktop = Desktop(tmp_path_factory.mktemp("desktop"))
    yield desktop
    desktop.close()


@pytest.fixture(scope="module")
def french(tmp_path_factory):
    return {**os.environ, **make_locale(tmp_path_factory.mktemp("locale"), "fr_FR", "fr")}


def test_the_demo_has_all_that_it_links(moved, tmp_path):
    done = subprocess.run([moved / "bin/pegbar-cli", "render", moved / "share/pegbar/demo.pegbar", "--frames=0-1",
                           "--size=160x", "-o", tmp_path / "demo.mp4"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "") and len(decode(tmp_path / "demo.mp4")) == 2


def test_the_window_opens_the_demo_that_is_beside_it(moved, desktop, tmp_path):
    other = write_kra(tmp_path / "a.kra", lambda kra: [kra.paint("Only here", patch((0, 0, 255, 255)))])
    cli("convert", other, moved / "share/pegbar/demo.pegbar")
    window = Window(desktop, moved / "bin/pegbar", tmp_path, "--demo")
    try:
        wait_for(lambda: window.shows("Only here"), "the demo's layer")
    finally:
        assert window.close() == []


def test_a_missing_schema_is_explained(moved, desktop, tmp_path):
    (moved / "share/glib-2.0/schemas/gschemas.compiled").unlink()
    env = {**desktop.env, "XDG_DATA_DIRS": str(tmp_path), "GSETTINGS_SCHEMA_DIR": str(tmp_path)}
    done = subprocess.run([moved / "bin/pegbar"], env=env, capture_output=True, text=True, timeout=90)
    assert done.returncode == 1 and f"run glib-compile-schemas on {moved}/share/glib-2.0/schemas" in done.stderr


@pytest.mark.parametrize("is_installed", [True, False], ids=["installed", "built"])
def test_translations_are_found(moved, french, is_installed):
    if not is_installed:
        shutil.rmtree(moved / "share")
        (moved / "meson-info").mkdir()
    folder = moved / ("share/locale" if is_installed else "po") / "fr/LC_MESSAGES"
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["msgfmt", "-o", folder / "pegbar.mo", "-"], input=CATALOGUE.encode(), check=True)
    assert "d’essai" in subprocess.check_output([moved / "bin/pegbar", "--help"], env=french).decode()
    assert "Écrit" in subprocess.check_output([moved / "bin/pegbar-cli", "info", "--help"], env=french).decode()
