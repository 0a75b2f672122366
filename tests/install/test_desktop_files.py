"""The installed files by which a desktop lists the program and knows its documents."""
import configparser
import json
import os
import shlex
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from programs import BUILD, DATA, DEMO, cli, rgba

ID = "org.pegbar.Pegbar"

# The project has no web site or named developer to give. AppStream 1.0 and later ask for them.
WAIVED = {"url-homepage-missing", "developer-info-missing"}


def complaints(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    return done.stdout + done.stderr + (f"exit status {done.returncode}" if done.returncode else "")


def entry(path):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(path.read_text())
    return parser[parser.sections()[0]]


@pytest.fixture(scope="module")
def mime_type(staged, tmp_path_factory):
    """Gives a function from a file to its type, as GIO finds it."""
    share = tmp_path_factory.mktemp("share")
    shutil.copytree(staged / "share/mime", share / "mime")
    env = {**os.environ, "XDG_DATA_HOME": str(share), "XDG_DATA_DIRS": "/usr/share"}
    assert complaints("update-mime-database", share / "mime", env=env) == ""
    return lambda path: subprocess.check_output(["gio", "info", "-a", "standard::content-type", path], env=env,
                                                text=True).split()[-1]


def test_the_desktop_entry_is_valid(staged):
    path = staged / f"share/applications/{ID}.desktop"
    assert complaints("desktop-file-validate", path) == ""
    assert os.access(staged / "bin" / entry(path)["Exec"].split()[0], os.X_OK)
    assert (staged / f"share/icons/hicolor/scalable/apps/{entry(path)['Icon']}.svg").exists()


def test_the_appstream_data_is_valid_and_has_this_version(staged):
    path = staged / f"share/metainfo/{ID}.metainfo.xml"
    report = complaints("appstreamcli", "validate", "--no-net", "--no-color", path, env={**os.environ, "LANGUAGE": "C"})
    found = {line.split()[2] for line in report.splitlines() if line[:2] in ("E:", "W:", "I:")}
    assert found <= WAIVED and (found or "exit status" not in report), report
    component = ElementTree.parse(path)
    version = json.loads((BUILD / "meson-info/intro-projectinfo.json").read_text())["version"]
    assert component.find("releases/release").get("version") == version
    assert (staged / "share/applications" / component.findtext("launchable")).exists()


def test_a_shot_is_known_by_its_content_and_a_scene_by_its_name(mime_type, tmp_path):
    assert mime_type(DEMO) == mime_type(shutil.copy(DEMO, tmp_path / "no-ending")) == "application/x-pegbar"
    assert mime_type(DATA / "clips/fmtion/fair.fmtion") == "application/x-fmtion+json"


@pytest.mark.parametrize("name", ["a.pegbar", "a.kra", "a.ora"])
def test_a_document_opens_from_the_desktop_and_has_a_thumbnail(staged, mime_type, tmp_path, name):
    cli("convert", DATA / "version-1.pegbar", tmp_path / name)
    thumbnailer = entry(staged / f"share/thumbnailers/{ID}.thumbnailer")
    for listing in thumbnailer, entry(staged / f"share/applications/{ID}.desktop"):
        assert mime_type(tmp_path / name) in listing["MimeType"].split(";")
    program, *arguments = shlex.split(thumbnailer["Exec"])
    assert program == thumbnailer["TryExec"] and str(staged / "bin/pegbar-cli").endswith(program)
    fields = {"%s": "32", "%i": tmp_path / name, "%o": tmp_path / "small"}
    assert complaints(staged / "bin/pegbar-cli", *(fields.get(word, word) for word in arguments)) == ""
    assert max(rgba(tmp_path / "small").shape[:2]) == 32


def test_the_icons_can_be_drawn(staged, tmp_path):
    icons = {path.stem: path for path in (staged / "share/icons").rglob("*.svg")}
    named = ElementTree.parse(staged / f"share/mime/packages/{ID}.xml").find("*/{*}icon").get("name")
    assert icons.keys() == {ID, f"{ID}-symbolic", named}
    for path in icons.values():
        cli("render", path, "-o", tmp_path / "icon.png", "--frames", 0, "--background", "transparent")
        assert 0.1 < (rgba(tmp_path / "icon.png")[..., 3] > 0).mean() < 0.95
