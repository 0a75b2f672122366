"""The sound that a Krita document links to."""
import re
import shutil
import zipfile

import numpy as np
import pytest
from krita_files import patch, replace_in, write_kra
from programs import cli, info
from sound_server import RATE, write_sound

OLD = ('<audio><masterChannelPath type="value" value="{}"/><audioMuted type="value" value="1"/>'
       '<audioVolume type="value" value="0.25"/></audio></IMAGE>')


@pytest.fixture
def silent(tmp_path):
    (tmp_path / "sounds").mkdir()
    write_sound(tmp_path / "sounds/a line.wav", np.full(2 * RATE, 0.5))
    return write_kra(tmp_path / "silent.kra", lambda kra: [kra.paint("cel", patch((0, 0, 255, 255)))])


def link_as_5_1(silent, path):
    return replace_in(silent, silent.with_name("a.kra"), "maindoc.xml", b"</IMAGE>", OLD.format(path).encode())


def link_as_5_2(silent, *paths):
    target = shutil.copy(silent, silent.with_name("a.kra"))
    clips = "".join(f'<Clip filePath="{path}" volume="0.5"/>' for path in paths)
    with zipfile.ZipFile(target, "a") as file:
        folder = next(name for name in file.namelist() if "/layers/" in name).split("/")[0]
        file.writestr(f"{folder}/audio/index.xml", f"<audio-info><audioClips>{clips}</audioClips></audio-info>")
    return target


def sounds(path):
    return [layer["name"] for layer in info(path)["layers"] if layer["kind"] == "sound"]


def write_back(source):
    """Gives the notes, and the settings of the sound."""
    target = source.parent / "back/b.kra"
    target.parent.mkdir(exist_ok=True)
    notes = cli("convert", source, target).stderr
    with zipfile.ZipFile(target) as file:
        text = file.read("maindoc.xml").decode()
    return notes, dict(re.findall(r'<(masterChannelPath|audio\w+) type="value" value="([^"]*)"', text))


def test_5_1(silent):
    source = link_as_5_1(silent, "sounds/a line.wav")
    assert sounds(source) == ["a line"]
    assert write_back(source) == (
        "", {"masterChannelPath": "../sounds/a line.wav", "audioMuted": "1", "audioVolume": "0.25"})


def test_5_2(silent, tmp_path):
    write_sound(tmp_path / "moved.flac", np.zeros(RATE))
    source = link_as_5_2(silent, tmp_path / "sounds/a line.wav", "C:/Users/someone/moved.flac")
    assert sounds(source) == ["a line", "moved"] and info(source)["warnings"] == []
    notes, written = write_back(source)
    assert "“moved” is left out: Krita has only one sound" in notes and "camera" not in notes
    assert written == {"masterChannelPath": "../sounds/a line.wav", "audioMuted": "0", "audioVolume": "0.5"}


@pytest.mark.parametrize("path, cause", [("gone.wav", "No such file"), ("text.wav", "Pegbar can read")])
def test_an_unreadable_file_stays_linked(silent, tmp_path, path, cause):
    (tmp_path / "text.wav").write_text("Some words")
    source = link_as_5_1(silent, path)
    [warning] = info(source)["warnings"]
    assert path in warning and cause in warning
    cli("convert", source, tmp_path / "a.pegbar")
    assert sounds(tmp_path / "a.pegbar") == [path[:-4]]


def test_a_missing_file_is_not_written(silent):
    notes, written = write_back(link_as_5_1(silent, "gone.wav"))
    assert "could not open" in notes and written == {}
